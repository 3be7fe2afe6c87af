"""Serving one WebSocket."""

import asyncio
from collections.abc import Callable

from websockets.asyncio.server import ServerConnection

from playhall_protocol.codec import Encoding
from playhall_server.edge.connection import GameConnection
from playhall_server.edge.keepalive import Keepalive
from playhall_server.hall import Hall
from playhall_server.peer import CLOSE_POLICY, Peer
from playhall_server.session import Session

CLOSE_SECONDS = 2


class SocketPeer(Peer):
    def __init__(self, socket: GameConnection, address: str | None, hall: Hall) -> None:
        super().__init__(address)
        self._socket = socket
        self._hall = hall
        self._most_unsent = hall.limits.backlog_bytes
        self._closing: asyncio.Task[None] | None = None
        if address:
            hall.usage.connections[address] += 1

    def exempt(self) -> None:
        if self.address:
            self._hall.usage.connections[self.address] -= 1
        super().exempt()

    def write(self, frame: bytes, encoding: Encoding) -> None:
        if self.keeps_up():
            self._socket.write_message(frame, text=encoding == "json")

    def keeps_up(self) -> bool:
        """Writes never wait, so that a slow reader cannot stall its room. This bounds them."""
        transport = self._socket.transport
        if transport.is_closing():
            return False
        if transport.get_write_buffer_size() <= self._most_unsent:
            return True
        self.drop("backlog_bytes")
        return False

    def drop(self, limit: str) -> None:
        """For one that no close frame would reach. When it resumes, it gets the whole state."""
        self._hall.metrics.cut_off.labels(limit).inc()
        self._socket.transport.abort()

    def close(self, code: int, reason: str) -> None:
        self.dismissed = True
        if self._closing is None:
            self._closing = asyncio.create_task(self._close(code, reason))

    async def _close(self, code: int, reason: str) -> None:
        try:
            async with asyncio.timeout(CLOSE_SECONDS):
                await self._socket.close(code, reason)
        except TimeoutError:
            self._socket.transport.abort()

    def close_if_nameless(self) -> None:
        if self.player is None:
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
    timer = asyncio.get_running_loop().call_later(hall.limits.hello_seconds, peer.close_if_nameless)
    keepalive = Keepalive(socket, hall.limits.silence_seconds, lambda: peer.drop("silence_seconds"))
    # The gate checks this too, but a burst of handshakes can pass it together.
    if address and hall.usage.connections[address] > hall.limits.connections_per_address:
        peer.close(CLOSE_POLICY, "your address has too many connections open")

    def on_chatter() -> None:
        """Pings and fragments count as messages, and the pongs that pings cause as backlog."""
        if peer.keeps_up():
            session.within_rate()

    try:
        socket.listen(session.receive, on_chatter)
        await socket.finished()
    finally:
        timer.cancel()
        keepalive.stop()
        session.end()
        peer.exempt()
        hall.metrics.connections.dec()
