"""The club: it makes its parts, and keeps their time.

On a cluster one node hosts every queue and tournament, and so opens all of their tables.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from playhall_protocol.errors import Refused
from playhall_server.club.commands import Orders
from playhall_server.club.queues import Queues
from playhall_server.club.tournaments.registry import Tournaments
from playhall_server.club.tournaments.runner import Conductor
from playhall_server.hall import TICK_SECONDS, Hall
from playhall_server.operations.tasks import still_wanted
from playhall_server.storage.store import StoreError

log = logging.getLogger(__name__)


async def _no_other_nodes(order: str, arguments: list[Any]) -> list[Any]:
    return []


class Club:
    def __init__(self, hall: Hall) -> None:
        self.hall = hall
        self.name: str | None = None
        self.password: str | None = None
        self.admin_key: str | None = None
        self.hosted = False  # whether this node has the queues and tournaments
        self.ask_other_nodes: Callable[[str, list[Any]], Awaitable[list[Any]]] = _no_other_nodes
        self.queues = Queues(hall)
        self.tournaments = Tournaments(hall)
        self.conductor = Conductor(hall, self.tournaments, self._recall)
        self.orders = Orders(hall, self.queues, self.tournaments)

    async def restore(self) -> None:
        """Begin to host it, from what is stored."""
        self.queues.restore(await self.hall.store.seeks())
        await self.tournaments.restore()
        self.hosted = True

    def forget(self) -> None:
        """Stop hosting it, and leave it as it is stored."""
        self.hosted = False
        self.queues.restore([])
        self.tournaments.forget()

    def require_hosted(self) -> None:
        if not self.hosted:
            raise Refused("unavailable", "the club is moving between servers; try again shortly")

    async def everywhere(self, order: Callable[..., Awaitable[Any]], *arguments: Any) -> list[Any]:
        """Carry out one of `orders` on every node, and join their answers."""
        here = await order(*arguments)
        return [*here, *await self.ask_other_nodes(order.__name__, list(arguments))]

    async def stored(self) -> None:
        """Wait until all that has been written is stored, or raise `Refused`."""
        succeeded = asyncio.Event()
        self.hall.journal.once_stored(succeeded.set)
        await self.hall.journal.flushed()
        if not succeeded.is_set():
            raise Refused("unavailable", "the server cannot store that now; try again shortly")

    async def _recall(self, logins: list[str]) -> None:
        await self.hall.journal.flushed()
        seated = [login for login in logins if login in self.hall.directory.room_of]
        await self.ask_other_nodes(self.orders.recall.__name__, [seated])

    async def seat_seekers(self) -> None:
        if self.hosted:
            await self.queues.tick()

    async def conduct(self) -> None:
        if self.hosted:
            await self.conductor.tick()

    async def keep_time(self) -> None:
        """The two go apart, so that pairing a large round holds up no queue."""
        chores = self.seat_seekers, self.conduct
        await asyncio.gather(*(repeat(chore, TICK_SECONDS) for chore in chores))


async def repeat(chore: Callable[[], Awaitable[None]], seconds: float) -> None:
    """Until cancelled. An outage is the journal's to report, and only puts the chore off."""
    while still_wanted():
        await asyncio.sleep(seconds)
        try:
            await chore()
        except (StoreError, Refused):
            continue
        except Exception:
            log.exception("a chore failed", extra={"chore": chore.__qualname__})
