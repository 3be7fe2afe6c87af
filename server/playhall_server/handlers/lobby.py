"""Finding, making, entering and leaving rooms."""

from collections.abc import Mapping
from typing import Any

from playhall_engine.installed import find_game
from playhall_protocol.base import room_code
from playhall_protocol.errors import Refused, quoted
from playhall_protocol.to_client import Notice, Rooms
from playhall_protocol.to_server import Create, Join, Leave, ListRooms, Ping
from playhall_server.handlers import bots
from playhall_server.handlers.call import Call
from playhall_server.handlers.moderation import require_admission
from playhall_server.rooms.entries import Member, Opened, Placed, Setup, new_secret
from playhall_server.rooms.room import Room


def checked_setup(game: str, seats: int, rules: Mapping[str, object] | None, **rest: Any) -> Setup:
    filled_in = find_game(game).parse_rules(seats, rules).model_dump(mode="json")
    return Setup(game=game, seats=seats, rules=filled_in, **rest)


def ping(call: Call, request: Ping) -> None:
    """The answer is all that it is for."""


async def list_rooms(call: Call, request: ListRooms) -> None:
    call.hall.journal.send(call.peer, Rooms(rooms=await call.hall.directory.public_rooms()))


async def create(call: Call, request: Create) -> None:
    hall, address = call.hall, call.peer.address
    code = await hall.directory.free_code()
    call.require_no_room()
    clock = request.clock if "clock" in request.model_fields_set else find_game(request.game).clock
    switches = {"public": request.public, "bot_chat": request.bot_chat, "paced": request.paced}
    setup = checked_setup(request.game, request.seats, request.rules, clock=clock, **switches)
    if len(hall.directory.rooms) >= hall.limits.rooms:
        raise Refused("unavailable", f"the server has its limit of {hall.limits.rooms} rooms open")
    if address is not None and hall.directory.opened_from[address] >= hall.limits.rooms_per_address:
        limit = hall.limits.rooms_per_address
        raise Refused("rate_limited", f"your address has its limit of {limit} rooms open")
    host = call.as_member(None if request.watch else 0)
    opening = Opened(setup=setup, secret=new_secret(), host=host.player, members=[host])
    call.show_room(hall.open(code, opening, address))


def join(call: Call, request: Join) -> None:
    hall = call.hall
    if request.ticket is not None:
        bots.redeem(call, request.room, request.ticket)
        return
    room = _find(call, request.room)
    if hall.directory.room_of.get(call.peer.login) is room:
        _change_place(call, room, request.watch)
        room.announce()
        room.show_game(only=call.peer)
        return
    call.require_no_room()
    require_admission(room, call.player.id)
    if earlier := room.members.get(call.player.id):
        _come_back(call, room, earlier)
    else:
        room.change(Placed(member=call.as_member(_place(call, room, request.watch))))
    member = room.members[call.player.id]
    room.welcome(member)
    call.show_room(room)
    if room.running and not earlier and not member.bot and room.is_heard_by_all(member):
        room.tell(Notice(text=f"{member.name} has arrived, and is watching."))


def _find(call: Call, code: str) -> Room:
    failed_joins, address = call.hall.usage.failed_joins, call.peer.address
    # Checked first, or a guesser could go on guessing and just ignore the refusals.
    if failed_joins.spent(address):
        raise Refused("rate_limited", "too many wrong room codes from your address; wait a moment")
    room = call.hall.directory.rooms.get(room_code(code))
    if reason := call.hall.directory.shelved.get(room_code(code)):
        raise Refused("unavailable", reason)
    if room is None:
        failed_joins.take(address)
        raise Refused("no_such_room", f"there is no room {quoted(room_code(code))}")
    return room


def _place(call: Call, room: Room, watch: bool) -> int | None:
    """The lowest free seat, or None for one who watches."""
    if not watch:
        return bots.free_seat(call.hall, room)
    limit = call.hall.limits.spectators_per_room
    if sum(member.seat is None for member in room.members.values()) >= limit:
        raise Refused("room_full", f"this room has its limit of {limit} spectators")
    return None


def _change_place(call: Call, room: Room, watch: bool) -> None:
    member = room.by_login[call.peer.login]
    if watch == (member.seat is None):
        room.welcome(member)  # one whose seat went to a stand-in is back
        return
    if watch and (room.running or member.kind):
        raise Refused("not_allowed", "you cannot stand up now; leave instead")
    room.change(member.changed(seat=_place(call, room, watch)))


def _come_back(call: Call, room: Room, member: Member) -> None:
    """One who left a running game takes the same seat again."""
    if member.login is not None:
        raise Refused("not_allowed", "you are already in this room on another connection")
    if member.kicked:
        raise Refused("not_allowed", "the host removed you from this game")
    room.restore_seat(member, call.peer.login)


def leave(call: Call, request: Leave) -> None:
    room, member = call.membership()
    room.remove(member)
