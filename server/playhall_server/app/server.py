"""Starting the server's parts, and stopping them in order."""

import asyncio
import contextlib
import logging
import tempfile
import time
from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from playhall_engine.installed import installed
from playhall_server.app import garbage_collection
from playhall_server.app.backend import Backend, open_backend
from playhall_server.club.maintenance import Maintenance
from playhall_server.edge.admission import trusted_proxies
from playhall_server.edge.port import Port, bind
from playhall_server.edge.routes import Routes, WorkerRoutes
from playhall_server.edge.sockets import serve_socket
from playhall_server.edge.tls import tls_context
from playhall_server.hall import Hall
from playhall_server.operations.settings import Settings
from playhall_server.operations.urls import Unreachable

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class RunningServer:
    hall: Hall
    host: str
    port: int
    worker_url: str  # for this machine's own bot workers


@contextlib.asynccontextmanager
async def run_server(
    settings: Settings,
    web_root: Path,
    built_in_kinds: Collection[str] = (),
    packaged_kinds: Collection[str] = (),
) -> AsyncIterator[RunningServer]:
    """Serve for as long as the block runs. `/healthz` waits for the built-in bots, if they run.

    It does not wait for packaged bots, which may fail to load, but it keeps their names for them.
    """
    host = settings.host or ("0.0.0.0" if settings.lan else "127.0.0.1")
    tls = tls_context(settings.tls_cert, settings.tls_key)
    async with contextlib.AsyncExitStack() as stack:
        # The port comes first: if it is taken, nothing has been created.
        listener = stack.enter_context(bind(host, settings.port))
        worker_listener = stack.enter_context(bind("127.0.0.1", 0))
        for fault in installed().faults:
            log.error("game not loaded", extra={"cause": fault})
        garbage_collection.configure()
        backend = await _open_when_reachable(stack, settings)
        club, hall, limits = backend.club, backend.club.hall, backend.club.hall.limits
        hall.allows_player_bots = not settings.no_on_call
        hall.workers.built_in_kinds = {*built_in_kinds, *packaged_kinds}
        expected_bots = () if settings.no_bots else built_in_kinds
        hall.workers.expected.update(expected_bots)
        serve = partial(serve_socket, hall, backend.new_session)
        routes = Routes(club, serve, backend.trouble, settings, web_root, expected_bots)
        ports = [
            Port(listener, routes, limits.hello_seconds, tls, trusted_proxies(settings)),
            # The built-in bots have a loopback port of their own, so that they can always get in,
            # whatever the host is bound to and however many connections its address has open.
            Port(worker_listener, WorkerRoutes(serve), limits.hello_seconds),
        ]
        stack.push_async_callback(_shut_down, backend, ports)

        for part in (hall, club, Maintenance(club, settings.retention_days)):
            stack.callback(asyncio.create_task(part.run_timers()).cancel)
        stack.callback(asyncio.create_task(garbage_collection.run(hall.presence)).cancel)
        stack.callback(asyncio.create_task(hall.journal.watch_for_recovery()).cancel)
        port, worker_port = listener.getsockname()[1], worker_listener.getsockname()[1]
        log.info("server started", extra={"port": port, "rooms": len(hall.directory.rooms)})
        yield RunningServer(hall, host, port, f"ws://127.0.0.1:{worker_port}/ws")


async def _open_when_reachable(stack: contextlib.AsyncExitStack, settings: Settings) -> Backend:
    """Open the backend, waiting for a database or bus that is still starting."""
    deadline = time.monotonic() + settings.wait_for_db
    while True:
        try:
            return await stack.enter_async_context(open_backend(settings))
        except Unreachable as error:
            if time.monotonic() >= deadline:
                raise
            log.warning("waiting to start", extra={"cause": str(error)})
            await asyncio.sleep(1)


async def _shut_down(backend: Backend, ports: list[Port]) -> None:
    for port in ports:
        await port.stop_accepting()
    await backend.drain()
    reason = "the server is stopping"
    await asyncio.gather(*(port.close(backend.close_code, reason) for port in ports))
    log.info("server stopped")


@contextlib.asynccontextmanager
async def temporary_server() -> AsyncIterator[str]:
    """Run a server with no limits, pages or lasting data, and yield its loopback URL."""
    with tempfile.TemporaryDirectory(prefix="playhall-") as folder:
        # Built without the environment, whose PLAYHALL_DB may name a real database.
        settings = Settings.model_construct(port=0, data_dir=Path(folder), no_limits=True)
        async with run_server(settings, Path(folder, "no-pages")) as running:
            yield running.worker_url
