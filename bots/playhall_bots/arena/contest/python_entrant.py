"""The process of one Python entrant. Run it as a module, with the arguments BOT URL ROOM."""

import asyncio
import logging
import os
import sys
from pathlib import Path
from typing import NoReturn

from playhall_bots.arena.contest.notes import NOTES_VARIABLE, Note, note_of, write_note
from playhall_bots.catalogue import Entrant, load_bot
from playhall_bots.kit.bot import Bot
from playhall_bots.kit.counters import newly_counted
from playhall_bots.kit.faults import GameFailed, RunFailed
from playhall_bots.seat.runner import SeatRunner, needs_words
from playhall_clients.client import Client, connect
from playhall_protocol.errors import PlayhallError


async def play(entrant: Entrant, url: str, room: str) -> None:
    async with connect(
        url, name=entrant.offer.kind, bot=True, words=needs_words(entrant)
    ) as client:
        await client.join(room)
        watch = asyncio.create_task(_exit_with_arena(client))
        try:
            async for _ in SeatRunner(client, entrant, seeded=True, after_call=_report).results():
                pass
        finally:
            watch.cancel()


def _report(bot: Bot, error: BaseException | None) -> None:
    if counted := newly_counted(bot):
        _tell_arena(Note(counted=counted))
    if isinstance(error, GameFailed | RunFailed):  # from `talk` too, which a table would forgive
        _exit_for(error)


def _tell_arena(note: Note) -> None:
    write_note(Path(os.environ[NOTES_VARIABLE]), note)


def _exit_for(fault: PlayhallError) -> NoReturn:
    print(fault, file=sys.stderr, flush=True)
    _tell_arena(note_of(fault))
    os._exit(1)  # at once, whatever threads the bot has left running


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
        _exit_for(fault)
