"""One game in a room: its engine, its open prompts and its record."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Any

from playhall_engine.engine import legal_move
from playhall_engine.installed import find_game
from playhall_engine.narrator import Narrator
from playhall_protocol.base import placeholders
from playhall_protocol.codec import Encoding
from playhall_protocol.records import Record, commitment_to, seed_from
from playhall_protocol.talk import RecordedClaim
from playhall_protocol.to_client import Assist
from playhall_server.rooms.log.entries import Aborted, GameEntry, Moved, Reassigned, Said, Started

LONGEST_BACKLOG_SECONDS = 15.0  # of events that clocks wait for


@dataclass(slots=True)
class OpenPrompt:
    id: int
    since: float  # when its clock starts
    seconds: float | None  # how long its clock runs

    def ms_left(self, now: float) -> int | None:
        return max(0, int((self.since + self.seconds - now) * 1000)) if self.seconds else None


class Match:
    def __init__(self, start: Started, now: float) -> None:
        setup = start.setup
        self.start = start
        self.seed = seed_from(bytes.fromhex(start.secret), start.entropy)
        self.game = find_game(setup.game)
        rules = self.game.parse_rules(setup.seats, setup.rules)
        self.engine = self.game.start(setup.seats, rules, self.seed, revision=start.revision)
        self.players = list(start.players)
        self.entries: list[GameEntry | Said] = [start]
        self.seq = 0
        self.aborted = False
        self.abandoned_by: int | None = None
        self.claims: list[RecordedClaim] = []
        self.assists: dict[int, Assist] = {}  # by the `seq` that each brought
        self.shown_at = now
        self.new_events_from = 0  # where the last move's events begin
        self.prompts: dict[int, OpenPrompt] = {}
        # By seat: the secrets and the encoding that a tail was last made from. See state_frames.
        self.tails: list[tuple[object, Encoding | None, bytes]] = [(None, None, b"")] * setup.seats
        self._phase: Hashable = None
        self._sentences: list[str] = []
        self._open_prompts(now)

    @property
    def running(self) -> bool:
        return not self.aborted and self.engine.result is None

    @property
    def step(self) -> int:
        """Counts the room's deals and moves, across all of its games."""
        return self.start.step + self.seq

    def apply(self, entry: Moved | Reassigned | Aborted, now: float) -> None:
        if type(entry) is Moved:
            engine, move = self.engine, entry.move
            move = self.game.parse_move(move) if type(move) is dict else move
            entry.move = legal_move(engine, entry.seat, move)
            if entry.assisted:
                self._note_assist(entry)
            self.new_events_from = len(engine.events)
            engine.apply(entry.seat, entry.move)
            self.seq += 1
            del self.prompts[entry.seat]
            self._open_prompts(now)
        elif isinstance(entry, Reassigned):
            self.players[entry.seat] = entry.player
        elif isinstance(entry, Aborted):
            self.aborted, self.abandoned_by = True, entry.by
            self.prompts = {}
        self.entries.append(entry)

    def _open_prompts(self, now: float) -> None:
        """A prompt lasts until it is answered, or its phase ends."""
        engine, phase = self.engine, self.engine.phase()
        kept, self._phase = self.prompts if phase == self._phase else {}, phase
        since, seconds = self._pace(now), engine.seconds(self.start.setup.clock)
        # An id depends only on the step and the seat: it survives a restart, and reveals nothing.
        first_id = self.step * self.start.ids_per_step
        self.prompts = {
            seat: kept.get(seat) or OpenPrompt(first_id + seat, since, seconds)
            for seat in (() if engine.result else engine.to_move())
        }
        if not self.prompts and engine.result is None:
            raise ValueError("the game is not over, but nobody is to move")

    def _pace(self, now: float) -> float:
        """When a client will have shown every event so far."""
        if not (self.start.setup.paced and self.game.paced):
            return now
        showing = sum(map(self.narrator.pace, self.engine.events[self.new_events_from :]))
        self.shown_at = min(max(self.shown_at, now) + showing, now + LONGEST_BACKLOG_SECONDS)
        return self.shown_at

    def restart_clocks(self, now: float) -> None:
        self.shown_at = now
        for prompt in self.prompts.values():
            prompt.since = now

    def _note_assist(self, entry: Moved) -> None:
        """Before the move is made, while the table still says whom it waits for."""
        table = self.engine.plain_table()
        waiting = table.get("waiting")
        public = entry.seat in (waiting if isinstance(waiting, list) else [table.get("turn")])
        who = placeholders(self.engine.seats)[entry.seat] if public else "someone"
        text = f"Time ran out for {who}." if entry.timed_out else f"A stand-in moved for {who}."
        seat = entry.seat if public else None
        self.assists[self.seq + 1] = Assist(at=len(self.engine.events), seat=seat, text=text)

    def note_claim(self, said: Said) -> None:
        line = said.line
        if line.claim and line.game_id == self.start.game_id and line.seat is not None:
            claim = RecordedClaim(at=self.seq, seat=line.seat, claim=line.claim, to=line.to)
            self.claims.append(claim)
            self.entries.append(said)

    def clocks_missed(self, seat: int) -> int:
        """How many of a seat's latest moves in a row were made by the clock."""
        own = (one for one in reversed(self.entries) if type(one) is Moved and one.seat == seat)
        return len(list(takewhile(lambda move: move.timed_out, own)))

    def seats_seen_by(self, player: str) -> set[int]:
        """The seats whose secrets this player has been shown."""
        holders = list(enumerate(self.start.players))
        holders += [(one.seat, one.player) for one in self.entries if type(one) is Reassigned]
        return {seat for seat, holder in holders if holder.player == player}

    @cached_property
    def narrator(self) -> Narrator[Any]:
        return self.game.narrator(self.engine.rules, placeholders(self.engine.seats))

    def sentences(self) -> list[str]:
        """One for every event. This brings the narrator up to date."""
        self._sentences += map(self.narrator.event, self.engine.events[len(self._sentences) :])
        return self._sentences

    def record(self) -> Record:
        start = self.start
        moves = [entry for entry in self.entries if type(entry) is Moved]
        return Record.model_construct(  # every part has been validated already
            revision=start.revision,
            id=start.game_id,
            game=start.setup.game,
            seats=start.setup.seats,
            rules=start.setup.rules,
            seed=self.seed.hex(),
            commitment=commitment_to(bytes.fromhex(start.secret)),
            secret=start.secret,
            entropy=tuple(start.entropy),
            players=tuple(self.players),
            moves=tuple((entry.seat, entry.move) for entry in moves),
            times_ms=tuple(entry.ms for entry in moves),
            assisted=tuple(index for index, entry in enumerate(moves) if entry.assisted),
            reassigned=any(type(entry) is Reassigned for entry in self.entries),
            aborted=self.aborted,
            abandoned_by=self.abandoned_by,
            talk=tuple(self.claims) or None,
            result=None if self.aborted else self.engine.result,
        )
