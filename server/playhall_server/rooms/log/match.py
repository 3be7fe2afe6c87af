"""One game in a room: the referee, with the players and the log entries that a room adds."""

from itertools import takewhile

from playhall_engine.installed import find_game
from playhall_engine.referee.referee import Referee
from playhall_protocol.codec import Encoding
from playhall_protocol.records import Record, commitment_to, seed_from
from playhall_protocol.talk import Chat
from playhall_server.rooms.log.entries import (
    Aborted,
    GameEntry,
    Moved,
    Reassigned,
    Said,
    Started,
    Unready,
)


class Match(Referee):
    """A referee that is driven by a room's log entries, and keeps those that would rebuild it."""

    def __init__(self, start: Started, now: float) -> None:
        setup, game = start.setup, find_game(start.setup.game)
        self.start = start
        self.seed = seed_from(bytes.fromhex(start.secret), start.entropy)
        self.players = list(start.players)
        self.entries: list[GameEntry | Said] = [start]
        # By seat: the secrets and the encoding that a tail was last made from. See state_frames.
        self.tails: list[tuple[object, Encoding | None, bytes]] = [(None, None, b"")] * setup.seats
        self._unready: list[int] = []
        self.dealt_at = now  # or restored, after a restart
        rules = game.parse_rules(setup.seats, setup.rules)
        super().__init__(
            game.start(setup.seats, rules, self.seed, revision=start.revision),
            now,
            game_id=start.game_id,
            clock=setup.clock,
            paced=setup.paced,
            first_step=start.step,
            ids_per_step=start.ids_per_step,
            claims_only=True,  # other talk is the room's, which keeps only the latest
        )

    @property
    def unready(self) -> list[int]:
        """The seats that the ready check waits for. No clock runs while there are any."""
        return self._unready if self.running else []

    def apply(self, entry: Moved | Unready | Reassigned | Aborted, now: float) -> None:
        if type(entry) is Moved:
            if type(entry.move) is dict:
                entry.move = self.game.parse_move(entry.move)
            self.play(entry, now)
        elif isinstance(entry, Unready):
            self._unready = entry.seats
            self.hold_clocks(now, on=bool(entry.seats))
        elif isinstance(entry, Reassigned):
            self.players[entry.seat] = entry.player
        elif isinstance(entry, Aborted):
            self.abort(entry.by)
        self.entries.append(entry)

    def note_claim(self, said: Said) -> None:
        """Add a line of this game to its talk, and keep its entry if the record will need it."""
        if said.line.game_id == self.game_id:
            self.talk.add_line(said.line)
            if said.line.claims and not said.line.decoy:
                self.entries.append(said)

    def retract(self, seat: int) -> Chat:
        """Retract a seat's latest line, and return it. The record no longer needs its entry."""
        old = self.talk.transcript.retractable(seat)
        line, _ = self.talk.retract(seat)
        self.entries = [one for one in self.entries if type(one) is not Said or one.line is not old]
        return line

    def clocks_missed(self, seat: int) -> int:
        """Return how many of a seat's latest moves in a row were made by the clock.

        A secret turn is not counted, or an early stand-in would show whose it had been.
        """
        own = [
            move
            for index, move in enumerate(self.moves)
            if move.seat == seat and index not in self.secret_timeouts
        ]
        return len(list(takewhile(lambda move: move.timed_out, reversed(own))))

    def stand_in_moves(self, seat: int, after_step: int) -> int:
        """Return how many moves a stand-in has made since that step, for the seat's holder."""
        count, step = 0, self.start.step
        for entry in self.entries:
            if type(entry) is Moved:
                step += 1
                by_stand_in = entry.assisted and not entry.timed_out
                count += by_stand_in and entry.seat == seat and step > after_step
            elif type(entry) is Reassigned and entry.seat == seat:
                count = 0
        return count

    def seats_seen_by(self, player: str) -> set[int]:
        """Return the seats whose secrets this player has been shown."""
        holders = list(enumerate(self.start.players))
        holders += [(one.seat, one.player) for one in self.entries if type(one) is Reassigned]
        return {seat for seat, holder in holders if holder.player == player}

    def full_record(self) -> Record:
        """Return the record that a server keeps, with the players and the proof of a fair deal."""
        start = self.start
        return self.record(
            self.seed,
            commitment=commitment_to(bytes.fromhex(start.secret)),
            secret=start.secret,
            entropy=tuple(start.entropy),
            players=tuple(self.players),
            times_ms=tuple(move.ms for move in self.moves),
            assisted=tuple(index for index, move in enumerate(self.moves) if move.assisted),
            reassigned=any(type(entry) is Reassigned for entry in self.entries),
        )
