"""Players' own bots on call as entrants. Each plays as its owner, and is invited to each table."""

import hashlib
import secrets
from collections.abc import Iterable

from playhall_protocol.offers import BotOffer
from playhall_server.club.tournaments.state import Entrant, Tournament
from playhall_server.hall import Hall
from playhall_server.rooms.log.entries import Member
from playhall_server.rooms.room import Room


def digest_of(offer: BotOffer) -> str:
    """Return what tells a bot from its owner's others. A tournament stores no user's text."""
    return hashlib.sha256((offer.offered_as or offer.kind).encode()).hexdigest()[:16]


def offer_for(hall: Hall, entrant: Entrant) -> BotOffer | None:
    """Return the entrant's offer, or None while it is not on call."""
    own = (offer for offer in hall.workers.offers() if offer.owner == entrant.player)
    return next((offer for offer in own if digest_of(offer) == entrant.on_call), None)


def member_for(hall: Hall, entrant: Entrant, name: str) -> Member:
    """Return its member with no connection. While it is offline it has no `kind` to invite."""
    offer = offer_for(hall, entrant)
    return Member(
        player=entrant.player,
        name=name,
        bot=True,
        login=f"{entrant.player}/{secrets.token_hex(8)}",  # none that its owner is using
        seat=None,
        kind=offer.kind if offer else None,
        owned=True,
    )


def tables_taken(hall: Hall, tournaments: Iterable[Tournament], owner: str) -> set[str]:
    """Return the codes of the places that count towards a bot's `max_tables`.

    A tournament keeps one from entry to exit, so that other hosts cannot make the bot miss a game.
    """
    rooms = hall.directory.rooms
    invited_to = {ticket.room for ticket in hall.workers.open_tickets_for(owner)}
    codes = {
        code
        for code, room in rooms.items()
        if (owner in room.members or code in invited_to) and not room.setup.tournament
    }
    for tournament in tournaments:
        entrant = tournament.entrants.get(owner)
        if entrant and entrant.on_call and owner in tournament.contenders():
            codes.add(tournament.code)
    return codes


def follow(hall: Hall, tournament: Tournament, rooms: Iterable[Room]) -> Tournament:
    """Free these bots from ended games, and take back any that has come on call again."""
    entrants = [one for one in tournament.entrants.values() if one.on_call]
    for room in rooms:
        for entrant in entrants:
            member = room.members.get(entrant.player)
            if not (member and member.owned and member.login):
                continue
            if not room.running:
                room.eject(member, "its game is over")
                room.announce()
            elif (offer := offer_for(hall, entrant)) and offer.kind != member.kind:
                room.change(member.changed(kind=offer.kind))
                room.announce()
    for entrant in entrants:
        if entrant.missing and offer_for(hall, entrant):
            tournament = tournament.with_entrant(entrant.replace(missing=False))
    return tournament
