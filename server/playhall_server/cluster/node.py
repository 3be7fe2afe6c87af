"""A cluster's node: it holds a lease, adopts rooms, and starts over if the lease is lost."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Awaitable, Callable

from playhall_protocol.codec import encode
from playhall_protocol.errors import Refused
from playhall_protocol.to_client import Notice
from playhall_server.club.club import Club
from playhall_server.cluster.bus import check_reachable
from playhall_server.cluster.directory import SharedDirectory
from playhall_server.cluster.relay import Relay
from playhall_server.connections.peer import CLOSE_RESTART
from playhall_server.operations.tasks import not_cancelled
from playhall_server.storage.postgres import LEASE_SECONDS, PostgresStore
from playhall_server.storage.schema import CLUB
from playhall_server.storage.store import StoreError

log = logging.getLogger(__name__)

RENEW_SECONDS = 0.5
ADOPT_AT_ONCE = 200  # few enough that rebuilding them does not stall live rooms or the lease
POLL_SECONDS = 0.1
# A request for a room whose owner has died waits this long for the room to be adopted.
FAILOVER_WAIT_SECONDS = LEASE_SECONDS + 2

Lookup = Callable[[], Awaitable[tuple[str, int] | None]]


class Node:
    """One server of a cluster. Without a bus, it is the only one that its database admits."""

    def __init__(self, club: Club, store: PostgresStore, bus_url: str | None) -> None:
        self.club = club
        self.hall = hall = club.hall
        self.store = store
        self.relay: Relay | None = None
        self._bus_url = bus_url
        self._relaying: asyncio.Task[None] | None = None
        self._leased = False
        self._reachable = True
        hall.directory = SharedDirectory(hall.journal, store)

    def trouble(self) -> str | None:
        if not self._reachable or not self._leased:
            return "the server cannot reach its database"
        if self.relay and not self.relay.bus.up:
            return "the server cannot reach the others in its cluster"
        return None

    async def owner(self, lookup: Lookup) -> int | None:
        """Return the other node that owns what `lookup` finds, or None to handle it here."""
        for _ in range(int(FAILOVER_WAIT_SECONDS / POLL_SECONDS)):
            found = await lookup()
            if self._leased:
                if found is None:
                    return None
                code, epoch = found
                held = self.club.hosted if code == CLUB else self.hall.directory.holds(code)
                if epoch == self.store.epoch and held:
                    return None
                if epoch != self.store.epoch and self.relay and self.relay.bus.hears(epoch):
                    return epoch
            await asyncio.sleep(POLL_SECONDS)
        cause = self.trouble() or "the server that has your room does not answer"
        raise Refused("unavailable", f"{cause}. Nothing is lost; try again shortly")

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        if self._bus_url:
            await check_reachable(self._bus_url)
        # A server that was killed a moment ago still holds its lease.
        for _ in range(int(FAILOVER_WAIT_SECONDS / RENEW_SECONDS)):
            if await self._take_lease():
                break
            await asyncio.sleep(RENEW_SECONDS)
        else:
            raise StoreError(
                "another server is using the database; to run several, give each --bus"
            )
        await self._adopt_rooms()
        renewing = asyncio.create_task(self._maintain_lease())
        try:
            yield
        finally:
            renewing.cancel()
            await asyncio.wait([renewing])
            await self._drop_everything("the server is stopping; your game goes on")
            with contextlib.suppress(StoreError):
                await self.store.end_lease()  # so that others adopt its rooms without waiting

    async def _maintain_lease(self) -> None:
        while not_cancelled():
            await asyncio.sleep(RENEW_SECONDS)
            try:
                await self._renew()
                await self._adopt_rooms()
            except StoreError as error:
                self._set_reachable(False, str(error))
            except Exception:
                log.exception("keeping the lease failed")
            else:
                self._set_reachable(True)

    async def _renew(self) -> None:
        if self._leased and not await self.store.renew_lease():
            log.warning("lease lost; reading rooms again", extra={"epoch": self.store.epoch})
            await self._drop_everything("the room has moved; reconnecting")
        if not self._leased:
            await self._take_lease()

    async def _take_lease(self) -> bool:
        self._leased = await self.store.take_lease(alone=self._bus_url is None)
        if self._leased and self._bus_url:
            self.relay = Relay(self.club, self._bus_url, self.store.cluster, self.store.epoch)
            self._relaying = asyncio.create_task(self.relay.run())
        return self._leased

    async def _adopt_rooms(self) -> None:
        while self._leased and (codes := await self.store.claim_rooms(ADOPT_AT_ONCE)):
            try:
                logs = await self.store.logs_of(codes)
                if CLUB in codes:  # before its tables, or those who resume would not hear of it
                    await self.club.restore()
            except StoreError:
                self.store.abandon_epoch()  # they are ours but unread, so start over
                raise
            rooms = self.hall.restore(logs)
            adopted = {"rooms": len(rooms), "club": CLUB in codes, "epoch": self.store.epoch}
            log.info("rooms adopted", extra=adopted)
            await self._renew()

    async def _drop_everything(self, reason: str) -> None:
        """Unload every room, since another node may own it by now. Clients resume."""
        self._leased = self.club.hosted = False
        await self.hall.journal.flushed()
        for peer in list(self.hall.presence.peers.values()):
            peer.close(CLOSE_RESTART, reason)
        if self._relaying:
            await asyncio.sleep(POLL_SECONDS)  # for those closes to reach the other nodes
            self._relaying.cancel()
            await asyncio.wait([self._relaying])
        await self.hall.journal.settled()
        self.hall.unload_rooms()
        self.club.unload()

    def _set_reachable(self, reachable: bool, cause: str = "") -> None:
        if reachable == self._reachable:
            return
        self._reachable = reachable
        if reachable:
            log.warning("the database is back")
            text = "The server has its database back. Play on."
        else:
            log.error("the database cannot be reached", extra={"cause": cause})
            text = "The server has lost its database for a moment. The game is safe; please wait."
        for login, peer in self.hall.presence.peers.items():
            if login in self.hall.directory.room_of:
                # Not through the journal, which would hold it until the database is back.
                peer.write(encode(Notice(text=text), peer.encoding), peer.encoding)
