"""A bot that joins one room by its code, as a person would."""

import asyncio
import contextlib
import logging
from pathlib import Path

from playhall_bots.catalogue import Entrant
from playhall_bots.runner import SeatRunner
from playhall_clients.client import Client, Dismissed, connect
from playhall_engine.installed import find_game
from playhall_protocol.errors import PlayhallError, Refused
from playhall_protocol.text_files import read_secret, write_secret

log = logging.getLogger(__name__)


async def visit(
    url: str,
    code: str,
    entrant: Entrant,
    *,
    name: str | None,
    token_file: Path | None,
    games: int | None,
    pause: float,
) -> None:
    """Play in a room until `games` are over, or until the room has no more use for the bot."""
    token = (read_secret(token_file) or None) if token_file else None
    # One slot for each room lets one token play in many rooms at once.
    slot = "".join(code.split()).upper()[:64]
    async with contextlib.AsyncExitStack() as stack:
        try:
            client = await stack.enter_async_context(
                connect(url, name=name or entrant.offer.kind, token=token, slot=slot, bot=True)
            )
        except Refused as refusal:
            if refusal.code != "bad_token":
                raise
            advice = "delete the file to start as a new player"
            raise PlayhallError(
                f"the server does not know the token in {token_file}; {advice}"
            ) from None
        if token_file and not token:
            write_secret(token_file, client.welcome.token)
        try:
            await _play(client, code, entrant, games, pause)
        except Dismissed as reason:
            log.info("Left the room: %s.", reason)
        finally:
            # A stand-in keeps the table going. With its token, the bot can take the seat back.
            with contextlib.suppress(PlayhallError, TimeoutError):
                async with asyncio.timeout(2):
                    await client.leave()


async def _play(
    client: Client, code: str, entrant: Entrant, games: int | None, pause: float
) -> None:
    room = await client.join(code)
    find_game(room.game)  # a bot needs the game installed where it runs, too
    if objection := entrant.offer.objection(room.game, len(room.seats), room.rules):
        raise PlayhallError(f"room {room.code} is no place for this bot: {objection}")
    log.info("Seated in room %s, seat %s, to play %s.", room.code, room.seat, room.game)
    played = wins = 0
    async for seat, result in SeatRunner(client, entrant, pause=pause).results():
        played += 1
        wins += seat in result.winners
        outcome = "won" if seat in result.winners else "lost"
        log.info("Game %d: %s (%s). Won %d of %d.", played, outcome, result.reason, wins, played)
        if played == games:
            return
