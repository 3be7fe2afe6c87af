"""The club holds the queues, the tournaments and the node commands, and runs their timers.

On a cluster one node hosts every queue and tournament, and so opens all of their tables.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from playhall_protocol.errors import Refused
from playhall_server.club.announcement import Announcement
from playhall_server.club.commands import NodeCommands
from playhall_server.club.queues import Queues
from playhall_server.club.tournaments.pages import TournamentPages
from playhall_server.club.tournaments.registry import TournamentRegistry
from playhall_server.club.tournaments.runner import TournamentRunner
from playhall_server.hall import TICK_SECONDS, Hall
from playhall_server.operations.tasks import not_cancelled
from playhall_server.storage.store import StoreError

log = logging.getLogger(__name__)


class Club:
    def __init__(self, hall: Hall) -> None:
        self.hall = hall
        self.name: str | None = None
        self.password: str | None = None
        self.admin_key: str | None = None
        self.hosted = False  # whether this node has the queues and tournaments
        self.being_erased: set[str] = set()  # players for whom a request is still at work
        self.announcement = Announcement(hall)
        self.queues = Queues(hall)
        self.tournaments = TournamentRegistry(hall)
        self.tournament_pages = TournamentPages(hall, self.tournaments)
        self.tournament_runner = TournamentRunner(hall, self.tournaments)
        self.commands = NodeCommands(hall, self.queues, self.tournaments, self.announcement)

    async def restore(self) -> None:
        """Load the queues and tournaments from the database, and begin to host them."""
        self.queues.restore(await self.hall.store.seeks())
        await self.tournaments.restore()
        await self.announcement.load()
        self.hosted = True

    def unload(self) -> None:
        """Stop hosting the queues and tournaments, and leave them as they are stored."""
        self.hosted = False
        self.queues.restore([])
        self.tournaments.unload()

    def require_hosted(self) -> None:
        if not self.hosted:
            raise Refused("unavailable", "the club is moving between servers; try again shortly")

    async def on_all_nodes(
        self, command: Callable[..., Awaitable[Any]], *arguments: Any
    ) -> list[Any]:
        """Run one of `commands` on every node, and return all their results in one list."""
        here = await command(*arguments)
        return [*here, *await self.hall.call_other_nodes(command.__name__, list(arguments))]

    async def run_queues(self) -> None:
        if self.hosted:
            await self.queues.tick()

    async def run_tournaments(self) -> None:
        if self.hosted:
            await self.tournament_runner.tick()

    async def run_timers(self) -> None:
        """Tick queues and tournaments separately, so that pairing a large round delays no queue."""
        jobs = self.run_queues, self.run_tournaments
        await asyncio.gather(*(repeat(job, TICK_SECONDS) for job in jobs))


async def repeat(job: Callable[[], Awaitable[None]], seconds: float) -> None:
    """Run `job` periodically until cancelled. Storage errors are left to the journal to report."""
    while not_cancelled():
        await asyncio.sleep(seconds)
        try:
            await job()
        except (StoreError, Refused):
            continue
        except Exception:
            log.exception("a chore failed", extra={"chore": job.__qualname__})
