"""Detecting a client that has vanished without closing its connection."""

import asyncio
from collections.abc import Callable
from functools import partial

from playhall_server.edge.websocket import WebSocket
from playhall_server.operations.clock import Clock, Timer


class Keepalive:
    """Pings after half of `seconds` in silence, and calls `give_up` after the other half."""

    __slots__ = ("_clock", "_give_up", "_half", "_socket", "_timer")

    def __init__(
        self, socket: WebSocket, clock: Clock, seconds: float, give_up: Callable[[], None]
    ) -> None:
        self._socket = socket
        self._clock = clock
        self._half = seconds / 2
        self._give_up = give_up
        self._timer: asyncio.TimerHandle | Timer
        self._timer = socket.loop.call_later(self._half, self._check, socket.heard_at)

    def stop(self) -> None:
        self._timer.cancel()

    def _check(self, heard_before: float, pinged: bool = False) -> None:
        loop, heard_at = self._socket.loop, self._socket.heard_at
        if heard_at != heard_before:
            self._timer = loop.call_at(heard_at + self._half, self._check, heard_at)
        elif not pinged:
            self._socket.write_ping()
            # A stall of the server must not count as the client's silence.
            self._timer = Timer(self._clock, self._half, partial(self._check, heard_at, True))
        else:
            self._give_up()
