"""Detecting a client that has vanished without closing its connection."""

from collections.abc import Callable

from playhall_server.edge.websocket import WebSocket


class Keepalive:
    """Pings after half of `seconds` in silence, and calls `give_up` after the other half."""

    __slots__ = ("_give_up", "_half", "_socket", "_timer")

    def __init__(self, socket: WebSocket, seconds: float, give_up: Callable[[], None]) -> None:
        self._socket = socket
        self._half = seconds / 2
        self._give_up = give_up
        self._timer = socket.loop.call_later(self._half, self._check, socket.heard_at)

    def stop(self) -> None:
        self._timer.cancel()

    def _check(self, heard_before: float, pinged: bool = False) -> None:
        loop, heard_at = self._socket.loop, self._socket.heard_at
        if heard_at != heard_before:
            self._timer = loop.call_at(heard_at + self._half, self._check, heard_at)
        elif not pinged:
            self._socket.write_ping()
            self._timer = loop.call_later(self._half, self._check, heard_at, True)
        else:
            self._give_up()
