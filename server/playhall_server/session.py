"""One connection's frames: decode each, limit their rate, and hand it to its handler."""

import logging
from collections.abc import Awaitable, Callable
from typing import Any

from playhall_protocol import to_server
from playhall_protocol.base import MAX_SEATS
from playhall_protocol.codec import encoding_of, parse_request, request_id, unpack
from playhall_protocol.errors import Refused
from playhall_server.hall import Hall
from playhall_server.handlers import afterwards, bots, hosting, identity, lobby, playing
from playhall_server.handlers.call import Call
from playhall_server.limits import Allowance
from playhall_server.peer import CLOSE_POLICY, Peer
from playhall_server.storage.store import StoreError

log = logging.getLogger(__name__)

_HANDLERS: dict[type[to_server.Request], Callable[[Call, Any], Awaitable[None] | None]] = {
    to_server.ListGames: afterwards.list_games,
    to_server.Analysed: afterwards.analysed,
    to_server.ListRooms: lobby.list_rooms,
    to_server.Create: lobby.create,
    to_server.Join: lobby.join,
    to_server.Leave: lobby.leave,
    to_server.Say: lobby.chat,
    to_server.Ping: lobby.ping,
    to_server.Entropy: playing.entropy,
    to_server.Start: playing.start,
    to_server.MakeMove: playing.move,
    to_server.Offer: bots.offer,
    to_server.AddBot: bots.add_bot,
    to_server.Configure: hosting.configure,
    to_server.Arrange: hosting.arrange,
    to_server.Kick: hosting.kick,
    to_server.MakeHost: hosting.make_host,
    to_server.Pause: hosting.pause,
    to_server.Abort: hosting.abort,
    to_server.StandIn: hosting.stand_in,
    to_server.Reassign: hosting.reassign,
}


class Session:
    def __init__(self, hall: Hall, peer: Peer) -> None:
        self._hall = hall
        self._peer = peer
        rate, burst = hall.limits.messages_per_second, hall.limits.message_burst
        self._messages = Allowance(rate, burst, hall.clock())
        self._warnings = Allowance(rate, burst, hall.clock())  # refusals, before it is cut off

    def end(self) -> None:
        identity.disconnected(self._hall, self._peer)

    async def receive(self, frame: str | bytes) -> None:
        peer, journal = self._peer, self._hall.journal
        if peer.dismissed:
            return
        if peer.player is None:
            peer.encoding = encoding_of(frame)
        answer_to, request = None, None
        try:
            data = unpack(frame)
            answer_to = request_id(data)
            request = parse_request(data)
            # A move is charged for only if it is refused, so bots may play as fast as they can.
            if not isinstance(request, to_server.MakeMove) and not self._within_rate():
                raise self._too_fast()
            if await self._handle(request):
                journal.answer(peer, answer_to)
            if isinstance(request, to_server.MakeMove):
                # A simple bot answers its prompt again at each other seat's move. That is no flood.
                self._messages.give(MAX_SEATS)
        except Refused as refusal:
            uncharged = request is None or isinstance(request, to_server.MakeMove)
            too_fast = uncharged and not self._within_rate()
            journal.answer(peer, answer_to, self._too_fast() if too_fast else refusal)
        except StoreError as error:
            journal.answer(peer, answer_to, Refused("unavailable", f"the server {error}"))
        except Exception:
            log.exception("request failed")
            journal.answer(peer, answer_to, Refused("unavailable", "the server hit a fault"))

    async def _handle(self, request: to_server.Request) -> bool:
        """Carry out a request, and say whether its answer is due now."""
        if isinstance(request, to_server.Hello):
            await identity.hello(self._hall, self._peer, request)
            return True
        if self._peer.player is None:
            raise Refused("not_allowed", "say hello first")
        call = Call(self._hall, self._peer, self._peer.player)
        if reading := _HANDLERS[type(request)](call, request):
            await reading
        return not call.deferred

    def _within_rate(self) -> bool:
        now = self._hall.clock()
        if self._messages.take(now):
            return True
        if not self._warnings.take(now):
            self._hall.metrics.cut_off.labels("messages_per_second").inc()
            self._peer.close(CLOSE_POLICY, "too many messages")
        return False

    def _too_fast(self) -> Refused:
        rate = self._hall.limits.messages_per_second
        return Refused("rate_limited", f"more than {rate} messages a second; slow down")
