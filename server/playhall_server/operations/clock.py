"""The server's clock, which ignores changes of the date and stands still while the host does."""

import asyncio
import sys
import time
from collections.abc import Callable
from functools import partial

STALL_SECONDS = 1.0  # a longer gap between two readings is not counted
SLEEP_SECONDS = 5.0  # after a longer one, players need time to find their place again

# A monotonic clock that runs on while the machine sleeps, so that a sleep shows as a gap.
if sys.platform == "win32":
    _uptime: Callable[[], float] = time.monotonic
elif sys.platform == "linux":
    _uptime = partial(time.clock_gettime, time.CLOCK_BOOTTIME)
else:
    _uptime = partial(time.clock_gettime, time.CLOCK_MONOTONIC)


class Clock:
    """Call it for the time in seconds, and use that for every duration. Use `date` only for dates.

    The hall reads it ten times a second, so a long gap means that the server was not running.
    It starts at the date, so that the times which an earlier run stored are about right.
    """

    def __init__(
        self,
        uptime: Callable[[], float] = _uptime,
        date: Callable[[], float] = time.time,
        stall_seconds: float = STALL_SECONDS,
    ) -> None:
        self.date = date
        self.stall_seconds = stall_seconds
        self._uptime = uptime
        self._last_reading = uptime()
        self._offset = date() - self._last_reading
        self._slept = 0.0

    def __call__(self) -> float:
        reading = self._uptime()
        gap, self._last_reading = reading - self._last_reading, reading
        if gap > self.stall_seconds:
            self._offset -= gap
            if gap > SLEEP_SECONDS:
                self._slept += gap
        return reading + self._offset

    def take_sleep(self) -> float:
        """Return the seconds that the server has slept since the last call."""
        slept, self._slept = self._slept, 0.0
        return slept


class Timer:
    """Like the event loop's `call_later`, but a stall of the server does not count."""

    __slots__ = ("_callback", "_clock", "_due", "_handle")

    def __init__(self, clock: Clock, seconds: float, callback: Callable[[], None]) -> None:
        self._clock, self._callback, self._due = clock, callback, clock() + seconds
        self._handle = asyncio.get_running_loop().call_later(seconds, self._check)

    def cancel(self) -> None:
        self._handle.cancel()

    def _check(self) -> None:
        if (left := self._due - self._clock()) > 0:
            self._handle = asyncio.get_running_loop().call_later(left, self._check)
        else:
            self._callback()
