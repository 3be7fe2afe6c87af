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
        self.game = setup.game
        self.seed = seed_from(bytes.fromhex(start.secret), start.entropy)
        rules = parse_rules(setup.game, setup.seats, setup.rules)
        self.engine = new_game(setup.game, setup.seats, rules, self.seed)
        self.players = list(start.players)
        self.entries: list[GameEntry] = [start]
        self.seq = 0
        self.step = start.step  # counts the room's deals and moves, across all of its games
        self.running = True
        self.aborted = self._reassigned = False
        self.last_events: list[Event] = []
        self.prompts: dict[int, OpenPrompt] = {}
        # By seat: the secrets and the encoding that a tail was last made from. See states.py.
        self.tails: list[tuple[object, Encoding | None, bytes]] = [(None, None, b"")] * setup.seats
        self._open_prompts(now)

    def apply(self, entry: Moved | Reassigned | Aborted, now: float) -> None:
        if type(entry) is Moved:
            entry.move = self.engine.checked(entry.seat, entry.move)
            self.last_events = self.engine.play_checked(entry.seat, entry.move)
            self.seq += 1
            self.step += 1
            self.running = self.engine.result is None
            del self.prompts[entry.seat]
            self._open_prompts(now)
        elif isinstance(entry, Reassigned):
            self.players[entry.seat] = entry.player
            self._reassigned = True
        else:
            self.aborted, self.running = True, False
            self.prompts = {}
        self.entries.append(entry)

    def _open_prompts(self, now: float) -> None:
        still_open, self.prompts = self.prompts, {}
        for seat in self.engine.actors():
            # An id depends only on the step and the seat: it survives a restart, and tells nothing.
            self.prompts[seat] = still_open.get(seat) or OpenPrompt(
                self.step * MAX_SEATS + seat, now
            )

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
            reassigned=self._reassigned,
            aborted=self.aborted,
            result=self.engine.result,
        )
