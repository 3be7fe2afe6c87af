"""Sharing a worker's one core between rooms, so that busy tables cannot starve a quiet one."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Callable
from enum import IntEnum

HALF_LIFE_SECONDS = 30.0  # of a room's use
LONGEST_TURN_SECONDS = 3.0  # then the next begins anyway, so that one stuck bot stops no others
_FORGOTTEN_SECONDS = 1e-4


class Urgency(IntEnum):
    AWAITED = 0  # someone besides the workers' bots is connected to the room
    ANALYSIS = 1
    ABANDONED = 2


class FairQueue:
    """Gives out one turn at a time: by urgency, and then to the room that has used least lately."""

    def __init__(self) -> None:
        self._waiting: dict[asyncio.Event, tuple[str, Callable[[], Urgency]]] = {}
        self._current: asyncio.Event | None = None
        self._used: dict[str, float] = {}  # seconds, by room
        self._aged_at = time.monotonic()

    @contextlib.asynccontextmanager
    async def turn(self, room: str, urgency: Callable[[], Urgency]) -> AsyncIterator[None]:
        """Wait for a turn. `urgency` is called at each choice, since people come and go."""
        called = asyncio.Event()
        self._waiting[called] = room, urgency
        self._call_next()
        try:
            await called.wait()
            began, loop = time.monotonic(), asyncio.get_running_loop()
            overdue = loop.call_later(LONGEST_TURN_SECONDS, self._give_way, called)
            try:
                yield
            finally:
                overdue.cancel()
                self._charge(room, time.monotonic() - began)
        finally:
            self._waiting.pop(called, None)
            self._give_way(called)

    def _give_way(self, called: asyncio.Event) -> None:
        if self._current is called:
            self._current = None
            self._call_next()

    def _call_next(self) -> None:
        def claim(called: asyncio.Event) -> tuple[Urgency, float]:
            room, urgency = self._waiting[called]
            return urgency(), self._used.get(room, 0)

        if self._current is None and self._waiting:
            self._current = min(self._waiting, key=claim)
            del self._waiting[self._current]
            self._current.set()

    def _charge(self, room: str, seconds: float) -> None:
        if (age := time.monotonic() - self._aged_at) > 1:
            self._aged_at += age
            kept = 0.5 ** (age / HALF_LIFE_SECONDS)
            self._used = {
                one: used * kept for one, used in self._used.items() if used > _FORGOTTEN_SECONDS
            }
        self._used[room] = self._used.get(room, 0) + seconds
