"""Finding, making, entering and leaving rooms."""

from playhall_engine.installed import find_game
from playhall_protocol.base import room_code
from playhall_protocol.errors import Refused, quoted
from playhall_protocol.to_client import Rooms
from playhall_protocol.to_server import AskForSeat, Create, Join, Leave, ListRooms, NewRoom, Ping
from playhall_server.club.seating import checked_setup
from playhall_server.connections.peer import Peer
from playhall_server.hall import Hall
from playhall_server.handlers import arrivals, bots
from playhall_server.handlers.context import RequestContext
from playhall_server.handlers.moderation import require_admission
from playhall_server.rooms.log.entries import Member, MemberUpdated, Opened, RoomSetup, new_secret
from playhall_server.rooms.room import Room


def ping(context: RequestContext, request: Ping) -> None:
    """Do nothing: the session's `ok` is the answer."""


async def list_rooms(context: RequestContext, request: ListRooms) -> None:
    context.send(Rooms(rooms=await context.hall.directory.public_rooms()))


async def create(context: RequestContext, request: Create) -> None:
    hall, address = context.hall, context.peer.address
    code = await hall.directory.free_code()
    context.require_no_room()
    setup = setup_for(
        request, public=request.public, bot_chat=request.bot_chat, paced=request.paced
    )
    require_room_capacity(hall, address)
    host = context.as_member(None if request.watch else 0)
    opening = Opened(setup=setup, secret=new_secret(), host=host.player, members=[host])
    context.announce_arrival(hall.open(code, opening, address))


def setup_for(request: NewRoom, **switches: bool) -> RoomSetup:
    clock = request.clock if "clock" in request.model_fields_set else find_game(request.game).clock
    return checked_setup(request.game, request.seats, request.rules, clock=clock, **switches)


def require_room_capacity(hall: Hall, address: str | None) -> None:
    if hall.is_full:
        raise Refused("unavailable", f"the server has its limit of {hall.limits.rooms} rooms open")
    if address is not None and hall.directory.opened_from[address] >= hall.limits.rooms_per_address:
        limit = hall.limits.rooms_per_address
        raise Refused("rate_limited", f"your address has its limit of {limit} rooms open")


def join(context: RequestContext, request: Join) -> None:
    hall = context.hall
    if request.ticket is not None:
        bots.redeem(context, request.room, request.ticket)
        return
    room = find_room(hall, context.peer, request.room)
    if hall.directory.room_of.get(context.peer.login) is room:
        _sit_or_stand(context, room, request.watch)
        room.announce()
        room.send_state(only=context.peer)
        arrivals.tell_of_stand_in(room, context.player.id)
        return
    context.require_no_room()
    require_admission(room, context.player.id, also=request.also)
    if earlier := room.members.get(context.player.id):
        _rejoin(context, room, earlier)
    else:
        seat = _choose_seat(context, room, request.watch)
        arrivals.free_name(room, context.player.name)
        room.change(MemberUpdated(member=context.as_member(seat)))
    member = room.members[context.player.id]
    room.restore_roles(member)
    context.announce_arrival(room)
    is_quiet = member.bot or member.player in room.moderation.muted
    if earlier:
        arrivals.tell_of_stand_in(room, member.player)
    elif room.running and not (is_quiet or room.announcer.is_in_crowd(member)):
        room.notify(f"{member.name} has arrived, and is watching.")


def ask_for_seat(context: RequestContext, request: AskForSeat) -> None:
    """Tell the room, even where a spectator's talk is heard only by the dead."""
    room, member = context.membership()
    if member.seat is not None:
        raise Refused("not_allowed", "you have a seat already")
    if not room.setup.has_host:
        raise Refused("not_allowed", "this table has no host to give you a seat")
    if member.player in room.moderation.muted:
        raise Refused("not_allowed", "the host has muted you")
    if not member.wants_seat:
        room.change(member.changed(wants_seat=True))
        room.announce(about=member)
        room.notify(f"{member.name} asks for a seat.")


def require_guesses_left(hall: Hall, peer: Peer) -> None:
    """Call it before a look-up, or a guesser could go on guessing and just ignore the refusals."""
    if hall.usage.failed_joins.is_exhausted(peer.address):
        raise Refused("rate_limited", "too many wrong room codes from your address; wait a moment")


def find_room(hall: Hall, peer: Peer, code: str) -> Room:
    require_guesses_left(hall, peer)
    room = hall.directory.rooms.get(room_code(code))
    if reason := hall.directory.unopenable.get(room_code(code)):
        raise Refused("unavailable", reason)
    if room is None:
        hall.usage.failed_joins.take(peer.address)
        raise Refused("no_such_room", f"there is no room {quoted(room_code(code))}")
    return room


def _choose_seat(context: RequestContext, room: Room, watch: bool) -> int | None:
    """Return the lowest free seat, or None for a spectator."""
    if not watch:
        if not context.player.bot:
            arrivals.free_a_bots_seat(room)
        return bots.free_seat(context.hall, room)
    limit = context.hall.limits.spectators_per_room
    if sum(member.seat is None for member in room.members.values()) >= limit:
        raise Refused("room_full", f"this room has its limit of {limit} spectators")
    return None


def _sit_or_stand(context: RequestContext, room: Room, watch: bool) -> None:
    member = room.by_login[context.peer.login]
    if watch == (member.seat is None):
        room.restore_roles(member)  # one whose seat went to a stand-in is back
        return
    if watch and (room.running or member.kind):
        raise Refused("not_allowed", "you cannot stand up now; leave instead")
    room.change(member.changed(seat=_choose_seat(context, room, watch), wants_seat=False))


def _rejoin(context: RequestContext, room: Room, member: Member) -> None:
    """Give a player who left a running game the same seat again."""
    if member.login is not None:
        raise Refused("not_allowed", "you are already in this room on another connection")
    if room.has_forfeited(member):
        raise Refused("not_allowed", "you have forfeited this game")
    if member.kicked:
        raise Refused("not_allowed", "the host removed you from this game")
    room.restore_seat(member, context.peer.login)


def leave(context: RequestContext, request: Leave) -> None:
    room, member = context.membership()
    if request.forfeit and not member.is_stand_in:
        room.forfeit(member.player, "withdrew")
    room.remove(room.members[member.player])
