"""Giving up a game that a bot cannot go on with, as when its language model is out of reach."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from playhall_bots.kit.faults import DeclaredFault
from playhall_clients.client import Client
from playhall_protocol.errors import PlayhallError


async def request_quietly(client: Client, request: str, **fields: object) -> None:
    with contextlib.suppress(PlayhallError, TimeoutError):
        async with asyncio.timeout(2):
            await client.request(request, **fields)


@contextlib.asynccontextmanager
async def forfeit_on_failure(client: Client) -> AsyncIterator[None]:
    """Leave with a forfeit, so that nobody waits and no stand-in's win is rated as the bot's."""
    try:
        yield
    except DeclaredFault:
        await request_quietly(client, "leave", forfeit=True)
        raise
