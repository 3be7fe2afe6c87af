"""The state of a room, rebuilt from its log."""

from collections import Counter, deque
from collections.abc import Callable, Sequence

from playhall_engine.installed import find_game
from playhall_protocol.errors import Refused, quoted
from playhall_protocol.talk import EVERYONE
from playhall_protocol.to_client import Status
from playhall_server.rooms.log.entries import (
    EntropyAdded,
    Entry,
    Forfeited,
    HostChanged,
    Member,
    MemberRemoved,
    MemberUpdated,
    ModerationChanged,
    Moved,
    Noticed,
    Opened,
    Paused,
    Said,
    SecretCommitted,
    SetupAdjusted,
    SetupReset,
    Started,
    names_in,
)
from playhall_server.rooms.log.match import Match
from playhall_server.rooms.log.names import distinct

# A log is rewritten once this many of its entries no longer matter.
_OBSOLETE_ENTRIES = 32
KEPT_LINES = 200  # on each channel, so that talk on one leaves no trace on another
KEPT_NOTICES = 50


class RoomState:
    def __init__(
        self, code: str, log: Sequence[Entry], first: int, clock: Callable[[], float]
    ) -> None:
        self.code = code
        self._clock = clock
        self.rebuild(log, first)
        # These two are not in the log.
        self.opened_from: str | None = None  # an address, for its limit on rooms
        self.deserted_since: float | None = None  # set while none of its users is connected

    def rebuild(self, log: Sequence[Entry], first: int) -> None:
        """Rebuild the state from `log`, whose first entry is stored at position `first`."""
        opening = log[0]
        if not isinstance(opening, Opened):
            raise ValueError("the log does not begin with the room's opening")
        self.first = first
        self.log: list[Entry] = [opening]
        self.logged_names = dict(names_in(opening))  # by player: the last name that the log holds
        self.setup = opening.setup
        self.game = find_game(self.setup.game)
        self.secret = opening.secret
        self.opened_by_screen = opening.opened_by_screen
        self.host = opening.host
        self.rightful_host = opening.rightful_host or opening.host
        self.moderation = opening.moderation
        self.wins, self.played, self.drawn = Counter(opening.wins), opening.played, opening.drawn
        self.talk: list[Said] = []
        self.notices: deque[Noticed] = deque(maxlen=KEPT_NOTICES)
        self.members: dict[str, Member] = {}  # in order of arrival
        for member in opening.members:
            self._put_member(member)
        self.entropy = dict(opening.entropy)
        self.paused_at = self._clock() if opening.paused else None
        self.match: Match | None = None
        self._next_step = opening.next_step
        self._cache_lookups()
        for entry in log[1:]:
            self.apply(entry)
        if self.match is not None:
            self.match.restart_clocks(self.now())

    def apply(self, entry: Entry) -> None:
        """Apply one more entry. An illegal move raises `Refused` and changes nothing."""
        if type(entry) is Moved:
            self.running_match().apply(entry, self.now())
        else:
            self._apply_change(entry)
            self.logged_names.update(names_in(entry))
            self._cache_lookups()
        self.log.append(entry)

    def _apply_change(self, entry: Entry) -> None:
        match entry:
            case MemberUpdated():
                self._put_member(entry.member)
            case MemberRemoved():
                del self.members[entry.player]
            case HostChanged():
                self.host = entry.player
                if not entry.acting:
                    self.rightful_host = entry.player
            case ModerationChanged():
                self.moderation = entry
            case SetupAdjusted():
                self.setup = entry.setup
            case Said():
                self._add_line(entry)
            case Noticed():
                self.notices.append(entry)
            case SetupReset():
                if entry.setup.game != self.setup.game:
                    self.wins, self.played, self.drawn = Counter(), 0, 0
                self._forget_private_talk()
                self._next_step = self.next_step
                self.setup, self.match = entry.setup, None
                self.game = find_game(self.setup.game)
            case SecretCommitted():
                self.secret, self.entropy = entry.secret, {}
                if entry.winners is not None:
                    self.wins.update(entry.winners)
                    self.played += 1
                    self.drawn += entry.drawn
            case EntropyAdded():
                self.entropy[entry.player] = entry.entropy
            case Paused():
                self._pause(entry.on)
            case Started():
                self.match = Match(entry, self.now())
                self._forget_private_talk()
            case Forfeited():
                self.running_match().entries.append(entry)
            case Opened():
                raise ValueError("the room is opened twice")
            case _:
                self.running_match().apply(entry, self.now())

    def _put_member(self, member: Member) -> None:
        before = self.members.get(member.player)
        if before is None or before.name != member.name:
            taken = [other.name for other in self.members.values() if other is not before]
            member = member.model_copy(update={"name": distinct(member.name, taken)})
        self.members[member.player] = member

    def _add_line(self, said: Said) -> None:
        self.talk.append(said)
        channel = [
            place for place, kept in enumerate(self.talk) if _kept_with(kept) == _kept_with(said)
        ]
        if len(channel) > KEPT_LINES:
            del self.talk[channel[0]]
        if self.match is not None:
            self.match.note_claim(said)

    def _forget_private_talk(self) -> None:
        """Drop private lines, whose hearers are seats of the game that is being cleared."""
        self.talk = [said for said in self.talk if said.hearers is None]

    def _cache_lookups(self) -> None:
        """Cache the look-ups that every move needs."""
        self.by_login = {member.login: member for member in self.members.values() if member.login}
        self.anyone_away = any(member.away for member in self.members.values())
        self.viewers = [(login, self.seat_in_match(one)) for login, one in self.by_login.items()]

    def _pause(self, on: bool) -> None:
        if self.match is not None:
            self.match.extend_clocks(self._clock() - self.now())
        self.paused_at = self._clock() if on else None

    def compact(self) -> bool:
        """Replace a log that is mostly obsolete with a short one that gives the same state."""
        game = self.match.entries if self.match else []
        lines = len(self.talk) + len(self.notices)
        if len(self.log) - len(game) - lines < _OBSOLETE_ENTRIES + lines:
            return False
        opening = Opened(
            setup=self.setup,
            secret=self.secret,
            host=self.host,
            members=list(self.members.values()),
            entropy=self.entropy,
            paused=self.paused_at is not None,
            next_step=self.next_step,
            rightful_host=self.rightful_host,
            moderation=self.moderation,
            wins={player: wins for player, wins in self.wins.items() if player in self.members},
            played=self.played,
            drawn=self.drawn,
            opened_by_screen=self.opened_by_screen,
        )
        self.first += len(self.log)
        kept = {*map(id, game), *map(id, self.talk), *map(id, self.notices)}
        self.log = [opening, *(entry for entry in self.log if id(entry) in kept)]
        self.logged_names = dict(
            pair for one in self.log if type(one) is not Moved for pair in names_in(one)
        )
        return True

    def now(self) -> float:
        """Return the time on the game's clocks, which stand still during a pause."""
        return self._clock() if self.paused_at is None else self.paused_at

    @property
    def listed(self) -> bool:
        return self.setup.public and self.deserted_since is None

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

    @property
    def unready(self) -> list[int]:
        return self.match.unready if self.match else []

    def running_match(self) -> Match:
        if self.match is None or not self.match.running:
            raise Refused("not_allowed", "no game is running")
        return self.match

    def owners(self) -> list[Member | None]:
        """Return the member that each seat belongs to, even if a stand-in is playing it."""
        seats: list[Member | None] = [None] * self.setup.seats
        for member in self.members.values():
            if member.seat is not None and not member.is_stand_in:
                seats[member.seat] = member
        return seats

    def owner_of(self, seat: int) -> Member:
        owner = self.owners()[seat] if seat < self.setup.seats else None
        if owner is None:
            raise Refused("not_allowed", f"nobody is in seat {seat}")
        return owner

    def member_by_id(self, player: str) -> Member:
        member = self.members.get(player)
        if member is None or member.is_stand_in:
            raise Refused("not_allowed", f"there is no player {quoted(player)} in this room")
        return member

    def lineup(self) -> list[str]:
        """Return the current names of the players in the running or last game, by seat."""
        names: list[str] = []
        for player in self.match.players if self.match else ():
            if member := self.members.get(player.player or ""):
                names.append(member.name)
            else:
                present = (member.name for member in self.members.values())
                names.append(distinct(player.name, [*present, *names]))
        return names

    def stand_in_at(self, seat: int | None) -> Member | None:
        stand_ins = (member for member in self.members.values() if member.is_stand_in)
        return next((member for member in stand_ins if member.seat == seat), None)

    def users(self) -> list[Member]:
        """Return the people and bots who joined by themselves and remain, in order of arrival."""
        return [member for member in self.members.values() if member.login and not member.kind]

    def lone_person(self) -> Member | None:
        """Return the room's only user, if that is a person and the rest are workers' bots."""
        users = self.users()
        return users[0] if len(users) == 1 and not users[0].bot else None

    def bots_that_give_way(self) -> list[Member]:
        """Return the seated bots whose place a person may take: in a host's room for people."""
        if self.running or not (self.setup.paced and self.setup.has_host):
            return []
        return [owner for owner in self.owners() if owner and owner.kind and not owner.owned]

    def may_host(self, member: Member) -> bool:
        """Return whether a member may become the host. A screen's room waits for a person."""
        return self.setup.has_host and not (member.bot and self.opened_by_screen)

    def hears(self, member: Member, said: Said) -> bool:
        return said.hearers is None or self.seat_in_match(member) in said.hearers

    def is_heard_by_all(self, member: Member) -> bool:
        if member.player in self.moderation.muted:
            return False
        return not self.running or EVERYONE in self.running_match().engine.channels(member.seat)

    def seat_in_match(self, member: Member) -> int | None:
        """Return the seat whose secrets a member may see. Seats can change hands after a game."""
        match = self.match
        if match is None or member.seat is None:
            return None
        playing = member.is_stand_in or match.players[member.seat].player == member.player
        return member.seat if playing else None


def _kept_with(said: Said) -> str | int | None:
    """Return what a line shares its `KEPT_LINES` with: its channel, or its seat's other decoys."""
    return said.line.seat if said.line.decoy else said.line.to
