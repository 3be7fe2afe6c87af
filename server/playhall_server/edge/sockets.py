"""Joining a WebSocket to its session, and holding it to the limits on time and address."""

from collections.abc import Awaitable, Callable

from playhall_protocol.codec import Encoding
from playhall_server.connections.peer import CLOSE_POLICY, Peer
from playhall_server.edge.keepalive import Keepalive
from playhall_server.edge.websocket import WebSocket
from playhall_server.hall import Hall
from playhall_server.handlers.session import Session
from playhall_server.operations.clock import Timer


class SocketPeer(Peer):
    def __init__(self, socket: WebSocket, address: str | None, hall: Hall) -> None:
        super().__init__(address)
        self._socket = socket
        self._hall = hall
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
        self._socket.abort()

    def close(self, code: int, reason: str) -> None:
        self.closing = True
        self._socket.loop.call_soon(self._socket.close, code, reason)

    def close_if_no_hello(self) -> None:
        if self.player is None and not self.is_screen:
            self._hall.metrics.cut_off.labels("hello_seconds").inc()
            self.close(CLOSE_POLICY, f"no hello within {self._hall.limits.hello_seconds} s")


class _SessionListener:
    __slots__ = ("_hall", "_hello_timer", "_keepalive", "_peer", "_session")

    def __init__(self, socket: WebSocket, peer: SocketPeer, session: Session, hall: Hall) -> None:
        self._peer, self._session, self._hall = peer, session, hall
        limits = hall.limits
        self._hello_timer = Timer(hall.clock, limits.hello_seconds, peer.close_if_no_hello)
        self._keepalive = Keepalive(
            socket, hall.clock, limits.silence_seconds, lambda: peer.drop("silence_seconds")
        )
        hall.metrics.connections.inc()

    def on_message(self, message: str | bytes) -> Awaitable[None] | None:
        return self._session.receive(message)

    def on_other_frame(self) -> None:
        self._session.within_rate()  # pings and fragments count towards the rate of messages

    def on_backlog(self) -> None:
        self._peer.drop("backlog_bytes")

    def on_closed(self) -> None:
        self._hello_timer.cancel()
        self._keepalive.stop()
        self._session.end()
        self._peer.exempt()
        self._hall.metrics.connections.dec()


def serve_socket(
    hall: Hall, new_session: Callable[[Peer], Session], socket: WebSocket, address: str | None
) -> None:
    """Accept a handshake and start its session. No limit by address applies without `address`."""
    if socket.accept(hall.limits.backlog_bytes):
        peer = SocketPeer(socket, address, hall)
        socket.listen(_SessionListener(socket, peer, new_session(peer), hall))
