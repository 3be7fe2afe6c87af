"""Who is sent a room's `room` message, and when.

It lists every spectator. Sent to all at each one's arrival, it would cost the cube of their number,
so a crowd's comings and goings are announced in batches.
"""

import math
from collections.abc import Mapping
from functools import cache

from playhall_protocol.codec import Encoding, pack
from playhall_server.connections.journal import Journal
from playhall_server.connections.peer import Peer
from playhall_server.rooms.log.entries import Member
from playhall_server.rooms.log.state import RoomState
from playhall_server.rooms.messages import views
from playhall_server.rooms.screens import Screens

SMALL_CROWD = 10  # up to this many spectators, everyone is told of each at once
SHORTEST_DELAY = 1.0
ROWS_PER_SECOND_EACH = 100  # of the list, to each player and screen
ROWS_PER_SECOND_IN_ALL = 4000  # to the spectators together


class Announcer:
    def __init__(
        self, room: RoomState, peers: Mapping[str | None, Peer], screens: Screens, journal: Journal
    ) -> None:
        self._room, self._peers, self._screens, self._journal = room, peers, screens, journal
        self._players_due = self._everyone_due = math.inf

    @property
    def due(self) -> float:
        """The time at which somebody must be told of a postponed change."""
        return min(self._players_due, self._everyone_due)

    def is_in_crowd(self, member: Member) -> bool:
        """Return whether a member is one of many spectators, and so is no news by themselves."""
        return self._only_watches(member) and self._spectator_count() > SMALL_CROWD

    def announce(self, now: float, about: Member | None) -> None:
        if about is None or not self.is_in_crowd(about):
            self._send_to_many(to_everyone=True)
            return
        spectators = self._spectator_count()
        to_players = max(SHORTEST_DELAY, spectators / ROWS_PER_SECOND_EACH)
        to_everyone = max(to_players, spectators**2 / ROWS_PER_SECOND_IN_ALL)
        self._players_due = min(self._players_due, now + to_players)
        self._everyone_due = min(self._everyone_due, now + to_everyone)
        if about.player in self._room.members and (peer := self._peers.get(about.login)):
            self._send([(peer, None)])

    def send_postponed(self, now: float) -> None:
        self._send_to_many(to_everyone=now >= self._everyone_due)

    def _only_watches(self, member: Member) -> bool:
        hosts = self._room.host, self._room.rightful_host
        return member.seat is None and member.player not in hosts

    def _spectator_count(self) -> int:
        return sum(member.seat is None for member in self._room.members.values())

    def _send_to_many(self, *, to_everyone: bool) -> None:
        self._players_due = math.inf
        if to_everyone:
            self._everyone_due = math.inf
        audience = [
            (peer, member.seat)
            for login, member in self._room.by_login.items()
            if (peer := self._peers.get(login)) and (to_everyone or not self._only_watches(member))
        ]
        self._send(audience + [(screen, None) for screen in self._screens])

    def _send(self, audience: list[tuple[Peer, int | None]]) -> None:
        """Send `room` to each peer, with its seat. Those in the same position share a frame."""
        room = self._room
        shared = views.room_message(room, lambda member: member.login in self._peers)
        if self._screens:
            shared["screens"] = len(self._screens)
        words = {}
        if any(peer.words for peer, _ in audience):
            words = views.help_and_warnings(room.game, room.setup.seats, views.rules_in_force(room))

        @cache
        def frame(seat: int | None, in_words: bool, encoding: Encoding) -> bytes:
            return pack({**shared, "seat": seat, **(words if in_words else {})}, encoding)

        for peer, seat in audience:
            self._journal.send_frame(peer, frame(seat, peer.words, peer.encoding))
