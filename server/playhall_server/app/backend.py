"""Opening the hall and the club on one machine's SQLite file or a cluster's PostgreSQL."""

import contextlib
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from playhall_engine.install_advice import extra_advice
from playhall_protocol.errors import PlayhallError
from playhall_protocol.text_files import read_secret, write_secret
from playhall_server.club.club import Club
from playhall_server.connections.peer import CLOSE_RESTART, Peer
from playhall_server.hall import Hall
from playhall_server.handlers.session import Session
from playhall_server.operations.settings import Settings
from playhall_server.storage.sqlite import SqliteStore
from playhall_server.storage.store import Store

log = logging.getLogger(__name__)

CLOSE_GOING_AWAY = 1001
NEEDS_EXTRA = f"PostgreSQL needs the cluster extra; {extra_advice('cluster')}"


@dataclass(frozen=True)
class Backend:
    club: Club
    new_session: Callable[[Peer], Session]
    drain: Callable[[], Awaitable[None]]  # finishes pending commits, before sockets are closed
    close_code: int  # the code that they are then closed with
    trouble: Callable[[], str | None] = lambda: None


def open_backend(settings: Settings) -> contextlib.AbstractAsyncContextManager[Backend]:
    if settings.postgres_url:
        return _cluster_node(settings, settings.postgres_url)
    if settings.bus:
        raise PlayhallError("--bus needs a database that the nodes share: --db postgresql://...")
    return _single_machine(settings)


@contextlib.asynccontextmanager
async def _single_machine(settings: Settings) -> AsyncIterator[Backend]:
    async with _open_club(SqliteStore(settings.database, flush=settings.flush), settings) as club:
        club.hall.restore(await club.hall.store.logs())
        await club.restore()
        yield Backend(club, partial(Session, club), club.hall.journal.flushed, CLOSE_GOING_AWAY)


@contextlib.asynccontextmanager
async def _cluster_node(settings: Settings, url: str) -> AsyncIterator[Backend]:
    try:
        from playhall_server.cluster.node import Node
        from playhall_server.cluster.routing import RoutedSession
        from playhall_server.storage.postgres import PostgresStore
    except ModuleNotFoundError:
        raise PlayhallError(NEEDS_EXTRA) from None

    store = await PostgresStore.open(url, flush=settings.flush)
    async with _open_club(store, settings) as club, contextlib.AsyncExitStack() as membership:
        await club.announcement.load()  # every node shows it, and only one restores the club
        node = Node(club, store, settings.bus)
        await membership.enter_async_context(node.running())
        new_session = partial(RoutedSession, node)
        yield Backend(club, new_session, membership.aclose, CLOSE_RESTART, node.trouble)


@contextlib.asynccontextmanager
async def _open_club(store: Store, settings: Settings) -> AsyncIterator[Club]:
    async with contextlib.AsyncExitStack() as stack:
        stack.push_async_callback(store.close)
        limits = settings.limits.lifted() if settings.no_limits else settings.limits
        hall = Hall(store, limits, _read_or_create_key(settings.bot_key_file))
        stack.push_async_callback(hall.journal.settled)
        club = Club(hall)
        club.name, club.password = settings.name, settings.password
        try:
            club.admin_key = _read_or_create_key(settings.admin_key_file)
        except PlayhallError as error:  # the bot key may be in a read-only folder
            log.warning("playhall admin is off", extra={"cause": str(error)})
        yield club


def _read_or_create_key(file: Path) -> str:
    """Return the key in `file`, creating it on first use."""
    if not read_secret(file):
        write_secret(file, secrets.token_urlsafe(32))
    return read_secret(file)
