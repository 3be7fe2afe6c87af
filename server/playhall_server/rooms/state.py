"""What a room's log adds up to. Nothing here touches a socket or a database."""

from collections.abc import Callable, Sequence

from playhall_engine.installed import find_game
from playhall_protocol.errors import Refused
from playhall_protocol.to_client import Status
from playhall_server.rooms.entries import (
    Committed,
    Configured,
    Entry,
    Hosted,
    Member,
    Moved,
    Opened,
    Paused,
    Placed,
    Removed,
    Shared,
    Started,
)
from playhall_server.rooms.match import Match

# A log is rewritten once this many of its entries no longer matter.
_DEAD_ENTRIES = 32


class RoomState:
    def __init__(
        self, code: str, log: Sequence[Entry], first: int, clock: Callable[[], float]
    ) -> None:
        self.code = code
        self._clock = clock
        self.fold(log, first)
        self.opened_from: str | None = None  # an address, for its limit on rooms; not in the log

    def fold(self, log: Sequence[Entry], first: int) -> None:
        """Become what `log` says. Its first entry is stored at position `first`."""
        opening = log[0]
        if not isinstance(opening, Opened):
            raise ValueError("the log does not begin with the room's opening")
        self.first = first
        self.log: list[Entry] = [opening]
        self.setup = opening.setup
        self.game = find_game(self.setup.game)
        self.secret = opening.secret
        self.host = opening.host
        self.members = {member.player: member for member in opening.members}  # in order of arrival
        self.entropy = dict(opening.entropy)
        self.paused_at = self._clock() if opening.paused else None
        self.match: Match | None = None
        self._next_step = opening.next_step
        self._index()
        for entry in log[1:]:
            self.apply(entry)

    def apply(self, entry: Entry) -> None:
        """Take one more entry. An illegal move raises `Refused` and changes nothing."""
        if type(entry) is Moved:
            self.running_match().apply(entry, self.now())
        else:
            self._rearrange(entry)
            self._index()
        self.log.append(entry)

    def _rearrange(self, entry: Entry) -> None:
        match entry:
            case Placed():
                self.members[entry.member.player] = entry.member
            case Removed():
                del self.members[entry.player]
            case Hosted():
                self.host = entry.player
            case Configured():
                self._next_step = self.next_step
                self.setup, self.match = entry.setup, None
                self.game = find_game(self.setup.game)
            case Committed():
                self.secret, self.entropy = entry.secret, {}
            case Shared():
                self.entropy[entry.player] = entry.entropy
            case Paused():
                self._pause(entry.on)
            case Started():
                self.match = Match(entry, self.now())
            case Opened():
                raise ValueError("the room is opened twice")
            case _:
                self.running_match().apply(entry, self.now())

    def _index(self) -> None:
        """Work out once what every move needs."""
        self.by_login = {member.login: member for member in self.members.values() if member.login}
        self.viewers = [(login, self._seat_in_match(one)) for login, one in self.by_login.items()]

    def _pause(self, on: bool) -> None:
        if self.match is not None:
            stopped_for = self._clock() - self.now()
            for prompt in self.match.prompts.values():
                prompt.since += stopped_for
        self.paused_at = self._clock() if on else None

    def compact(self) -> bool:
        """Replace a log that is mostly history with a short one that folds to the same room."""
        game = self.match.entries if self.match else []
        if len(self.log) - len(game) < _DEAD_ENTRIES:
            return False
        opening = Opened(
            setup=self.setup,
            secret=self.secret,
            host=self.host,
            members=list(self.members.values()),
            entropy=self.entropy,
            paused=self.paused_at is not None,
            next_step=self.next_step,
        )
        self.first += len(self.log)
        self.log = [opening, *game]
        return True

    def now(self) -> float:
        """The time on the game's clocks, which stand still during a pause."""
        return self._clock() if self.paused_at is None else self.paused_at

    @property
    def next_step(self) -> int:
        return self.match.step + 1 if self.match else self._next_step

    @property
    def running(self) -> bool:
        return self.match is not None and self.match.running

    @property
    def status(self) -> Status:
        if self.match is None:
            return "waiting"
        if not self.match.running:
            return "finished"
        return "playing" if self.paused_at is None else "paused"

    def running_match(self) -> Match:
        if self.match is None or not self.match.running:
            raise Refused("not_allowed", "no game is running")
        return self.match

    def owners(self) -> list[Member | None]:
        """Who each seat belongs to, whoever is playing it."""
        seats: list[Member | None] = [None] * self.setup.seats
        for member in self.members.values():
            if member.seat is not None and not member.is_stand_in:
                seats[member.seat] = member
        return seats

    def stand_in_at(self, seat: int | None) -> Member | None:
        stand_ins = (member for member in self.members.values() if member.is_stand_in)
        return next((member for member in stand_ins if member.seat == seat), None)

    def guests(self) -> list[Member]:
        """Those who came by themselves and have not left, longest present first."""
        return [member for member in self.members.values() if member.login and not member.kind]

    def _seat_in_match(self, member: Member) -> int | None:
        """The seat whose secrets a member may see. Seats can change hands once a game is over."""
        match = self.match
        if match is None or member.seat is None:
            return None
        playing = member.is_stand_in or match.players[member.seat].player == member.player
        return member.seat if playing else None
