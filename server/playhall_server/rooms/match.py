"""One game in a room: its engine, its open prompts and its record."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from playhall_engine.engine import legal_move
from playhall_engine.installed import find_game
from playhall_engine.narrator import Narrator
from playhall_protocol.base import placeholders
from playhall_protocol.codec import Encoding
from playhall_protocol.records import Record, commitment_to, seed_from
from playhall_server.rooms.entries import Aborted, GameEntry, Moved, Reassigned, Started


@dataclass(slots=True)
class OpenPrompt:
    id: int
    since: float  # when its clock started
    seconds: float | None  # how long its clock runs


class Match:
    def __init__(self, start: Started, now: float) -> None:
        setup = start.setup
        self.start = start
        self.seed = seed_from(bytes.fromhex(start.secret), start.entropy)
        self.game = find_game(setup.game)
        rules = self.game.parse_rules(setup.seats, setup.rules)
        self.engine = self.game.start(setup.seats, rules, self.seed, revision=start.revision)
        self.players = list(start.players)
        self.entries: list[GameEntry] = [start]
        self.seq = 0
        self.aborted = False
        self.new_events_from = 0  # where the last move's events begin
        self.prompts: dict[int, OpenPrompt] = {}
        # By seat: the secrets and the encoding that a tail was last made from. See state_frames.
        self.tails: list[tuple[object, Encoding | None, bytes]] = [(None, None, b"")] * setup.seats
        self._phase: Hashable = None
        self._narrator: Narrator[Any] | None = None  # made only if someone asks for words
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
            self.new_events_from = len(engine.events)
            engine.apply(entry.seat, entry.move)
            self.seq += 1
            del self.prompts[entry.seat]
            self._open_prompts(now)
        elif isinstance(entry, Reassigned):
            self.players[entry.seat] = entry.player
        else:
            self.aborted = True
            self.prompts = {}
        self.entries.append(entry)

    def _open_prompts(self, now: float) -> None:
        """A prompt lasts until it is answered, or its phase ends."""
        engine, phase = self.engine, self.engine.phase()
        kept, self._phase = self.prompts if phase == self._phase else {}, phase
        seconds = engine.seconds(self.start.setup.clock)
        # An id depends only on the step and the seat: it survives a restart, and reveals nothing.
        first_id = self.step * self.start.ids_per_step
        self.prompts = {
            seat: kept.get(seat) or OpenPrompt(first_id + seat, now, seconds)
            for seat in (() if engine.result else engine.to_move())
        }
        if not self.prompts and engine.result is None:
            raise ValueError("the game is not over, but nobody is to move")

    def narrate(self) -> tuple[Narrator[Any], list[str]]:
        """The game's narrator, brought up to date, and its sentence for every event."""
        if self._narrator is None:
            self._narrator = self.game.narrator(self.engine.rules, placeholders(self.engine.seats))
        self._sentences += map(self._narrator.event, self.engine.events[len(self._sentences) :])
        return self._narrator, self._sentences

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
            result=None if self.aborted else self.engine.result,
        )
