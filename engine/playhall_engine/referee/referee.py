"""The referee of one game: its prompts, clocks, talk and record."""

import random
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

from pydantic import Field

from playhall_engine.engine import AnyEngine, legal_move
from playhall_engine.installed import find_game
from playhall_engine.narrator import Narrator
from playhall_engine.referee.layouts import Layouts
from playhall_engine.referee.table_talk import TableTalk
from playhall_engine.referee.transcript import claims_in
from playhall_engine.special_names import awaited_seats
from playhall_engine.turn import AnyTurn, turn_at
from playhall_protocol.base import MAX_SEATS, is_unset, placeholders
from playhall_protocol.errors import Refused
from playhall_protocol.outcome import Outcome
from playhall_protocol.records import Record
from playhall_protocol.to_client import Assist

LONGEST_BACKLOG_SECONDS = 15.0  # of events that clocks wait for, in a paced game


@dataclass(slots=True)
class OpenPrompt:
    """A seat's chance to move, with its clock."""

    id: int
    since: float  # when its clock starts
    seconds: float | None  # how long its clock runs

    def ms_left(self, now: float) -> int | None:
        return max(0, int((self.since + self.seconds - now) * 1000)) if self.seconds else None


@dataclass(slots=True)
class PlayedMove:
    """A move and who made it. A server holds millions, so it is not a pydantic model."""

    seat: int
    move: Any  # the game's own model
    ms: int = 0  # since the start of the game
    assisted: Annotated[bool, Field(exclude_if=is_unset)] = False  # by a stand-in or the clock
    timed_out: Annotated[bool, Field(exclude_if=is_unset)] = False  # by the clock


