"""A worker: on call at a server, it seats a bot for each invitation, and analyses games."""

import asyncio
import contextlib
import logging
from collections.abc import Coroutine, Sequence
from functools import partial

from playhall_bots.analysts import analyse
from playhall_bots.bot import describe
from playhall_bots.catalogue import Entrant
from playhall_bots.runner import SeatRunner
from playhall_bots.seat.mover import RETRY_SECONDS
from playhall_clients.client import Client, Dismissed, connect
from playhall_clients.handshake import Disconnected
from playhall_clients.threads import off_the_loop
from playhall_protocol.errors import PlayhallError, Refused
from playhall_protocol.offers import BotOffer
from playhall_protocol.to_client import Analyse, Invite, Welcome

log = logging.getLogger(__name__)

MOST_GAMES: int = BotOffer.model_json_schema()["properties"]["games"]["maxItems"]


def _within_limit(offer: BotOffer) -> BotOffer:
    """A server refuses the whole of an offer that names too many games."""
    if left_out := ", ".join(offer.games[MOST_GAMES:]):
        log.warning("%s is on call for %d games, but not for %s.", offer.kind, MOST_GAMES, left_out)
    return offer.model_copy(update={"games": offer.games[:MOST_GAMES]})


class Worker:
    """`pause` is as for `SeatRunner`. Its bots go by `name`, or else by their kinds."""

    def __init__(
        self, url: str, key: str, entrants: Sequence[Entrant], pause: float, name: str | None = None
    ) -> None:
        self._url = url
        self._key = key
        self._entrants = {entrant.offer.kind: entrant for entrant in entrants}
        self._pause = pause
        self._name = name
        self._tasks: set[asyncio.Task[None]] = set()
        self._analysing = asyncio.Lock()

    async def run(self) -> None:
        """Stay on call until cancelled."""
        while True:
            try:
                async with connect(self._url, name="worker", bot=True) as client:
                    await self._stay_on_call(client)
            except Refused as refusal:
                # A bad token means a new database: the worker just starts again as a newcomer.
                if refusal.code not in ("bad_token", "unavailable", "rate_limited"):
                    raise
                await asyncio.sleep(RETRY_SECONDS)

    async def _stay_on_call(self, client: Client) -> None:
        offers = [_within_limit(entrant.offer) for entrant in self._entrants.values()]
        async for update in client:
            match update:
                case Welcome():
                    with contextlib.suppress(Disconnected):  # another welcome will follow
                        await client.request("offer", key=self._key, kinds=offers)
                        log.info("On call at %s as %s.", self._url, ", ".join(self._entrants))
                case Invite() if update.kind in self._entrants:
                    self._begin(self._sit(update))
                case Analyse():
                    self._begin(self._analyse(client, update))

    def _begin(self, work: Coroutine[object, object, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _analyse(self, client: Client, job: Analyse) -> None:
        try:
            async with self._analysing:  # one at a time, so that live games keep their pace
                analysis = await off_the_loop(partial(analyse, job.record))
            await client.request("analysed", game_id=job.game_id, analysis=analysis)
        except Exception as error:
            log.error("Game %s could not be analysed: %s", job.game_id, describe(error))

    async def _sit(self, invite: Invite) -> None:
        entrant = self._entrants[invite.kind]
        pause = self._pause
        try:
            async with connect(self._url, name=self._name or invite.kind, bot=True) as client:
                await client.request("join", room=invite.room, ticket=invite.ticket)
                async for _ in SeatRunner(client, entrant, pause=pause, forgiving=True).results():
                    log.info("%s finished a game in room %s.", invite.kind, invite.room)
        except Dismissed:
            pass  # the room has no more use for it
        except PlayhallError as error:
            log.info("%s could not stay in room %s: %s", invite.kind, invite.room, error)
