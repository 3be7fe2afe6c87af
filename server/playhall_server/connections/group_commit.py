"""Group commit: on a busy server, requests are handled in bursts that share one flush.

A quiet server commits each change at once. When many rooms are changing, commits start up to 20 ms
apart. The gap shrinks as writes come faster, so it does not hold back a server that is flat out.
"""

import asyncio
import time
from collections.abc import Sequence

from playhall_server.storage.writes import AppendEntry, AppendMove, Write

MAX_GAP_SECONDS = 0.020  # from one commit's start to the next, while busy
TARGET_WRITES = 60  # for one commit: when they come sooner than that, the wait is shorter
BUSY_ROOMS = 50  # with fewer changing in a window, little would arrive during a wait
WINDOW_SECONDS = 0.25


class GroupCommit:
    def __init__(self) -> None:
        self._rooms: set[str] = set()  # changed in this window
        self._writes = 0  # in this window
        self._window_ends = 0.0
        self._gap = 0.0  # the least time between commits, going by the last window
        self._next_commit = 0.0

    async def wait(self) -> None:
        """Let more requests join the next commit, if the server is busy enough for that to pay."""
        rest = self._next_commit - time.monotonic()
        if rest > 0:
            # The whole loop sleeps, on purpose. Waking for each request, with the processor's
            # caches cold, costs more than the request does, and none could be answered yet.
            time.sleep(rest)
            # One turn to read the sockets, and one to handle what they held.
            await asyncio.sleep(0)
            await asyncio.sleep(0)

    def note_commit(self, writes: Sequence[Write]) -> None:
        now = time.monotonic()
        if now >= self._window_ends:
            recent = now < self._window_ends + WINDOW_SECONDS
            if recent and len(self._rooms) >= BUSY_ROOMS:
                self._gap = min(MAX_GAP_SECONDS, WINDOW_SECONDS * TARGET_WRITES / self._writes)
            else:
                self._gap = 0.0
            self._rooms, self._writes, self._window_ends = set(), 0, now + WINDOW_SECONDS
        self._next_commit = now + self._gap
        self._writes += len(writes)
        if len(self._rooms) < BUSY_ROOMS:
            self._rooms.update(
                one.room for one in writes if isinstance(one, (AppendMove, AppendEntry))
            )
