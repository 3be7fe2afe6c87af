"""One game in a room: its engine, its open prompts and its record."""

from dataclasses import dataclass

from playhall_games.registry import new_game
from playhall_protocol.base import MAX_SEATS
from playhall_protocol.codec import Encoding
from playhall_protocol.games import Event, parse_rules
from playhall_protocol.records import Record, commitment_to, seed_from
from playhall_server.rooms.entries import Aborted, GameEntry, Moved, Reassigned, Started


@dataclass(slots=True)
class OpenPrompt:
    id: int
    since: float  # when its clock started


class Match:
    def __init__(self, start: Started, now: float) -> None:
        setup = start.setup
        self.start = start
        self.seed = seed_from(bytes.fromhex(start.secret), start.entropy)
        rules = parse_rules(setup.game, setup.seats, setup.rules)
        self.engine = new_game(setup.game, setup.seats, rules, self.seed)
        self.players = list(start.players)
        self.entries: list[GameEntry] = [start]
        self.seq = 0
        self.aborted = False
        self.last_events: list[Event] = []
        self.prompts: dict[int, OpenPrompt] = {}
        # By seat: the secrets and the encoding that a tail was last made from. See states.py.
        self.tails: list[tuple[object, Encoding | None, bytes]] = [(None, None, b"")] * setup.seats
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
            entry.move = self.engine.checked(entry.seat, entry.move)
            self.last_events = self.engine.play_checked(entry.seat, entry.move)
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
        # An id depends only on the step and the seat: it survives a restart, and reveals nothing.
        self.prompts = {
            seat: self.prompts.get(seat) or OpenPrompt(self.step * MAX_SEATS + seat, now)
            for seat in self.engine.actors()
        }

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
            result=self.engine.result,
        )
