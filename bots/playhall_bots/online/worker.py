"""A worker stays on call at a server, seats a bot for each invitation, and analyses games."""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import Coroutine, Sequence
from functools import partial

from playhall_bots.analysts import analyse
from playhall_bots.catalogue import Entrant
from playhall_bots.kit.bot import describe
from playhall_bots.online.login import BotLogin
from playhall_bots.seat.fair_queue import FairQueue, Urgency
from playhall_bots.seat.mover import RETRY_SECONDS
from playhall_bots.seat.runner import SeatRunner
from playhall_clients.base_client import ClosedByServer
from playhall_clients.client import Client
from playhall_clients.handshake import Disconnected
from playhall_clients.threads import to_daemon_thread
from playhall_protocol.errors import PlayhallError, Refused
from playhall_protocol.offers import BotOffer
from playhall_protocol.to_client import Analyse, Invite, Welcome

log = logging.getLogger(__name__)

MOST_GAMES: int = BotOffer.model_json_schema()["properties"]["games"]["maxItems"]


def _within_limit(offer: BotOffer) -> BotOffer:
    """Trim an offer to the protocol's limit on games, since a server would refuse all of it."""
    if left_out := ", ".join(offer.games[MOST_GAMES:]):
        log.warning("%s is on call for %d games, but not for %s.", offer.kind, MOST_GAMES, left_out)
    return offer.model_copy(update={"games": offer.games[:MOST_GAMES]})


class Worker:
    """Offers bots to a server. `pause` is as for `SeatRunner`.

    Its bots go by `name`, or else by their kinds. Without the server's `key` it offers one bot,
    which plays as the player that it logs in as.
    """

    def __init__(
        self,
        login: BotLogin,
        key: str | None,
        entrants: Sequence[Entrant],
        pause: float,
        name: str | None = None,
    ) -> None:
        self._login = login
        self._key = key
        self._entrants = {entrant.offer.kind: entrant for entrant in entrants}
        if len(self._entrants) < len(entrants):
            raise PlayhallError("two of these bots have one name; run a worker for each")
        self._pause = pause
        self._name = name
        self._tasks: set[asyncio.Task[None]] = set()
        self._analysing = asyncio.Lock()
        self._thinking = FairQueue()

    async def run(self) -> None:
        """Stay on call until cancelled."""
        own = self._key is None
        name, rename = next(iter(self._entrants)) if own else "worker", bool(self._name)
        while True:
            try:
                async with self._login.connect(name, "on call", rename=rename) as client:
                    await self._stay_on_call(client)
            except Refused as refusal:
                # A bad token means a new database: a keyed worker starts again as a newcomer.
                if not (refusal.temporary or refusal.code == "bad_token"):
                    raise
                if own:
                    log.warning("Not on call yet: %s.", refusal)
                await asyncio.sleep(RETRY_SECONDS * (10 if own else 1))

    async def _stay_on_call(self, client: Client) -> None:
        offers = [_within_limit(entrant.offer) for entrant in self._entrants.values()]
        async for update in client:
            match update:
                case Welcome():
                    with contextlib.suppress(Disconnected):  # another welcome will follow
                        await client.request("offer", key=self._key, kinds=offers)
                        log.info("On call at %s as %s.", client.url, ", ".join(self._entrants))
                case Invite() if update.kind in self._entrants:
                    self._begin(self._take_seat(update))
                case Analyse():
                    self._begin(self._analyse(client, update))

    def _begin(self, work: Coroutine[object, object, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _analyse(self, client: Client, job: Analyse) -> None:
        try:
            async with self._analysing:  # one at a time, so that live games keep their pace
                async with self._thinking.turn("", lambda: Urgency.ANALYSIS):
                    pass  # it lets awaited moves go first, but is too long to hold the turn
                analysis = await to_daemon_thread(partial(analyse, job.record))
            await client.request("analysed", game_id=job.game_id, analysis=analysis)
        except Exception as error:
            log.error("Game %s could not be analysed: %s", job.game_id, describe(error))

    async def _take_seat(self, invite: Invite) -> None:
        entrant = self._entrants[invite.kind]
        # An author's bot may be waiting on something else, so it keeps a thread of its own.
        queue = self._thinking if entrant.built_in else None
        # A new slot, or a player's own bot would resume some old seat and not take this one.
        slot = secrets.token_hex(8)
        name = self._name or invite.kind
        try:
            async with self._login.connect(name, slot, rename=False) as client:
                await client.request("join", room=invite.room, ticket=invite.ticket)
                runner = SeatRunner(client, entrant, pause=self._pause, forgiving=True, queue=queue)
                async for _ in runner.results():
                    log.info("%s finished a game in room %s.", invite.kind, invite.room)
        except ClosedByServer:
            pass  # the room has no more use for it
        except PlayhallError as error:
            log.info("%s could not stay in room %s: %s", invite.kind, invite.room, error)
