"""Inviting bots to seats, and redeeming their tickets."""

from playhall_protocol.base import MAX_SEATS, room_code
from playhall_protocol.errors import Refused
from playhall_protocol.offers import BotOffer
from playhall_protocol.to_server import AddBot
from playhall_server.club.tournaments.on_call import tables_taken
from playhall_server.hall import Hall
from playhall_server.handlers.context import RequestContext
from playhall_server.handlers.moderation import require_admission
from playhall_server.rooms.log import names
from playhall_server.rooms.room import Room
from playhall_server.rooms.workers import Ticket


def free_seat(hall: Hall, room: Room) -> int:
    reserved = hall.workers.reserved_seats(room.code)
    for seat, owner in enumerate(room.owners()):
        if owner is None and seat not in reserved:
            return seat
    raise Refused(
        "room_full", f"every seat in room {room.code} is taken, but there is room to watch"
    )


def add_bot(context: RequestContext, request: AddBot) -> None:
    hall, room = context.hall, context.hosted_room()
    hall.workers.require_kind(request.kind, room.setup)
    if (offer := hall.workers.offer_of(request.kind)) and offer.owner:
        _require_free(context, room, offer, offer.owner)
    else:
        require_bot_capacity(hall, room.opened_from)
    ticket = hall.workers.invite(room.code, free_seat(hall, room), request.kind, "seat")
    ticket.asker = (context.peer, request.id)
    context.deferred = True


def require_bot_capacity(hall: Hall, address: str | None) -> None:
    """Refuse another bot if this address's rooms have their limit of them."""
    limit = hall.limits.bots_per_address
    if address is None or hall.directory.opened_from[address] * MAX_SEATS < limit:
        return
    rooms = [room for room in hall.directory.rooms.values() if room.opened_from == address]
    seated = sum(
        bool(one.kind) and not one.owned for room in rooms for one in room.members.values()
    )
    if seated + sum(len(hall.workers.reserved_seats(room.code)) for room in rooms) >= limit:
        raise Refused("rate_limited", f"your address's rooms have their limit of {limit} bots")


def _require_free(context: RequestContext, room: Room, offer: BotOffer, owner: str) -> None:
    """Refuse a player's own bot if it is in this room already, at its limit, or banned."""
    require_free_table(context, offer, owner, room.code)
    require_admission(room, owner, invited=True)


def require_free_table(context: RequestContext, offer: BotOffer, owner: str, code: str) -> None:
    """Refuse a player's own bot for a room or tournament if it is there, or at its limit."""
    tables = tables_taken(context.hall, context.club.tournaments.live.values(), owner)
    if code in tables:
        raise Refused("not_allowed", f"{offer.kind} or its owner is in this room already")
    if offer.max_tables and len(tables) >= offer.max_tables:
        raise Refused("unavailable", f"{offer.kind} is at as many tables as it takes; try later")


def _find_ticket(hall: Hall, typed: str, code: str) -> tuple[Room, Ticket]:
    for ticket in hall.workers.tickets(room_code(typed)):
        room = hall.directory.rooms.get(ticket.room)
        if ticket.accepts(code) and room and _seat_matches(room, ticket):
            return room, ticket
    # The same answer whether or not the room exists, so that it is no way to guess codes.
    raise Refused("not_allowed", "that ticket is unknown, used or out of date")


def _seat_matches(room: Room, ticket: Ticket) -> bool:
    if ticket.seat >= room.setup.seats:
        return False
    owner = room.owners()[ticket.seat]
    if owner is None:
        return ticket.purpose == "seat"
    if ticket.purpose == "return":
        return owner.kind == ticket.kind and owner.login is not None
    return ticket.purpose == "stand_in" and owner.away


def redeem(context: RequestContext, typed: str, code: str) -> None:
    hall = context.hall
    room, ticket = _find_ticket(hall, typed, code)
    context.require_no_room()
    require_admission(room, context.player.id, invited=True)
    owner = room.owners()[ticket.seat]
    returning = owner if ticket.purpose == "return" else None
    if room.members.get(context.player.id) not in (None, returning):
        raise Refused("not_allowed", "you are already in this room; give each seat its own player")
    if ticket.owner not in (None, context.player.id):
        raise Refused(
            "not_allowed", "that ticket is for its bot's owner; say hello with that token"
        )

    ticket.used = True
    if ticket.owner is None:
        context.peer.exempt()
    if returning:
        room.disconnect(returning, "another connection has taken this seat")
        room.restore_seat(returning, context.peer.login)
    else:
        if replaced := room.stand_in_at(ticket.seat):
            room.eject(replaced, "another connection has taken this seat")
        newcomer = context.as_member(ticket.seat).changed(
            name=_name_for(context.player.name, room, ticket),
            bot=True,
            kind=ticket.kind,
            owned=ticket.owner is not None,
            is_stand_in=ticket.purpose == "stand_in",
        )
        room.change(newcomer)
        bot = room.members[context.player.id]
        if room.setup.paced and names.is_first_name(bot):  # a program can read its `kind`
            room.notify(f"{bot.name}, {_described(hall, room, ticket.kind)}, sits down.", but=bot)
    context.announce_arrival(room)
    if ticket.asker:
        hall.journal.answer(*ticket.asker)


def _described(hall: Hall, room: Room, kind: str) -> str:
    """Return such words as "a hard bot (elder)"."""
    offer = hall.workers.offer_of(kind)
    level = offer.level_in(room.setup.game) if offer else None
    article = "an" if level == "easy" else "a"
    return f"{article} {level} bot ({kind})" if level else f"a bot ({kind})"


def _name_for(name: str, room: Room, ticket: Ticket) -> str:
    if ticket.purpose == "stand_in":
        return names.for_stand_in(room.owner_of(ticket.seat).name)
    if name != ticket.kind or ticket.owner:
        return name
    return names.for_bot(name, room.members.values())
