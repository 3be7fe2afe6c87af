"""When Python looks for cycles of garbage.

A collection stops every room, and Python's own schedule suits a large, steady server badly. It lets
young objects pile up while as many are freed as are made. And it counts those that outlive a few
seconds as growth, which brings full collections: half a second each, at 10,000 connections.
What really leaves old cycles behind is a closed connection.
"""

import asyncio
import gc
import time

from playhall_server.connections.presence import Presence

YOUNG_SECONDS = 0.25
YOUNG_OBJECTS = 10_000  # a burst of so many does not wait for that
FEW_CONNECTIONS = 200
SECONDS_PER_CONNECTION = 0.03  # 500 times what a full collection spends on one
_NEVER = 2**31 - 1


def take_over() -> None:
    """Call this before any room is loaded: what exists now is never looked at again."""
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS, _NEVER, _NEVER)


async def run(presence: Presence) -> None:
    """Collect in full once as many connections have closed as are open, or for 0.2% of the time."""
    since, departures = time.monotonic(), presence.departures
    while True:
        await asyncio.sleep(YOUNG_SECONDS)
        size = FEW_CONNECTIONS + len(presence.peers)
        waited, closed = time.monotonic() - since, presence.departures - departures
        if closed > size or waited > size * SECONDS_PER_CONNECTION:
            gc.collect()
            since, departures = time.monotonic(), presence.departures
        else:
            gc.collect(1)
