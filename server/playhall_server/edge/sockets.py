"""Serving one WebSocket."""

import asyncio
from collections.abc import Callable

from websockets.asyncio.server import ServerConnection

from playhall_protocol.codec import Encoding
from playhall_server.connections.peer import CLOSE_POLICY, Peer
from playhall_server.edge.keepalive import Keepalive
from playhall_server.edge.websockets_adapter import GameConnection
from playhall_server.hall import Hall
from playhall_server.handlers.session import Session

CLOSE_SECONDS = 2


class SocketPeer(Peer):
    def __init__(self, socket: GameConnection, address: str | None, hall: Hall) -> None:
        super().__init__(address)
        self._socket = socket
        self._hall = hall
        self._close_task: asyncio.Task[None] | None = None
        if address:
            hall.usage.connections[address] += 1

    def exempt(self) -> None:
        if self.address:
            self._hall.usage.connections[self.address] -= 1
        super().exempt()

    def write(self, frame: bytes, encoding: Encoding) -> None:
        self._socket.write_message(frame, encoding)

    def drop(self, limit: str) -> None:
        """Abort a connection that no close frame would reach, and count it against `limit`."""
        self._hall.metrics.cut_off.labels(limit).inc()
        self._socket.transport.abort()

    def close(self, code: int, reason: str) -> None:
        self.closing = True
        if self._close_task is None:
            self._close_task = asyncio.create_task(self._close(code, reason))

    async def _close(self, code: int, reason: str) -> None:
        try:
            async with asyncio.timeout(CLOSE_SECONDS):
                await self._socket.close(code, reason)
        except TimeoutError:
            self._socket.transport.abort()

    def close_if_no_hello(self) -> None:
        if self.player is None and not self.is_screen:
            self._hall.metrics.cut_off.labels("hello_seconds").inc()
            self.close(CLOSE_POLICY, f"no hello within {self._hall.limits.hello_seconds} s")


async def serve_socket(
    hall: Hall,
    new_session: Callable[[Peer], Session],
    socket: ServerConnection,
    address: str | None,
) -> None:
    assert isinstance(socket, GameConnection)
    peer = SocketPeer(socket, address, hall)
    session = new_session(peer)
    hall.metrics.connections.inc()
    timer = asyncio.get_running_loop().call_later(hall.limits.hello_seconds, peer.close_if_no_hello)
    keepalive = Keepalive(socket, hall.limits.silence_seconds, lambda: peer.drop("silence_seconds"))
    # The admission check does this too, but a burst of handshakes can pass it together.
    if address and hall.usage.connections[address] > hall.limits.connections_per_address:
        peer.close(CLOSE_POLICY, "your address has too many connections open")

    try:
        # Pings and fragments count towards the rate of messages.
        socket.listen(session.receive, session.within_rate, lambda: peer.drop("backlog_bytes"))
        await socket.finished()
    finally:
        timer.cancel()
        keepalive.stop()
        session.end()
        peer.exempt()
        hall.metrics.connections.dec()
