"""Workers going on call, and their bots taking seats."""

import hmac
import logging

from playhall_protocol.base import MAX_NAME_LENGTH, room_code
from playhall_protocol.errors import Refused
from playhall_protocol.offers import BotOffer
from playhall_protocol.to_client import Bots
from playhall_protocol.to_server import AddBot, Offer
from playhall_server.connections.peer import Peer
from playhall_server.hall import Hall
from playhall_server.handlers.call import Call
from playhall_server.handlers.moderation import require_admission
from playhall_server.rooms import names
from playhall_server.rooms.entries import Removed
from playhall_server.rooms.room import Room
from playhall_server.rooms.workers import Ticket

log = logging.getLogger(__name__)


def offer(call: Call, request: Offer) -> None:
    hall = call.hall
    if not hmac.compare_digest(request.key.encode(), hall.bot_key.encode()):
        raise Refused("not_allowed", "that is not this server's bot key")
    call.peer.exempt()
    go_on_call(hall, call.peer, request.kinds)


def go_on_call(hall: Hall, worker: Peer, offers: tuple[BotOffer, ...]) -> None:
    hall.workers.on_call[worker] = offers
    log.info("worker on call", extra={"kinds": [offer.kind for offer in offers]})
    _publish_offers(hall)


def go_off_call(hall: Hall, worker: Peer) -> None:
    if hall.workers.go_off_call(worker):
        _publish_offers(hall)


def _publish_offers(hall: Hall) -> None:
    message = Bots(bots=hall.workers.offers())
    for peer in hall.presence.peers.values():
        if peer.player and not peer.player.bot and peer not in hall.workers.on_call:
            hall.journal.send(peer, message)


def free_seat(hall: Hall, room: Room) -> int:
    reserved = hall.workers.reserved(room.code)
    for seat, owner in enumerate(room.owners()):
        if owner is None and seat not in reserved:
            return seat
    raise Refused(
        "room_full", f"every seat in room {room.code} is taken, but there is room to watch"
    )


def add_bot(call: Call, request: AddBot) -> None:
    hall, room = call.hall, call.hosted_room()
    hall.workers.require(request.kind, room.setup)
    ticket = hall.workers.invite(room.code, free_seat(hall, room), request.kind, "seat")
    ticket.asker = (call.peer, request.id)
    call.deferred = True


def _find_ticket(hall: Hall, typed: str, code: str) -> tuple[Room, Ticket]:
    for ticket in hall.workers.tickets(room_code(typed)):
        room = hall.directory.rooms.get(ticket.room)
        matches = hmac.compare_digest(ticket.code.encode(), code.encode())
        if matches and not ticket.used and room and _still_wanted(room, ticket):
            return room, ticket
    # The same answer whether or not the room exists, so that it is no way to guess codes.
    raise Refused("not_allowed", "that ticket is unknown, used or out of date")


def _still_wanted(room: Room, ticket: Ticket) -> bool:
    if ticket.seat >= room.setup.seats:
        return False
    owner = room.owners()[ticket.seat]
    if owner is None:
        return ticket.purpose == "seat"
    if ticket.purpose == "return":
        return owner.kind == ticket.kind and owner.login is not None
    return ticket.purpose == "stand_in" and owner.away


def redeem(call: Call, typed: str, code: str) -> None:
    hall = call.hall
    room, ticket = _find_ticket(hall, typed, code)
    call.require_no_room()
    require_admission(room, call.player.id, invited=True)
    owner = room.owners()[ticket.seat]
    returning = owner if ticket.purpose == "return" else None
    if room.members.get(call.player.id) not in (None, returning):
        raise Refused("not_allowed", "you are already in this room; give each seat its own player")

    ticket.used = True
    call.peer.exempt()
    if returning:
        room.dismiss(returning, "another connection has taken this seat")
        room.restore_seat(returning, call.peer.login)
    else:
        if replaced := room.stand_in_at(ticket.seat):
            room.dismiss(replaced, "another connection has taken this seat")
            room.change(Removed(player=replaced.player))
        newcomer = call.as_member(ticket.seat).changed(
            name=_name_for(call.player.name, room, ticket),
            bot=True,
            kind=ticket.kind,
            is_stand_in=ticket.purpose == "stand_in",
        )
        room.change(newcomer)
    call.show_room(room)
    if ticket.asker:
        hall.journal.answer(*ticket.asker)


def _name_for(name: str, room: Room, ticket: Ticket) -> str:
    if ticket.purpose == "stand_in":
        return f"Stand-in for {room.owner_of(ticket.seat).name}"[:MAX_NAME_LENGTH]
    if name != ticket.kind:
        return name
    members = room.members.values()
    among_people = not all(member.bot for member in members)
    return names.for_bot(name, [member.name for member in members], among_people=among_people)
