"""The bot workers on call, and the tickets with which they seat their bots."""

import hmac
import logging
import secrets
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Literal

from playhall_protocol.errors import Refused, quoted
from playhall_protocol.offers import BotOffer
from playhall_protocol.to_client import Bots, Invite
from playhall_server.connections.journal import Journal
from playhall_server.connections.peer import CLOSE_POLICY, Peer
from playhall_server.connections.presence import Presence
from playhall_server.rooms.log.entries import RoomSetup

log = logging.getLogger(__name__)

TICKET_SECONDS = 10

# A new bot for a free seat, the same bot again after its worker died, or a stand-in.
Purpose = Literal["seat", "return", "stand_in"]


@dataclass(eq=False)
class Ticket:
    """A one-time pass with which a worker's bot takes a seat."""

    room: str
    seat: int
    kind: str
    purpose: Purpose
    worker: Peer
    expires: float
    owner: str | None  # the only player who may use it, if the bot is a player's own
    asker: tuple[Peer, int | None] | None = None  # the add_bot request that waits for it
    # A used ticket is kept until it expires, so a bot that keeps failing is not invited in a loop.
    used: bool = False
    code: str = field(default_factory=lambda: secrets.token_urlsafe(24))

    def accepts(self, code: str) -> bool:
        """Return whether this ticket is unused and has that code, compared in constant time."""
        return hmac.compare_digest(self.code.encode(), code.encode()) and not self.used


class Workers:
    def __init__(self, journal: Journal, presence: Presence, clock: Callable[[], float]) -> None:
        self._journal = journal
        self._presence = presence
        self._clock = clock
        self.on_call: dict[Peer, tuple[BotOffer, ...]] = {}
        self.built_in_kinds: Collection[str] = ()  # no other bot may take one of these names
        self.expected: set[str] = set()  # built-in kinds, whose workers are replaced if they fail
        self._tickets: dict[str, list[Ticket]] = {}  # by room

    def add(self, worker: Peer, offers: tuple[BotOffer, ...]) -> None:
        """Put a worker on call, or replace its offers."""
        self.on_call[worker] = offers
        self.expected.update(one.kind for one in offers if one.kind in self.built_in_kinds)
        # A log holds no user's text, and so not the name of a player's bot.
        log.info("worker on call", extra={"kinds": [offer.owner or offer.kind for offer in offers]})
        self._publish_offers()

    def remove(self, worker: Peer) -> None:
        """Take a worker off call, if it is on call, and cancel its tickets."""
        if self.on_call.pop(worker, None) is None:
            return
        for ticket in self.all_tickets():
            if ticket.worker is worker:
                self._cancel(ticket, "its worker has gone")
        self._publish_offers()

    def _publish_offers(self) -> None:
        message = Bots(bots=self.offers())
        for peer in self._presence.peers.values():
            if peer.player and not peer.player.bot and peer not in self.on_call:
                self._journal.send(peer, message)

    def offers(self) -> list[BotOffer]:
        by_kind = {offer.kind: offer for offers in self.on_call.values() for offer in offers}
        return sorted(by_kind.values(), key=lambda offer: (offer.strength, offer.kind))

    def offer_of(self, kind: str) -> BotOffer | None:
        return next((offer for offer in self.offers() if offer.kind == kind), None)

    def is_trusted(self, worker: Peer) -> bool:
        """Return whether a worker is on call with the server's key, rather than as a player."""
        return worker in self.on_call and not any(offer.owner for offer in self.on_call[worker])

    def objection(self, kind: str, setup: RoomSetup) -> str | None:
        """Return why a kind that is on offer cannot play at a table, or None if it can."""
        offer = self.offer_of(kind)
        return offer.objection(setup.game, setup.seats, setup.rules) if offer else None

    def kinds_for(self, setup: RoomSetup, *, owned: bool = False) -> list[str]:
        """Return the kinds that can play at a table, strongest last. `owned` adds players' own."""
        return [
            offer.kind
            for offer in self.offers()
            if (owned or not offer.owner)
            and not offer.objection(setup.game, setup.seats, setup.rules)
        ]

    def require_kind(self, kind: str, setup: RoomSetup) -> None:
        if kind in self.expected and not self.offer_of(kind):
            raise Refused("unavailable", f"{kind}'s worker is starting; try again in a few seconds")
        suited = self.kinds_for(setup, owned=True)
        if kind not in suited:
            reason = self.objection(kind, setup) or f"no bot called {quoted(kind)} is on offer"
            raise Refused("no_such_bot", f"{reason}; for this table: {', '.join(suited) or 'none'}")

    def pick_worker(self, kind: str) -> Peer:
        """Pick a worker, round robin. This node's own come first, since they need no relay."""
        able = (
            worker
            for worker, offers in self.on_call.items()
            if any(offer.kind == kind for offer in offers)
        )
        worker = min(able, key=lambda worker: worker.remote)
        self.on_call[worker] = self.on_call.pop(worker)
        return worker

    def invite(self, room: str, seat: int, kind: str, purpose: Purpose) -> Ticket:
        worker = self.pick_worker(kind)
        offer = next(offer for offer in self.on_call[worker] if offer.kind == kind)
        expires = self._clock() + TICKET_SECONDS
        ticket = Ticket(room, seat, kind, purpose, worker, expires, offer.owner)
        self._tickets.setdefault(room, []).append(ticket)
        invite = Invite(room=room, kind=offer.offered_as or kind, ticket=ticket.code)
        self._journal.send(worker, invite)
        return ticket

    def tickets(self, room: str) -> list[Ticket]:
        return list(self._tickets.get(room, ()))

    def reserved_seats(self, room: str) -> set[int]:
        waiting = (ticket for ticket in self.tickets(room) if not ticket.used)
        return {ticket.seat for ticket in waiting if ticket.purpose == "seat"}

    def cancel_tickets(self, room: str, reason: str, seat: int | None = None) -> None:
        for ticket in self.tickets(room):
            if seat in (None, ticket.seat):
                self._cancel(ticket, reason)

    def expire_tickets(self) -> None:
        for ticket in self.all_tickets():
            if ticket.expires <= self._clock():
                self._cancel(ticket, f"its worker did not answer in {TICKET_SECONDS} s")
                if ticket.owner and not ticket.used:  # it drops off the list until it reconnects
                    ticket.worker.close(CLOSE_POLICY, "an invitation went unanswered")

    def open_tickets_for(self, owner: str) -> list[Ticket]:
        return [one for one in self.all_tickets() if one.owner == owner and not one.used]

    def all_tickets(self) -> list[Ticket]:
        return [ticket for tickets in self._tickets.values() for ticket in tickets]

    def _cancel(self, ticket: Ticket, reason: str) -> None:
        self._tickets[ticket.room].remove(ticket)
        if not self._tickets[ticket.room]:
            del self._tickets[ticket.room]
        if ticket.asker and not ticket.used:
            refusal = Refused("unavailable", f"{ticket.kind} could not be seated: {reason}")
            self._journal.answer(*ticket.asker, refusal)
