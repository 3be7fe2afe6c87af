"""A worker stays on call at a server, seats a bot for each invitation, and analyses games."""

import asyncio
import contextlib
import logging
import secrets
from collections import defaultdict
from collections.abc import Coroutine, Sequence
from functools import partial

from playhall_bots.analysts import analyse
from playhall_bots.catalogue import BUILT_INS, Entrant, listed_offer, load_bot, packaged_bots
from playhall_bots.common.built_in import Listing
from playhall_bots.kit.bot import describe
from playhall_bots.kit.faults import DeclaredFault, RunFailed
from playhall_bots.machine import usable_cores
from playhall_bots.online.forfeiting import forfeit_on_failure
from playhall_bots.online.login import BotLogin
from playhall_bots.online.offer_reader import read_offer
from playhall_bots.seat.fair_queue import FairQueue, Urgency
from playhall_bots.seat.mover import RETRY_SECONDS
from playhall_bots.seat.runner import SeatRunner, needs_words
from playhall_clients.base_client import ClosedByServer
from playhall_clients.client import Client
from playhall_clients.handshake import Disconnected
from playhall_clients.threads import to_daemon_thread
from playhall_protocol.errors import PlayhallError, Refused
from playhall_protocol.offers import MAX_OFFERS, BotOffer
from playhall_protocol.to_client import Analyse, Invite, Welcome

log = logging.getLogger(__name__)

MOST_GAMES: int = BotOffer.model_json_schema()["properties"]["games"]["maxItems"]
PACKAGED_WAIT_SECONDS = 10  # then a bot that is slow to import holds up the others no longer


def _within_limit(offer: BotOffer) -> BotOffer:
    """Trim an offer to the protocol's limit on games, since a server would refuse all of it."""
    if left_out := ", ".join(offer.games[MOST_GAMES:]):
        log.warning("%s is on call for %d games, but not for %s.", offer.kind, MOST_GAMES, left_out)
    return offer.model_copy(update={"games": offer.games[:MOST_GAMES]})