class Referee:
    """Runs one game, from a freshly dealt engine to its record.

    It does no I/O and reads no clock: each `now` is the caller's time in seconds. What to do about
    a late or illegal move is up to the caller.

    With `paced`, a clock starts only once clients have had time to show the events before it.
    Prompt ids count on from `first_step`, so that a series of games never repeats one.
    With `claims_only`, the talk keeps only the lines that claim something.
    """

    def __init__(
        self,
        engine: AnyEngine,
        now: float = 0.0,
        *,
        game_id: str | None = None,
        clock: float | None = None,
        paced: bool = False,
        first_step: int = 1,
        ids_per_step: int = MAX_SEATS,
        claims_only: bool = False,
    ) -> None:
        self.engine = engine
        self.game = find_game(engine.game)
        self.game_id = game_id
        self.prompts: dict[int, OpenPrompt] = {}  # by seat
        self.moves: list[PlayedMove] = []
        self.seq = 0  # the number of moves made
        self.new_events_from = 0  # where the last move's events begin
        self.assists: dict[int, Assist] = {}  # by `seq` after the move
        self.secret_timeouts: set[int] = set()  # indexes into `moves`
        self.talk = TableTalk(engine, game_id, self.moves, claims_only=claims_only)
        self.shown_at = now  # when clients will have shown every event so far
        self.aborted = False
        self.abandoned_by: int | None = None
        self.outcome: Outcome | None = None  # the caller sets it at the end, knowing who forfeited
        self._clock = clock
        self._clocks_held = False
        self._paced = paced and self.game.paced
        self._first_step, self._ids_per_step = first_step, ids_per_step
        self._phase: Hashable = None
        self._sentences: list[str] = []
        self.calls: list[str] = []  # what is called out with each of those
        self._open_prompts(now)

    @property
    def running(self) -> bool:
        return not self.aborted and self.engine.result is None

    @property
    def step(self) -> int:
        """The number of deals and moves so far, in this game and the earlier ones of its series."""
        return self._first_step + self.seq

    # Moves

    def check_prompt(self, seat: int, prompt_id: int) -> None:
        """Raise `Refused` unless this is the seat's open prompt."""
        if seat not in self.prompts or self.prompts[seat].id != prompt_id:
            raise stale_prompt(prompt_id)

    def play(self, played: PlayedMove, now: float = 0.0) -> None:
        """Make a move, and open the next prompts. An illegal one raises, and changes nothing."""
        engine, seat = self.engine, played.seat
        played.move = legal_move(engine, seat, played.move)
        if played.assisted:
            self._note_assist(played)
        self.new_events_from = len(engine.events)
        engine.apply(seat, played.move)
        self.moves.append(played)
        self.seq += 1
        self.prompts.pop(seat, None)
        self._open_prompts(now)

    def abort(self, by: int | None = None) -> None:
        """End the game with no result. `by` is the seat that this counts against."""
        self.aborted, self.abandoned_by = True, by
        self.talk.aborted = True
        self.prompts = {}

    def _open_prompts(self, now: float) -> None:
        """Prompt each seat that must move. A prompt lasts until its answer or its phase's end."""
        engine, phase = self.engine, self.engine.phase()
        kept, self._phase = self.prompts if phase == self._phase else {}, phase
        since = self._pace(now) if self._paced else now
        seconds = None if self._clocks_held else engine.seconds(self._clock)
        # An id depends only on the step and the seat: it survives a restart, and reveals nothing.
        first_id = self.step * self._ids_per_step
        self.prompts = {
            seat: kept.get(seat) or OpenPrompt(first_id + seat, since, seconds)
            for seat in (() if engine.result else engine.to_move())
        }
        if not self.prompts and engine.result is None:
            raise RuntimeError("the game has no result, and nobody to move")

    def _note_assist(self, played: PlayedMove) -> None:
        """Note who was moved for. Call it before the move, while the table says whom it awaits."""
        secret = self.engine.hides_turn()
        if secret and not played.timed_out:
            return  # everyone can see which seats have stand-ins, so this would name the mover
        public = played.seat in awaited_seats(self.engine.plain_table())
        who = placeholders(self.engine.seats)[played.seat] if public else "someone"
        text = f"Time ran out for {who}." if played.timed_out else f"A stand-in moved for {who}."
        seat = played.seat if public else None
        if secret:
            self.secret_timeouts.add(self.seq)
        self.assists[self.seq + 1] = Assist(at=len(self.engine.events), seat=seat, text=text)

    # Clocks

    def _pace(self, now: float) -> float:
        """Add the newest events to the clients' backlog, and return when it will be cleared."""
        events = self.engine.events[self.new_events_from :]
        self.shown_at = when_shown(self.narrator, events, self.shown_at, now)
        return self.shown_at

    def hold_clocks(self, now: float, *, on: bool) -> None:
        """Take the clock off every prompt, now and until it is put back, when it starts afresh."""
        self._clocks_held = on
        for prompt in self.prompts.values():
            prompt.seconds = None if on else self.engine.seconds(self._clock)
        self.restart_clocks(now)

    def restart_clocks(self, now: float) -> None:
        self.shown_at = now
        for prompt in self.prompts.values():
            prompt.since = now

    def extend_clocks(self, seconds: float) -> None:
        for prompt in self.prompts.values():
            prompt.since += seconds

    # What the seats know

    @cached_property
    def has_secret_roles(self) -> bool:
        privates = map(self.engine.private, range(self.engine.seats))
        return any(map(self.narrator.role, privates))

    def turn(
        self,
        seat: int,
        rng: random.Random,
        now: float = 0.0,
        *,
        names: Sequence[str] = (),
        history: Sequence[Any] | None = None,
    ) -> AnyTurn:
        """Return all that a seat knows, for a bot in this process. `views` has it as a message."""
        prompt = self.prompts.get(seat)
        ms_left = prompt.ms_left(now) if prompt else None
        return turn_at(
            self.engine,
            seat,
            rng,
            history=history,
            seconds_left=None if ms_left is None else ms_left / 1000,
            talk=self.talk.transcript.heard[seat],
            events_at=self.talk.events_at,
            names=names,
            result=self.engine.result,
        )

    @cached_property
    def narrator(self) -> Narrator[Any]:
        """The game's narrator, with a placeholder for each seat's name."""
        return self.game.narrator(self.engine.rules, placeholders(self.engine.seats))

    @cached_property
    def layouts(self) -> Layouts:
        return Layouts(self.engine, self.narrator)

    def sentences(self) -> list[str]:
        """Return a sentence for every event. This brings the narrator's notes up to date."""
        for event in self.engine.events[len(self._sentences) :]:
            self._sentences.append(self.narrator.event(event))
            self.calls.append(self.narrator.call_out(event, self._sentences[-1]))
        return self._sentences

    def record(self, seed: bytes, **details: Any) -> Record:
        """Return the record of the game dealt from `seed`, with any other fields in `details`."""
        engine = self.engine
        return Record.model_construct(  # every part has been validated already
            revision=engine.revision,
            id=self.game_id,
            game=engine.game,
            seats=engine.seats,
            rules=engine.rules.model_dump(mode="json"),
            seed=seed.hex(),
            moves=tuple((played.seat, played.move) for played in self.moves),
            aborted=self.aborted,
            abandoned_by=self.abandoned_by,
            talk=tuple(claims_in(self.talk.transcript.lines)) or None,
            result=None if self.aborted else engine.result,
            **details,
        )


def when_shown(narrator: Narrator[Any], events: Sequence[Any], backlog: float, now: float) -> float:
    """Return when clients will have shown these events, after a backlog that ends at `backlog`."""
    showing = sum(map(narrator.pace, events))
    return min(max(backlog, now) + showing, now + LONGEST_BACKLOG_SECONDS)


def stale_prompt(prompt_id: int) -> Refused:
    return Refused("stale_prompt", f"prompt {prompt_id} is not open for your seat")
