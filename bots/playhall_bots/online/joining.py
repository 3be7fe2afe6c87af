"""A bot that joins one room or one tournament by its code, as a person would."""

import asyncio
import contextlib
import logging

from playhall_bots.catalogue import Entrant
from playhall_bots.kit.faults import Forfeit, GameFailed
from playhall_bots.online.forfeiting import forfeit_on_failure, request_quietly
from playhall_bots.online.login import BotLogin
from playhall_bots.seat.mover import RETRY_SECONDS
from playhall_bots.seat.runner import SeatRunner, UnsuitedTable, check_table, needs_words
from playhall_clients.base_client import ClosedByServer
from playhall_clients.client import Client
from playhall_clients.handshake import Disconnected
from playhall_protocol.base import room_code
from playhall_protocol.club import TOURNAMENT_CODE_LENGTH, Tournament
from playhall_protocol.errors import PlayhallError, Refused

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.1


async def join_and_play(
    login: BotLogin,
    typed: str,
    entrant: Entrant,
    *,
    name: str | None,
    games: int | None,
    pause: float,
    tournament: bool = False,
) -> None:
    """Join and play, until `games` are over or the room or tournament dismisses the bot."""
    code = room_code(typed)[:64]
    # One slot for each code lets one token play in many places at once.
    hello = login.connect(
        name or entrant.offer.kind, code, rename=bool(name), words=needs_words(entrant)
    )
    async with hello as client:
        if tournament or len(code) == TOURNAMENT_CODE_LENGTH:
            await _play_tournament(client, code, entrant, pause)
            return
        try:
            room = await client.join(code)
            check_table(entrant, room, len(room.seats))
            log.info("Seated in room %s, seat %s, to play %s.", room.code, room.seat, room.game)
            async with forfeit_on_failure(client):
                await _play(SeatRunner(client, entrant, pause=pause), games)
        except ClosedByServer as reason:
            log.info("Left the room: %s.", reason)
        except UnsuitedTable as unsuited:  # the host does not see this process's output
            await request_quietly(client, "chat", text=f"{unsuited.objection}.", plain=True)
            raise
        finally:
            # A stand-in keeps the table going. With its token, the bot can take the seat back.
            await request_quietly(client, "leave")


async def _play(runner: SeatRunner, games: int | None) -> None:
    played = wins = 0
    async with contextlib.aclosing(runner.results()) as results:
        async for how, result in results:
            played += 1
            wins += how == "won"
            log.info("Game %d: %s (%s). Won %d of %d.", played, how, result.reason, wins, played)
            if played == games:
                return


async def _play_tournament(client: Client, code: str, entrant: Entrant, pause: float) -> None:
    """Play a tournament. Stopping does not withdraw the bot, so it can resume with its token."""
    entered = await client.join_tournament(code, entrant.offer.tables)
    try:
        check_table(entrant, entered, entered.seats)
    except PlayhallError:
        await request_quietly(client, "leave_tournament", code=code)
        raise
    log.info("Entered in tournament %s, to play %s.", code, entered.game)
    playing = asyncio.create_task(_play_rounds(client, entrant, pause))
    tasks = [playing, asyncio.create_task(_await_ending(client, entered))]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        for task in tasks:
            task.cancel()


async def _play_rounds(client: Client, entrant: Entrant, pause: float) -> None:
    """Play each game that it is seated for. One bad move or forfeit costs no later round."""
    while True:
        runner = SeatRunner(client, entrant, pause=pause, forgiving=True, roaming=True)
        try:
            async with forfeit_on_failure(client):
                await _play(runner, None)
        except (Forfeit, GameFailed) as fault:
            log.error("A game was forfeited: %s", fault)


async def _await_ending(client: Client, entered: Tournament) -> None:
    """Wait until the tournament is over for the bot, and say how it did."""
    latest, welcome = entered, client.welcome
    while (ending := _ending(latest, welcome.player)) is None:
        await asyncio.sleep(_POLL_SECONDS)
        if (resumed := client.welcome) is not welcome:  # it may have ended while the link was down
            try:
                await client.join_tournament(entered.code)
                welcome = resumed
            except (Disconnected, Refused) as error:
                if isinstance(error, Refused) and not error.temporary:
                    raise
                await asyncio.sleep(RETRY_SECONDS)
        if client.tournament and client.tournament.code == entered.code:
            latest = client.tournament
    log.info("%s", ending)


def _ending(tournament: Tournament, player: str) -> str | None:
    own = next((row for row in tournament.standings if row.player == player), None)
    if tournament.cancelled:
        return "The tournament was cancelled."
    if own is None or own.status in ("left", "disqualified"):
        return "The bot was taken out of the tournament."
    if tournament.status == "finished":
        place = f"place {own.rank} of {len(tournament.standings)}"
        return f"The tournament is over: {place}, with {own.points:g} points."
    return None
