"""What the passing of time does: clocks, stand-ins, lost bots, absent hosts and idle rooms."""

import asyncio
import logging

from playhall_server import flow
from playhall_server.hall import Hall
from playhall_server.rooms.entries import Member
from playhall_server.rooms.match import Match
from playhall_server.rooms.room import Room
from playhall_server.workers import TICKET_SECONDS, Purpose

log = logging.getLogger(__name__)

TICK = 0.1
# No clock is shorter than this, so a prompt opened between two visits cannot be missed.
VISIT_EVERY = 1.0
# A room that has everyone present and no clock waits on nothing. Any change brings a visit anyway.
QUIET_VISIT_EVERY = 60.0
# A worker's bot gets this long to reconnect by itself before another is asked for.
BOT_GRACE = 1.0
FORGET_EVERY = 60.0


async def run(hall: Hall) -> None:
    while True:
        for _ in range(int(FORGET_EVERY / TICK)):
            await asyncio.sleep(TICK)
            tick(hall)
        hall.usage.forget_rested()


def tick(hall: Hall) -> None:
    now = hall.clock()
    for code in hall.unannounced & hall.rooms.keys():
        hall.announce_presence(hall.rooms[code])
    hall.unannounced.clear()
    for room in [room for room in hall.rooms.values() if room.due <= now]:
        room.due = now + VISIT_EVERY
        try:
            _visit(hall, room, now)
        except Exception:  # one room's fault must not stop every clock
            log.exception("upkeep failed", extra={"room": room.code})


def _visit(hall: Hall, room: Room, now: float) -> None:
    room.absent_since = {
        member.player: room.absent_since.get(member.player, now)
        for member in room.members.values()
        if not hall.connected(member)
    }
    tickets = hall.workers.tickets(room.code)
    for ticket in tickets:
        if ticket.expires <= now:
            hall.cancel(ticket, f"its worker did not answer in {TICKET_SECONDS} s")

    if any(hall.connected(guest) for guest in room.guests()):
        room.deserted_at = None
        if not room.absent_since and not tickets:
            room.due = now + (room.setup.clock or QUIET_VISIT_EVERY)
    elif room.deserted_at is None:
        room.deserted_at = now
    elif now - room.deserted_at >= hall.limits.idle_room_seconds:
        _close_idle(hall, room)
        return

    if room.absent_since:
        _replace_absent_host(hall, room, now)
        _call_for_bots(hall, room, now)
    if room.match is not None and room.status == "playing":
        _enforce_clocks(hall, room, room.match, now)


def _close_idle(hall: Hall, room: Room) -> None:
    if room.running:
        flow.abort(hall, room)  # so that its record is kept
    if room.code in hall.rooms:
        hall.close(room, "the room was idle for too long")


def _replace_absent_host(hall: Hall, room: Room, now: float) -> None:
    if now - room.absent_since.get(room.host or "", now) < hall.limits.host_absent_seconds:
        return
    people = [guest for guest in room.guests() if not guest.bot and hall.connected(guest)]
    if people:
        flow.hand_over(hall, room, people[0])
        hall.announce(room)


def _call_for_bots(hall: Hall, room: Room, now: float) -> None:
    """Ask again for bots whose worker died, and for stand-ins where they are wanted."""
    absent = [owner for owner in room.owners() if owner and not hall.connected(owner)]
    wanting = [owner for owner in absent if owner.away or owner.kind]
    if not wanting:
        return
    suited = hall.workers.suited_to(room.setup)
    asked = {(ticket.seat, ticket.purpose) for ticket in hall.workers.tickets(room.code)}

    def ask(seat: int | None, kind: str, purpose: Purpose) -> None:
        if seat is not None and (seat, purpose) not in asked:
            hall.invite(room, seat, kind, purpose)

    def lost(member: Member) -> bool:
        return now - room.absent_since.get(member.player, now) >= BOT_GRACE

    for owner in wanting:
        stand_in = room.stand_in_at(owner.seat)
        if owner.link and owner.kind and owner.kind in suited:
            if lost(owner):
                ask(owner.seat, owner.kind, "return")
        elif owner.away and suited and (stand_in is None or lost(stand_in)):
            ask(owner.seat, suited[-1], "stand_in")


def _enforce_clocks(hall: Hall, room: Room, match: Match, now: float) -> None:
    owners = room.owners()
    for seat, prompt in list(match.prompts.items()):
        owner = owners[seat]
        assert owner is not None
        patience = _patience(hall, room, owner)
        if patience is None:
            continue
        if now < prompt.since + patience:
            room.due = min(room.due, prompt.since + patience)
        elif owner.away or hall.connected(owner) or not hall.workers.suited_to(room.setup):
            engine = match.engine
            move = engine.mild_move(seat) or hall.rng.choice(engine.moves(seat))
            flow.play(hall, room, seat, move, assisted=True)
        else:
            flow.give_to_stand_in(hall, room, owner)
            hall.announce(room)
    if any(owner and owner.away for owner in owners):
        room.due = 0  # a seat with nobody to play it must not keep the others waiting


def _patience(hall: Hall, room: Room, owner: Member) -> float | None:
    """How long a seat may take before the server moves for it."""
    clock = room.setup.clock
    if not owner.away:
        return clock
    stand_in = room.stand_in_at(owner.seat)
    if not (stand_in and hall.connected(stand_in)) and not hall.workers.suited_to(room.setup):
        return 0
    return min(clock or TICKET_SECONDS, TICKET_SECONDS)
