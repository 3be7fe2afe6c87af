"""The process of one Python entrant. Run it as a module, with the arguments BOT URL ROOM."""

import asyncio
import logging
import os
import sys

from playhall_bots.catalogue import Entrant, load_bot
from playhall_bots.seat.runner import SeatRunner
from playhall_clients.client import Client, connect
from playhall_protocol.errors import PlayhallError


async def play(entrant: Entrant, url: str, room: str) -> None:
    async with connect(url, name=entrant.offer.kind, bot=True) as client:
        await client.join(room)
        watch = asyncio.create_task(_exit_with_arena(client))
        try:
            async for _ in SeatRunner(client, entrant, seeded=True).results():
                pass
        finally:
            watch.cancel()


async def _exit_with_arena(client: Client) -> None:
    """Exit once the connection is lost, which happens however the arena ends."""
    while client.connected:
        await asyncio.sleep(0.2)
    os._exit(0)


if __name__ == "__main__":
    logging.basicConfig(format="%(message)s")
    spec, url, room = sys.argv[1:]
    try:
        asyncio.run(play(load_bot(spec), url, room))
    except PlayhallError as fault:
        print(fault, file=sys.stderr, flush=True)
        os._exit(1)  # at once, whatever threads the bot has left running
