"""Renaming a player, on every device and in every room."""

from functools import partial

from playhall_protocol.errors import Refused
from playhall_protocol.to_client import Renamed
from playhall_protocol.to_server import Rename
from playhall_server.club.club import Club
from playhall_server.handlers import arrivals
from playhall_server.handlers.context import RequestContext
from playhall_server.rooms.log.entries import Member
from playhall_server.rooms.log.names import visible
from playhall_server.rooms.room import Room
from playhall_server.storage import writes


def rename(context: RequestContext, request: Rename) -> None:
    room = context.hall.directory.room_of.get(context.peer.login)
    if room and _is_silenced_in(room, room.by_login[context.peer.login]):
        raise Refused("not_allowed", "you cannot change your name while you cannot be heard")
    if not context.hall.usage.chats.take(context.player.id):
        raise Refused("rate_limited", "you are changing your name too fast; wait a moment")
    store_name(context.club, context.player, request.name)


def _is_silenced_in(room: Room, member: Member) -> bool:
    """Return whether a new name must be refused, since it would be a way to speak.

    People linger at a tournament's table without knowing it, so there the room alone keeps the old.
    """
    lingering = room.setup.tournament and not (room.running and member.seat is not None)
    return not (lingering or room.is_heard_by_all(member))


def store_name(club: Club, player: writes.Player, name: str) -> writes.Player:
    hall, renamed = club.hall, player._replace(name=visible(name))
    hall.journal.write(writes.Renamed(player.id, renamed.name))
    hall.journal.once_stored(partial(hall.on_rename, player.id, renamed.name))
    show_name(club, player.id, renamed.name)
    return renamed


def show_name(club: Club, player: str, name: str) -> None:
    """Tell this node's connections, rooms and tournaments of a player's new name."""
    hall = club.hall
    hall.journal.once_stored(partial(club.tournaments.rename, player, name))
    for peer in hall.presence.peers.values():
        if peer.player and peer.player.id == player:
            hall.journal.on_failure((peer, "name"), partial(setattr, peer, "player", peer.player))
            peer.player = peer.player._replace(name=name)
            hall.journal.send(peer, Renamed(name=name))
    for room in hall.directory.rooms.values():
        member = room.members.get(player)
        if member and member.name != name and not member.kind and room.is_heard_by_all(member):
            arrivals.free_name(room, name)
            room.change(member.changed(name=name))
            room.announce()
            if (shown := room.members[player].name) != member.name:
                room.notify(f"{member.name} is now called {shown}.", former=member)
