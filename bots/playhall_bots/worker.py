"""A worker: on call at a server, it seats a bot for each invitation."""

import asyncio
import contextlib
import logging
from collections.abc import Sequence

from playhall_bots.catalogue import Entrant
from playhall_bots.runner import RETRY_SECONDS, SeatRunner
from playhall_clients.client import Client, Dismissed, connect
from playhall_clients.link import Disconnected
from playhall_protocol.errors import PlayhallError, Refused
from playhall_protocol.to_client import Invite, Welcome

log = logging.getLogger(__name__)


class Worker:
    def __init__(
        self, url: str, key: str, entrants: Sequence[Entrant], pause: float, name: str | None = None
    ) -> None:
        self._url = url
        self._key = key
        self._entrants = {entrant.offer.kind: entrant for entrant in entrants}
        self._pause = pause
        self._name = name
        self._seats: set[asyncio.Task[None]] = set()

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
        offers = [entrant.offer for entrant in self._entrants.values()]
        async for update in client:
            match update:
                case Welcome():
                    with contextlib.suppress(Disconnected):  # another welcome will follow
                        await client.request("offer", key=self._key, kinds=offers)
                        log.info("On call at %s as %s.", self._url, ", ".join(self._entrants))
                case Invite() if update.kind in self._entrants:
                    seat = asyncio.create_task(self._sit(update))
                    self._seats.add(seat)
                    seat.add_done_callback(self._seats.discard)

    async def _sit(self, invite: Invite) -> None:
        entrant = self._entrants[invite.kind]
        pause = self._pause if entrant.built_in else 0
        try:
            async with connect(self._url, name=self._name or invite.kind, bot=True) as client:
                await client.request("join", room=invite.room, ticket=invite.ticket)
                async for _ in SeatRunner(client, entrant, pause=pause, forgiving=True).results():
                    log.info("%s finished a game in room %s.", invite.kind, invite.room)
        except Dismissed:
            pass  # the room has no more use for it
        except PlayhallError as error:
            log.info("%s could not stay in room %s: %s", invite.kind, invite.room, error)
