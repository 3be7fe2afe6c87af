"""The host's controls."""

from playhall_engine.installed import find_game
from playhall_protocol.errors import Refused, quoted
from playhall_protocol.to_client import Notice
from playhall_protocol.to_server import (
    Abort,
    Arrange,
    Configure,
    Kick,
    MakeHost,
    Pause,
    Reassign,
    StandIn,
)
from playhall_server.hall import Hall
from playhall_server.handlers.call import Call
from playhall_server.handlers.lobby import checked_setup
from playhall_server.rooms.entries import Configured, Member, Reassigned, Removed, Setup
from playhall_server.rooms.room import Room


def configure(call: Call, request: Configure) -> None:
    hall, room = call.hall, call.hosted_room_between_games()
    setup = _reconfigured(room.setup, request)
    seated = [owner for owner in room.owners() if owner]
    unsuited = [bot for bot in seated if bot.kind and hall.workers.objection(bot.kind, setup)]
    staying = [owner for owner in seated if owner not in unsuited]
    if len(staying) > setup.seats:
        raise Refused("bad_rules", f"{len(staying)} players are seated; free some seats first")

    room.cancel_tickets("the table was changed")
    for bot in unsuited:
        room.dismiss(bot, "the table was changed")
        room.change(Removed(player=bot.player))
        room.tell(Notice(text=f"{bot.name} cannot play at this table, and has left."))
    # Those whose seats no longer exist move to the lowest free ones.
    free = sorted(set(range(setup.seats)) - {owner.seat for owner in staying})
    unseated = [owner for owner in staying if owner.seat not in range(setup.seats)]
    moved = [owner.changed(seat=seat) for owner, seat in zip(unseated, free, strict=False)]
    room.change(Configured(setup=setup), *moved)
    room.announce()


def _reconfigured(old: Setup, request: Configure) -> Setup:
    game = find_game(old.game if request.game is None else request.game)
    same_game = game.name == old.game
    seats = request.seats
    if seats is None:
        seats = min(max(old.seats, game.min_seats), game.max_seats)
    rules = old.rules if request.rules is None and same_game else request.rules
    clock = old.clock if same_game else game.clock
    if "clock" in request.model_fields_set:
        clock = request.clock
    public = old.public if request.public is None else request.public
    bot_chat = old.bot_chat if request.bot_chat is None else request.bot_chat
    return checked_setup(game.name, seats, rules, clock=clock, public=public, bot_chat=bot_chat)


def arrange(call: Call, request: Arrange) -> None:
    room = call.hosted_room_between_games()
    if sorted(request.order) != list(range(room.setup.seats)):
        last = room.setup.seats - 1
        raise Refused("bad_message", f"order must name each of the seats 0 to {last} once")
    owners = room.owners()
    reordered = [owners[old_seat] for old_seat in request.order]
    moved = [owner.changed(seat=seat) for seat, owner in enumerate(reordered) if owner]
    room.cancel_tickets("the seats were rearranged")
    room.change(Configured(setup=room.setup), *moved)
    room.announce()


def kick(call: Call, request: Kick) -> None:
    room = call.hosted_room()
    if request.player is not None and request.seat is None:
        member = _named(room, request.player)
    elif request.seat is not None and request.player is None:
        member = _seated(room, request.seat)
    else:
        raise Refused("bad_message", "kick takes either a player or a seat")
    if member.player == room.host:
        raise Refused("not_allowed", "you cannot kick yourself; leave instead")
    room.dismiss(member, "the host removed you from the room")
    room.remove(member, kicked=True)


def make_host(call: Call, request: MakeHost) -> None:
    room = call.hosted_room()
    heir = _named(room, request.player)
    if heir not in room.guests():
        raise Refused("not_allowed", f"{heir.name} cannot be the host")
    room.make_host(heir)
    room.announce()


def pause(call: Call, request: Pause) -> None:
    room = call.hosted_room()
    room.running_match()
    if request.on != (room.status == "paused"):
        room.set_paused(on=request.on)


def abort(call: Call, request: Abort) -> None:
    room = call.hosted_room()
    room.running_match()
    room.tell(Notice(text="The host stopped the game."))
    room.abort()


def stand_in(call: Call, request: StandIn) -> None:
    hall, room = call.hall, call.hosted_room()
    room.give_to_stand_in(_absent_player(hall, room, request.seat))
    room.announce()


def reassign(call: Call, request: Reassign) -> None:
    hall, room = call.hall, call.hosted_room()
    owner = _absent_player(hall, room, request.seat)
    heir = _named(room, request.player)
    if heir.seat is not None:
        raise Refused("not_allowed", f"{heir.name} has a seat; choose a spectator")
    room.release_stand_in(request.seat)
    room.change(Removed(player=owner.player), heir.changed(seat=request.seat))
    if room.running:
        room.change(Reassigned(seat=request.seat, player=heir.as_recorded()))
    room.tell(Notice(text=f"The host gave {owner.name}'s seat to {heir.name}."))
    room.announce()
    if peer := hall.presence.peers.get(heir.login):
        room.show_game(only=peer)


def _named(room: Room, player: str) -> Member:
    member = room.members.get(player)
    if member is None or member.is_stand_in:
        raise Refused("not_allowed", f"there is no player {quoted(player)} in this room")
    return member


def _seated(room: Room, seat: int) -> Member:
    owner = room.owners()[seat] if seat < room.setup.seats else None
    if owner is None:
        raise Refused("not_allowed", f"nobody is in seat {seat}")
    return owner


def _absent_player(hall: Hall, room: Room, seat: int) -> Member:
    owner = _seated(room, seat)
    if hall.presence.connected(owner):
        raise Refused("not_allowed", f"{owner.name} is connected, so the seat stays theirs")
    return owner
