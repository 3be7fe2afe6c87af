"""The host's controls."""

from playhall_engine.installed import find_game
from playhall_protocol.errors import Refused
from playhall_protocol.to_server import (
    Abort,
    Arrange,
    Configure,
    GoOn,
    MakeHost,
    Pause,
    Reassign,
    StandIn,
)
from playhall_server.club.seating import checked_setup, filler_kind
from playhall_server.hall import Hall
from playhall_server.handlers.context import RequestContext
from playhall_server.rooms.log.entries import (
    Member,
    Reassigned,
    RoomSetup,
    SetupAdjusted,
    SetupReset,
)
from playhall_server.rooms.messages.setup_changes import describe_changes
from playhall_server.rooms.room import Room

_SWITCHES = {"public", "bot_chat", "paced"}


def configure(context: RequestContext, request: Configure) -> None:
    room = context.hosted_room()
    before = room.setup
    if room.running and request.model_fields_set - {"type", "id"} == {"bot_chat"}:
        room.change(SetupAdjusted(setup=_reconfigured(before, request)))
    else:
        _apply_setup(
            context.hall, context.hosted_room_between_games(), _reconfigured(before, request)
        )
    room.announce()
    if changes := describe_changes(before, room.setup, room.game):
        room.notify(changes)


def _apply_setup(hall: Hall, room: Room, setup: RoomSetup) -> None:
    seated = [owner for owner in room.owners() if owner]
    unsuited = [bot for bot in seated if bot.kind and hall.workers.objection(bot.kind, setup)]
    staying = [owner for owner in seated if owner not in unsuited]
    if len(staying) > setup.seats:
        raise Refused("bad_rules", f"{len(staying)} players are seated; free some seats first")

    room.cancel_tickets("the table was changed")
    for bot in unsuited:
        room.eject(bot, "the table was changed")
    # Those whose seats no longer exist move to the lowest free ones.
    free = sorted(set(range(setup.seats)) - {owner.seat for owner in staying})
    unseated = [owner for owner in staying if owner.seat not in range(setup.seats)]
    moved = [owner.changed(seat=seat) for owner, seat in zip(unseated, free, strict=False)]
    room.change(SetupReset(setup=setup), *moved)
    if unsuited:
        _replace_bots(hall, room, unsuited)


def _replace_bots(hall: Hall, room: Room, gone: list[Member]) -> None:
    """Say why bots have left. A room for people is given as many others, as far as seats allow."""
    kind = filler_kind(hall, room.setup) if room.setup.paced else None
    free = [seat for seat, owner in enumerate(room.owners()) if owner is None]
    seats = free[: sum(not bot.owned for bot in gone)]
    invited = [hall.workers.invite(room.code, seat, kind, "seat") for seat in seats if kind]
    left = f"The bots that cannot play {room.game.title} at this table have left."
    room.notify(f"{left} Others are taking their seats." if invited else left)


def _reconfigured(old: RoomSetup, request: Configure) -> RoomSetup:
    game = find_game(old.game if request.game is None else request.game)
    same_game = game.name == old.game
    seats = request.seats
    if seats is None:
        seats = min(max(old.seats, game.min_seats), game.max_seats)
    rules = old.rules if request.rules is None and same_game else request.rules
    clock = old.clock if same_game else game.clock
    if "clock" in request.model_fields_set:
        clock = request.clock
    switches = {name: getattr(old, name) for name in _SWITCHES}
    switches |= request.model_dump(include=_SWITCHES, exclude_none=True)
    return checked_setup(game.name, seats, rules, clock=clock, **switches)


def arrange(context: RequestContext, request: Arrange) -> None:
    room = context.hosted_room_between_games()
    if sorted(request.order) != list(range(room.setup.seats)):
        last = room.setup.seats - 1
        raise Refused("bad_message", f"order must name each of the seats 0 to {last} once")
    owners = room.owners()
    reordered = [owners[old_seat] for old_seat in request.order]
    moved = [owner.changed(seat=seat) for seat, owner in enumerate(reordered) if owner]
    room.cancel_tickets("the seats were rearranged")
    room.change(SetupReset(setup=room.setup), *moved)
    room.announce()


def make_host(context: RequestContext, request: MakeHost) -> None:
    room = context.hosted_room()
    chosen = room.member_by_id(request.player)
    if chosen not in room.users():
        raise Refused("not_allowed", f"{chosen.name} cannot be the host")
    room.make_host(chosen)
    room.announce()


def pause(context: RequestContext, request: Pause) -> None:
    room = context.hosted_room()
    room.running_match()
    if request.on != (room.status == "paused"):
        room.set_paused(on=request.on)


def go_on(context: RequestContext, request: GoOn) -> None:
    room = context.hosted_room()
    room.ready_check.stop_waiting_for(context.membership()[1].seat)
    room.ready_check.go_on()


def abort(context: RequestContext, request: Abort) -> None:
    room = context.hosted_room()
    room.running_match()
    room.stop("The host stopped the game.", by=context.membership()[1].seat)


def stand_in(context: RequestContext, request: StandIn) -> None:
    room = context.hosted_room()
    owner = room.owner_of(request.seat)
    _require_absence(room, owner)
    room.give_to_stand_in(owner)
    room.announce()


def reassign(context: RequestContext, request: Reassign) -> None:
    room, seat = context.hosted_room(), request.seat
    if seat >= room.setup.seats:
        raise Refused("not_allowed", f"there is no seat {seat}")
    owner, chosen = room.owners()[seat], room.member_by_id(request.player)
    if owner and not owner.kind:
        _require_absence(room, owner)
    if owner and room.has_forfeited(owner):
        raise Refused("not_allowed", "that seat is forfeited, so it is free only after this game")
    if chosen.seat is not None:
        raise Refused("not_allowed", f"{chosen.name} has a seat; choose a spectator")
    if room.running and room.running_match().seats_seen_by(chosen.player) - {seat}:
        raise Refused("not_allowed", f"{chosen.name} has seen another seat's secrets in this game")
    if room.running and _overheard(room, chosen, seat):
        raise Refused("not_allowed", f"{chosen.name} has heard talk that this seat may not hear")

    room.release_stand_in(seat)
    if owner:
        room.eject(owner, "the host gave the seat to someone else")
    room.change(chosen.changed(seat=seat, wants_seat=False))
    if room.running:
        room.change(Reassigned(seat=seat, player=chosen.as_recorded()))
    place = f"{owner.name}'s seat" if owner else "a seat"
    room.notify(f"The host gave {place} to {chosen.name}.", former=owner)
    room.announce()
    if peer := context.hall.presence.peers.get(chosen.login):
        room.send_chat_log(peer)
        room.send_state(only=peer)


def _overheard(room: Room, spectator: Member, seat: int) -> bool:
    """Return whether a spectator can read a channel that the seat cannot, such as the dead's."""
    others = [said for said in room.talk if said.line.player != spectator.player]
    heard = {said.line.to for said in others if said.line.to and room.hears(spectator, said)}
    return not heard.issubset(room.running_match().engine.channels(seat))


def _require_absence(room: Room, owner: Member) -> None:
    if room.is_connected(owner):
        raise Refused("not_allowed", f"{owner.name} is connected, so the seat stays theirs")
