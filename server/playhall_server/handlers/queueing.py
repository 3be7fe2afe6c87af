"""Joining and leaving the matchmaking queues."""

from playhall_protocol.errors import Refused
from playhall_protocol.to_server import FillSeek, Seek, Unseek
from playhall_server.club.queues import queue_setup
from playhall_server.handlers.bots import require_bot_capacity
from playhall_server.handlers.context import RequestContext
from playhall_server.storage import writes

CLOCK_SKEW_SECONDS = 0.5  # a client's countdown may end a little before ours


async def seek(context: RequestContext, request: Seek) -> None:
    hall, queues = context.hall, context.club.queues
    player, login = context.player.id, context.peer.login
    queue_setup(request.game, request.seats)
    rating = (await hall.store.ratings(request.game, [player]))[player]
    context.club.require_hosted()
    context.require_no_room()
    if login not in queues.seeks and len(queues.seeks) >= hall.limits.seeks:
        raise Refused("unavailable", f"the server has its limit of {hall.limits.seeks} waiting")
    others = (hall.presence.peers.get(one) for one in queues.seeks if one != login)
    address, limit = context.peer.address, hall.limits.seeks_per_address
    if address and sum(peer.address == address for peer in others if peer) >= limit:
        raise Refused("rate_limited", f"your address has its limit of {limit} waiting")
    queues.add(writes.Seek(login, player, request.game, request.seats, rating, hall.clock()))


def unseek(context: RequestContext, request: Unseek) -> None:
    context.club.queues.drop(context.peer.login)


async def fill_seek(context: RequestContext, request: FillSeek) -> None:
    queues = context.club.queues
    code = await context.hall.directory.free_code()
    context.require_no_room()
    own = queues.seeks.get(context.peer.login)
    if own is None or context.hall.presence.peers.get(own.login) is not context.peer:
        raise Refused("not_allowed", "you are not waiting for a table")
    seconds = queues.seconds_until_fill(own)
    if seconds is None:
        raise Refused("no_such_bot", "no bot that is on offer can play at that table")
    if seconds > CLOCK_SKEW_SECONDS:
        raise Refused("not_allowed", f"give others {seconds:.0f} s more to turn up")
    if context.hall.is_full:
        raise Refused("unavailable", "the server has its limit of rooms open")
    require_bot_capacity(context.hall, context.peer.address)
    waiting = queues.waiting().get((own.game, own.seats), [])
    others = [one for one in waiting if one.player != own.player]
    queues.seat(code, [own, *others][: own.seats], context.peer.address)
