"""The context of a request, and the checks that most handlers begin with."""

from dataclasses import dataclass

from playhall_protocol.base import Wire
from playhall_protocol.errors import Refused
from playhall_server.club.club import Club
from playhall_server.club.seating import member_for
from playhall_server.connections.peer import Peer
from playhall_server.hall import Hall
from playhall_server.rooms.log.entries import Member
from playhall_server.rooms.room import Room
from playhall_server.storage.writes import Player


def require_no_game(room: Room) -> None:
    if room.running:
        raise Refused("not_allowed", "a game is running; wait until it ends")


@dataclass(slots=True)
class RequestContext:
    hall: Hall
    club: Club
    peer: Peer
    player: Player
    deferred: bool = False  # the handler has arranged for the answer to be sent later

    def membership(self) -> tuple[Room, Member]:
        room = self.hall.directory.room_of.get(self.peer.login)
        if room is None:
            raise Refused("not_allowed", "you are not in a room")
        return room, room.by_login[self.peer.login]

    def hosted_room(self) -> Room:
        room, member = self.membership()
        if room.setup.strangers:
            raise Refused(
                "not_allowed", "a table from the queue has no host, so nobody can do that"
            )
        if member.player != room.host:
            raise Refused("not_allowed", "only the host can do that")
        return room

    def hosted_room_between_games(self) -> Room:
        room = self.hosted_room()
        require_no_game(room)
        return room

    def require_no_room(self) -> None:
        if room := self.hall.directory.room_of.get(self.peer.login):
            raise Refused("not_allowed", f"you are in room {room.code}; leave it first")

    def as_member(self, seat: int | None) -> Member:
        return member_for(self.player, self.peer.login, seat)

    def send(self, message: Wire) -> None:
        self.hall.journal.send(self.peer, message)

    def announce_arrival(self, room: Room) -> None:
        """Tell everyone of this caller's arrival, and send the caller the chat and the game."""
        room.announce(about=room.by_login[self.peer.login])
        room.send_chat_log(self.peer)
        room.send_state(only=self.peer)
