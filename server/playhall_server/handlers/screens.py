"""Shared screens. A screen has no player: it shows one room's public side, and only listens."""

import hmac
import secrets

from playhall_engine.installed import installed_games
from playhall_protocol.errors import Refused
from playhall_protocol.to_client import Showing
from playhall_protocol.to_server import ScreenRequest, Show, ShowNew
from playhall_server.club.club import Club
from playhall_server.connections.peer import Peer
from playhall_server.hall import Hall
from playhall_server.handlers import lobby
from playhall_server.handlers.identity import authenticate
from playhall_server.handlers.passwords import require_password
from playhall_server.rooms.log.entries import Opened, new_secret
from playhall_server.rooms.room import Room


async def admit(club: Club, peer: Peer, request: ScreenRequest) -> None:
    """Make a connection a screen, if it may use this server. It lets go of any earlier room."""
    if peer.player is not None:
        raise Refused("not_allowed", "this connection is a player's; a screen needs its own")
    if club.password and request.token and not request.password:
        await authenticate(club, request.token)
    else:
        await require_password(club, peer, request.password)
    stop_showing(club.hall, peer)
    peer.is_screen = peer.words = True


async def show(club: Club, peer: Peer, request: Show) -> None:
    await admit(club, peer, request)
    if request.room is None:
        _send_showing(club, peer, None)
        return
    room = lobby.find_room(club.hall, peer, request.room)
    key, given = room.moderation.screen_key, request.key or ""
    if room.moderation.locked and not (key and hmac.compare_digest(key.encode(), given.encode())):
        raise Refused("not_allowed", "the host has locked this room")
    if len(room.screens) >= (limit := club.hall.limits.screens_per_room):
        raise Refused("room_full", f"this room has its limit of {limit} screens")
    _start_showing(club, peer, room)


async def show_new(club: Club, peer: Peer, request: ShowNew) -> None:
    await admit(club, peer, request)
    hall = club.hall
    code = await hall.directory.free_code()
    setup = lobby.setup_for(request, public=False, bot_chat=True, paced=True)
    lobby.require_room_capacity(hall, peer.address)
    opening = Opened(setup=setup, secret=new_secret(), opened_by_screen=True)
    _start_showing(club, peer, hall.open(code, opening, peer.address))


def _start_showing(club: Club, peer: Peer, room: Room) -> None:
    if room.moderation.screen_key is None:
        room.change(room.moderation.model_copy(update={"screen_key": secrets.token_urlsafe(16)}))
    _send_showing(club, peer, room)
    peer.showing = room.code
    room.screens.add(peer)
    room.announce_presence()
    room.screens.send_chat_log(only=peer)
    room.send_state(only=peer)


def _send_showing(club: Club, peer: Peer, room: Room | None) -> None:
    showing = Showing(
        room=room.code if room else None,
        key=room.moderation.screen_key if room else None,
        games=[game.offer for game in installed_games().values()],
        url=club.hall.share_url,
        server_name=club.name,
    )
    club.hall.journal.send(peer, showing)
    club.announcement.show_to_newcomer(peer)


def stop_showing(hall: Hall, peer: Peer) -> None:
    """Take a screen out of its room. An empty one goes idle, so the screen may reconnect."""
    room, peer.showing = hall.directory.rooms.get(peer.showing or ""), None
    if room is not None:
        room.screens.remove(peer)
        room.announce_presence()