class Worker:
    """Offers bots to a server. `pause` is as for `SeatRunner`.

    Its bots go by `name`, or else by their kinds. Without the server's `key` it offers one bot,
    which plays as the player that it logs in as. A bot given as a `Listing` is loaded when it is
    first invited.
    """

    def __init__(
        self,
        login: BotLogin,
        key: str | None,
        bots: Sequence[Entrant | Listing],
        pause: float,
        name: str | None = None,
    ) -> None:
        self._login = login
        self._key = key
        offers = [listed_offer(bot) if isinstance(bot, Listing) else bot.offer for bot in bots]
        self._offers = {offer.kind: offer for offer in offers}
        self._entrants = {bot.offer.kind: bot for bot in bots if isinstance(bot, Entrant)}
        if len(self._offers) < len(bots):
            raise PlayhallError("two of these bots have one name; run a worker for each")
        self._pause = pause
        self._name = name
        self._tasks: set[asyncio.Task[None]] = set()
        self._on_call: Client | None = None
        self._nothing_to_offer = asyncio.Event()
        self._analysing = asyncio.Lock()
        self._loading = defaultdict[str, asyncio.Lock](asyncio.Lock)  # by kind
        self._thinking = defaultdict[str, FairQueue](FairQueue)  # by family

    async def run(self, *, with_packaged: bool = False) -> None:
        """Stay on call until cancelled. `with_packaged` adds every packaged bot that loads."""
        if with_packaged:
            await self._add_packaged()
        tasks = [self._begin(self._serve()), self._begin(self._fail_without_bots())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def _fail_without_bots(self) -> None:
        await self._nothing_to_offer.wait()
        raise PlayhallError("the bot can play no game, so it has gone off call")

    async def _serve(self) -> None:
        own = self._key is None
        name, rename = next(iter(self._offers)) if own else "worker", bool(self._name)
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

    async def _add_packaged(self) -> None:
        for fault in packaged_bots().faults:
            log.error("%s", fault)
        importing = asyncio.Semaphore(max(2, usable_cores()))

        async def add(kind: str) -> None:
            try:
                async with importing:
                    offer = await read_offer(kind)
                if len(self._offers) >= MAX_OFFERS:
                    raise PlayhallError(f"{kind} was left out: a worker offers {MAX_OFFERS} bots")
                self._offers[kind] = offer
                if self._on_call:
                    await self._offer(self._on_call)
            except PlayhallError as fault:
                log.error("%s", fault)

        if reading := [self._begin(add(kind)) for kind in packaged_bots().points]:
            await asyncio.wait(reading, timeout=PACKAGED_WAIT_SECONDS)

    async def _stay_on_call(self, client: Client) -> None:
        self._on_call = client
        async for update in client:
            match update:
                case Welcome():
                    await self._offer(client)
                case Invite() if update.kind in self._offers:
                    self._begin(self._take_seat(client, update))
                case Analyse():
                    self._begin(self._analyse(client, update))

    async def _offer(self, client: Client) -> None:
        offers = [_within_limit(offer) for offer in self._offers.values()]
        with contextlib.suppress(Disconnected):  # another welcome will follow
            await client.request("offer", key=self._key, kinds=offers)
            log.info("On call at %s as %s.", client.url, ", ".join(self._offers))

    async def _load(self, client: Client, kind: str) -> Entrant | None:
        """Return a bot, loaded on a thread so that other tables play on, or None if it is broken.

        The offer is made again if loading shows it to be wrong, as when a weights file is damaged.
        """
        async with self._loading[kind]:
            if kind in self._offers and kind not in self._entrants:
                listed = self._offers[kind]
                try:
                    self._entrants[kind] = await to_daemon_thread(partial(load_bot, kind))
                    self._offers[kind] = self._entrants[kind].offer
                except Exception as error:
                    log.error("%s could not be loaded: %s", kind, describe(error))
                    del self._offers[kind]
                if self._offers.get(kind) != listed:
                    await self._offer(client)
        return self._entrants.get(kind)

    async def _withdraw(self, client: Client, kind: str) -> None:
        """Stop offering a bot that can play no game. With none left, `run` raises."""
        self._offers.pop(kind, None)
        if self._offers:
            await self._offer(client)
        else:
            self._nothing_to_offer.set()

    def _queue_of(self, kind: str) -> FairQueue:
        return self._thinking[BUILT_INS[kind].family if kind in BUILT_INS else kind]

    def _begin(self, work: Coroutine[object, object, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _analyse(self, client: Client, job: Analyse) -> None:
        try:
            async with self._analysing:  # one at a time, so that live games keep their pace
                for kind, offer in tuple(self._offers.items()):
                    if job.record.game in offer.analyses:
                        async with self._queue_of(kind).turn("", lambda: Urgency.ANALYSIS):
                            pass  # it lets awaited moves go first, but is too long to hold the turn
                analysis = await to_daemon_thread(partial(analyse, job.record))
            await client.request("analysed", game_id=job.game_id, analysis=analysis)
        except Exception as error:
            log.error("Game %s could not be analysed: %s", job.game_id, describe(error))

    async def _take_seat(self, on_call: Client, invite: Invite) -> None:
        if (entrant := await self._load(on_call, invite.kind)) is None:
            return
        # An author's bot may be waiting on something else, so it keeps a thread of its own.
        queue = self._queue_of(invite.kind) if entrant.built_in else None
        # A new slot, or a player's own bot would resume some old seat and not take this one.
        slot = secrets.token_hex(8)
        name, words = self._name or invite.kind, needs_words(entrant)
        try:
            async with self._login.connect(name, slot, rename=False, words=words) as client:
                await client.request("join", room=invite.room, ticket=invite.ticket)
                runner = SeatRunner(client, entrant, pause=self._pause, forgiving=True, queue=queue)
                async with forfeit_on_failure(client):
                    async for _ in runner.results():
                        log.info("%s finished a game in room %s.", invite.kind, invite.room)
        except DeclaredFault as fault:
            log.error("%s forfeited in room %s: %s", invite.kind, invite.room, fault)
            if isinstance(fault, RunFailed):
                await self._withdraw(on_call, invite.kind)
        except ClosedByServer:
            pass  # the room has no more use for it
        except PlayhallError as error:
            log.info("%s could not stay in room %s: %s", invite.kind, invite.room, error)
