"""A connection's session: it decodes frames, limits their rate, and calls their handlers."""

import logging
from collections.abc import Awaitable, Callable
from typing import Any

from playhall_protocol import to_server
from playhall_protocol.base import MAX_SEATS
from playhall_protocol.codec import encoding_of, parse_request, request_id, unpack
from playhall_protocol.errors import Refused
from playhall_server.club.club import Club
from playhall_server.connections.peer import CLOSE_POLICY, Peer
from playhall_server.handlers import (
    account,
    admin,
    bots,
    finished_games,
    host_controls,
    identity,
    lobby,
    moderation,
    offers,
    playing,
    queueing,
    renaming,
    screens,
    talk,
    tournaments,
)
from playhall_server.handlers.context import RequestContext
from playhall_server.operations.limits import TokenBucket
from playhall_server.storage.store import StoreError

log = logging.getLogger(__name__)

_HANDLERS: dict[
    type[to_server.Request], Callable[[RequestContext, Any], Awaitable[None] | None]
] = {
    to_server.ListGames: finished_games.list_games,
    to_server.Analysed: finished_games.analysed,
    to_server.ListRooms: lobby.list_rooms,
    to_server.Create: lobby.create,
    to_server.Join: lobby.join,
    to_server.AskForSeat: lobby.ask_for_seat,
    to_server.Leave: lobby.leave,
    to_server.Say: talk.chat,
    to_server.Retract: talk.retract,
    to_server.Rename: renaming.rename,
    to_server.Ping: lobby.ping,
    to_server.Entropy: playing.entropy,
    to_server.Start: playing.start,
    to_server.Ready: playing.ready,
    to_server.GoOn: host_controls.go_on,
    to_server.MakeMove: playing.move,
    to_server.Offer: offers.offer,
    to_server.AddBot: bots.add_bot,
    to_server.Configure: host_controls.configure,
    to_server.Arrange: host_controls.arrange,
    to_server.Kick: moderation.kick,
    to_server.Lock: moderation.lock,
    to_server.Mute: moderation.mute,
    to_server.MakeHost: host_controls.make_host,
    to_server.Pause: host_controls.pause,
    to_server.Abort: host_controls.abort,
    to_server.StandIn: host_controls.stand_in,
    to_server.Reassign: host_controls.reassign,
    to_server.Seek: queueing.seek,
    to_server.Unseek: queueing.unseek,
    to_server.FillSeek: queueing.fill_seek,
    to_server.CreateTournament: tournaments.create,
    to_server.JoinTournament: tournaments.join,
    to_server.LeaveTournament: tournaments.leave,
    to_server.StartTournament: tournaments.start,
    to_server.CancelTournament: tournaments.cancel,
    to_server.AddTournamentBot: tournaments.add_bot,
    to_server.RemoveEntrant: tournaments.remove_entrant,
    to_server.Revoke: account.revoke,
    to_server.EraseMe: account.erase_me,
    to_server.DownloadGames: account.download_games,
}


class Session:
    def __init__(self, club: Club, peer: Peer) -> None:
        self._club = club
        self._hall = hall = club.hall
        self._peer = peer
        rate, burst = hall.limits.messages_per_second, hall.limits.message_burst
        self._messages = TokenBucket(rate, burst, hall.clock())
        self._refusals = TokenBucket(rate, burst, hall.clock())  # refusals, before it is cut off

    def end(self) -> None:
        screens.stop_showing(self._hall, self._peer)
        identity.disconnected(self._hall, self._peer)

    def receive(self, frame: str | bytes) -> Awaitable[None] | None:
        """Handle a frame. Return an awaitable if its request cannot be finished at once."""
        peer = self._peer
        if peer.closing:
            return None
        if peer.player is None:
            peer.encoding = encoding_of(frame)
        answer_to, charged = None, False
        try:
            data = unpack(frame)
            answer_to = request_id(data)
            request = parse_request(data)
            # A move is charged for only if it is refused, so bots may play as fast as they can.
            charged = type(request) is not to_server.MakeMove
            if charged and not self.within_rate():
                raise self._too_fast()
            pending = self._handle(request)
        except Exception as error:
            too_fast = not charged and not self.within_rate()
            self._refuse(answer_to, self._too_fast() if too_fast else error)
            return None
        if not charged:
            # A simple bot answers its prompt again at each other seat's move. That is no flood.
            self._messages.add(MAX_SEATS)
        return None if pending is None else self._refuse_on_error(pending, answer_to)

    def _handle(self, request: to_server.Request) -> Awaitable[None] | None:
        """Carry out a request and answer it."""
        hall, peer = self._hall, self._peer
        handler = _HANDLERS.get(type(request))
        if handler is None or peer.player is None:
            return self._answer_when_done(self._handle_without_player(request), request.id)
        context = RequestContext(hall, self._club, peer, peer.player)
        if pending := handler(context, request):
            return self._answer_when_done(pending, request.id)
        if not context.deferred:
            hall.journal.answer(peer, request.id)
        return None

    async def _handle_without_player(self, request: to_server.Request) -> None:
        club, peer = self._club, self._peer
        match request:
            case to_server.Show():
                await screens.show(club, peer, request)
            case to_server.ShowNew():
                await screens.show_new(club, peer, request)
            case _ if peer.is_screen:
                if type(request) is not to_server.Ping:
                    raise Refused("not_allowed", "a screen only shows a room")
            case to_server.Hello():
                await identity.hello(club, peer, request)
            case to_server.Admin():
                await admin.admin(club, peer, request)
            case _:
                raise Refused("not_allowed", "say hello first")

    async def _answer_when_done(self, work: Awaitable[None], answer_to: int | None) -> None:
        await work
        self._hall.journal.answer(self._peer, answer_to)

    async def _refuse_on_error(self, work: Awaitable[None], answer_to: int | None) -> None:
        try:
            await work
        except Exception as error:
            self._refuse(answer_to, error)

    def _refuse(self, answer_to: int | None, error: Exception) -> None:
        if isinstance(error, StoreError):
            error = Refused("unavailable", f"the server {error}")
        if not isinstance(error, Refused):
            log.error("request failed", exc_info=error)
            error = Refused("unavailable", "the server hit a fault")
        self._hall.journal.answer(self._peer, answer_to, error)

    def within_rate(self) -> bool:
        """Charge for one message, and return whether it is allowed. Cut off a persistent flood."""
        now = self._hall.clock()
        if self._messages.take(now):
            return True
        if not self._refusals.take(now) and not self._peer.closing:
            self._hall.metrics.cut_off.labels("messages_per_second").inc()
            self._peer.close(CLOSE_POLICY, "too many messages")
        return False

    async def receive_and_wait(self, frame: str | bytes) -> None:
        """Handle a frame, and wait until its request is finished."""
        if pending := self.receive(frame):
            await pending

    def _too_fast(self) -> Refused:
        rate = self._hall.limits.messages_per_second
        return Refused("rate_limited", f"more than {rate} messages a second; slow down")
