"""Going on call: workers that hold the server's key, and players with bots of their own."""

import logging

from playhall_protocol.errors import Refused
from playhall_protocol.offers import BotOffer
from playhall_protocol.to_client import Bots
from playhall_protocol.to_server import Offer
from playhall_server.connections.peer import Peer
from playhall_server.hall import Hall
from playhall_server.handlers.context import RequestContext
from playhall_server.handlers.passwords import require_secret
from playhall_server.rooms.log import names

log = logging.getLogger(__name__)


def offer(context: RequestContext, request: Offer) -> None:
    hall = context.hall
    if request.key is None:
        offers = [_player_bot_offer(context, request)]
    else:
        require_secret(hall, context.peer, "bot key", request.key, hall.bot_key)
        context.peer.exempt()
        unset = dict.fromkeys(("owner", "owner_name", "offered_as"))
        offers = [offer.model_copy(update=unset) for offer in request.kinds]
    go_on_call(
        hall, context.peer, tuple(_with_unique_kind(hall, context.peer, offer) for offer in offers)
    )


def _player_bot_offer(context: RequestContext, request: Offer) -> BotOffer:
    """Return a player's offer with only the fields that a lobby shows, or raise `Refused`."""
    hall, limits = context.hall, context.hall.limits
    if not hall.allows_player_bots:
        raise Refused("not_allowed", "this server does not take players' own bots on call")
    if len(request.kinds) != 1:
        raise Refused("bad_message", "without a key, kinds must hold exactly one bot")
    (given,) = request.kinds
    trusted = [offer.kind for offer in hall.workers.offers() if not offer.owner]
    if names.looks_like(given.kind, [*hall.built_in_kinds, *trusted]):
        raise Refused("not_allowed", f"{given.kind} is the name of one of this server's own bots")

    workers, address = hall.workers, context.peer.address
    others = [
        one for one in workers.on_call if one is not context.peer and not workers.is_trusted(one)
    ]
    if len(others) >= limits.on_call_bots:
        raise Refused("unavailable", f"the server has its limit of {len(others)} players' bots")
    if address and sum(one.address == address for one in others) >= limits.on_call_bots_per_address:
        raise Refused("rate_limited", "your address has its limit of bots on call")
    if not hall.usage.offers.take(address):  # each one is sent to everybody
        raise Refused("rate_limited", "too many offers from your address; wait a moment")
    shown = given.model_dump(include={"kind", "games", "about", "max_tables"})
    return BotOffer(**shown, owner=context.player.id, owner_name=context.player.name)


def _with_unique_kind(hall: Hall, worker: Peer, offer: BotOffer) -> BotOffer:
    """Number a bot whose name another has taken. Copies of one bot share a name."""
    others = [
        one for peer, own in hall.workers.on_call.items() if peer is not worker for one in own
    ]
    taken = [*hall.built_in_kinds] if offer.fingerprint else []
    for other in others:
        if _identity(other) == _identity(offer):
            return offer.model_copy(update={"kind": other.kind, "offered_as": other.offered_as})
        taken.append(other.kind)
    kind = names.distinct(offer.kind, taken)
    offered_as = None if kind == offer.kind else offer.kind
    return offer.model_copy(update={"kind": kind, "offered_as": offered_as})


def _identity(offer: BotOffer) -> tuple[str, str | None, str | None]:
    return offer.offered_as or offer.kind, offer.fingerprint, offer.owner


def go_on_call(hall: Hall, worker: Peer, offers: tuple[BotOffer, ...]) -> None:
    hall.workers.on_call[worker] = offers
    hall.workers.expected.update(one.kind for one in offers if one.kind in hall.built_in_kinds)
    # A log holds no user's text, and so not the name of a player's bot.
    log.info("worker on call", extra={"kinds": [offer.owner or offer.kind for offer in offers]})
    _publish_offers(hall)


def go_off_call(hall: Hall, worker: Peer) -> None:
    if hall.workers.go_off_call(worker):
        _publish_offers(hall)


def _publish_offers(hall: Hall) -> None:
    message = Bots(bots=hall.workers.offers())
    for peer in hall.presence.peers.values():
        if peer.player and not peer.player.bot and peer not in hall.workers.on_call:
            hall.journal.send(peer, message)
