"""Group commit: on a busy server, requests are taken in bursts that share one flush."""

import asyncio
import time
from collections.abc import Iterable

from playhall_server.storage.writes import Append, AppendMove, Write

GATHER_SECONDS = 0.015  # the least time from one commit's start to the next, while busy
BUSY_ROOMS = 50  # with fewer changing in a window, little would arrive during a wait
WINDOW_SECONDS = 0.25


class Gathering:
    def __init__(self) -> None:
        self._rooms: set[str] = set()  # changed in this window
        self._window_ends = 0.0
        self._busy = False
        self._next_commit = 0.0

    async def wait(self) -> None:
        """Let more requests join the next commit, if the server is busy enough for that to pay."""
        rest = self._next_commit - time.monotonic()
        if self._busy and rest > 0:
            # The whole loop sleeps, on purpose. Waking for each request, with the processor's
            # caches cold, costs more than the request does, and none could be answered yet.
            time.sleep(rest)
            # One turn to read the sockets, and one to handle what they held.
            await asyncio.sleep(0)
            await asyncio.sleep(0)

    def note_commit(self, writes: Iterable[Write]) -> None:
        now = time.monotonic()
        self._next_commit = now + GATHER_SECONDS
        if now >= self._window_ends:
            recent = now < self._window_ends + WINDOW_SECONDS
            self._busy = recent and len(self._rooms) >= BUSY_ROOMS
            self._rooms, self._window_ends = set(), now + WINDOW_SECONDS
        if len(self._rooms) < BUSY_ROOMS:
            self._rooms.update(one.room for one in writes if isinstance(one, (AppendMove, Append)))
