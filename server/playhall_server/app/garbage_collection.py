"""Scheduling Python's garbage collection, to keep its pauses short.

A full collection stops every room: for half a second, at 10,000 connections. A closed room leaves
no cycle and a closed connection only its small parser, so a large server seldom needs one.
"""

import asyncio
import gc
import sys

from playhall_server.connections.presence import Presence

YOUNG_SECONDS = 0.25
YOUNG_OBJECTS = 10_000  # so many new objects trigger a young collection sooner
FULL_SECONDS = 60  # how often a full collection is considered
FEW_CONNECTIONS = 300  # with no more, a full collection takes under 20 ms
BLOCKS_PER_CONNECTION = 600  # of memory: over twice what one in play holds, with its room's share
_NEVER = 2**31 - 1


def configure() -> None:
    """Exempt what exists now from collection, and stop full ones. Call it before rooms load."""
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS, _NEVER, _NEVER)


async def run(presence: Presence) -> None:
    """Collect young objects often, and all only when that is cheap or memory has grown."""
    baseline = sys.getallocatedblocks()
    while True:
        for _ in range(int(FULL_SECONDS / YOUNG_SECONDS)):
            await asyncio.sleep(YOUNG_SECONDS)
            gc.collect(1)
        connections = len(presence.peers)
        expected = 2 * baseline + connections * BLOCKS_PER_CONNECTION
        if connections <= FEW_CONNECTIONS or sys.getallocatedblocks() > expected:
            gc.collect()
            baseline = sys.getallocatedblocks()
