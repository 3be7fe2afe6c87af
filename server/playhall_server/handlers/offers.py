"""Offers of bots, from workers that hold the server's key and from players."""

from playhall_protocol.errors import Refused
from playhall_protocol.offers import BotOffer
from playhall_protocol.to_server import Offer
from playhall_server.connections.peer import Peer
from playhall_server.hall import Hall
from playhall_server.handlers.context import RequestContext
from playhall_server.handlers.passwords import require_secret
from playhall_server.rooms.log import names


def offer(context: RequestContext, request: Offer) -> None:
    hall, worker = context.hall, context.peer
    if request.key is None:
        offers = [_player_bot_offer(context, request)]
    else:
        require_secret(hall, worker, "bot key", request.key, hall.bot_key)
        worker.exempt()
        unset = dict.fromkeys(("owner", "owner_name", "offered_as"))
        offers = [offer.model_copy(update=unset) for offer in request.kinds]
    hall.workers.add(worker, tuple(_with_unique_kind(hall, worker, offer) for offer in offers))


def _player_bot_offer(context: RequestContext, request: Offer) -> BotOffer:
    """Return a player's offer with only the fields that a lobby shows, or raise `Refused`."""
    hall, limits = context.hall, context.hall.limits
    if not hall.allows_player_bots:
        raise Refused("not_allowed", "this server does not take players' own bots on call")
    if len(request.kinds) != 1:
        raise Refused("bad_message", "without a key, kinds must hold exactly one bot")
    (given,) = request.kinds
    trusted = [offer.kind for offer in hall.workers.offers() if not offer.owner]
    if names.looks_like(given.kind, [*hall.workers.built_in_kinds, *trusted]):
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
    shown = given.model_dump(include={"kind", "games", "about", "tables", "needs", "max_tables"})
    return BotOffer(**shown, owner=context.player.id, owner_name=context.player.name)


def _with_unique_kind(hall: Hall, worker: Peer, offer: BotOffer) -> BotOffer:
    """Number a bot whose name another has taken. Copies of one bot share a name."""
    others = [
        one for peer, own in hall.workers.on_call.items() if peer is not worker for one in own
    ]
    taken = [*hall.workers.built_in_kinds] if offer.fingerprint else []
    for other in others:
        if _identity(other) == _identity(offer):
            return offer.model_copy(update={"kind": other.kind, "offered_as": other.offered_as})
        taken.append(other.kind)
    kind = names.distinct(offer.kind, taken)
    offered_as = None if kind == offer.kind else offer.kind
    return offer.model_copy(update={"kind": kind, "offered_as": offered_as})


def _identity(offer: BotOffer) -> tuple[str, str | None, str | None]:
    return offer.offered_as or offer.kind, offer.fingerprint, offer.owner
