"""Who is connected, and since when the others have been missing."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, Protocol

from playhall_protocol.base import CLOSE_DISPLACED
from playhall_server.connections.peer import Peer
from playhall_server.storage.writes import Player


class Attendee(Protocol):
    @property
    def player(self) -> str: ...

    @property
    def login(self) -> str | None: ...


class Attendance(NamedTuple):
    """Who is missing from one room."""

    absent_since: Mapping[str, float] = {}  # by player
    deserted_since: float | None = None  # set while none of its guests is connected


class Presence:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self.peers: dict[str | None, Peer] = {}  # by login

    def connect(self, peer: Peer, player: Player, login: str) -> None:
        self.displace(login)
        peer.player, peer.login = player, login
        self.peers[login] = peer

    def displace(self, login: str) -> None:
        if older := self.peers.get(login):
            older.close(CLOSE_DISPLACED, "you have connected from somewhere else")

    def disconnect(self, peer: Peer) -> bool:
        """Remove a peer. Return False if it had no login, or another connection has taken it."""
        if self.peers.get(peer.login) is not peer:
            return False
        del self.peers[peer.login]
        return True

    def connected(self, member: Attendee) -> bool:
        return member.login in self.peers

    def attendance(
        self, members: Iterable[Attendee], guests: Iterable[Attendee], before: Attendance
    ) -> Attendance:
        """Return a room's attendance now. Members who were missing `before` keep their times."""
        now = self._clock()
        absent_since = {
            member.player: before.absent_since.get(member.player, now)
            for member in members
            if not self.connected(member)
        }
        deserted = not any(map(self.connected, guests))
        return Attendance(absent_since, (before.deserted_since or now) if deserted else None)
