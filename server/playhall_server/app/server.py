"""Starting the server's parts, and stopping them in order."""

import asyncio
import contextlib
import errno
import logging
import socket
import tempfile
import time
from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import cast

from websockets.asyncio.server import Server, ServerConnection, serve

from playhall_engine.installed import installed
from playhall_protocol.base import MAX_FRAME_BYTES
from playhall_protocol.errors import PlayhallError
from playhall_server.app import garbage_collection
from playhall_server.app.backend import Backend, open_backend
from playhall_server.club.maintenance import Maintenance
from playhall_server.edge.routes import Routes
from playhall_server.edge.sockets import CLOSE_SECONDS, serve_socket
from playhall_server.edge.websockets_adapter import GameConnection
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
    settings: Settings, web_root: Path, built_in_kinds: Collection[str] = ()
) -> AsyncIterator[RunningServer]:
    """Serve for as long as the block runs. `/healthz` waits for the built-in bots, if they run."""
    host = settings.host or ("0.0.0.0" if settings.lan else "127.0.0.1")
    async with contextlib.AsyncExitStack() as stack:
        # The port comes first: if it is taken, nothing has been created.
        listener = stack.enter_context(_bind(host, settings.port))
        worker_listener = stack.enter_context(_bind("127.0.0.1", 0))  # closed only after its server
        for fault in installed().faults:
            log.error("game not loaded", extra={"cause": fault})
        garbage_collection.configure()
        backend = await _open_when_reachable(stack, settings)
        club, hall, limits = backend.club, backend.club.hall, backend.club.hall.limits
        hall.allows_player_bots = not settings.no_on_call
        hall.workers.built_in_kinds = built_in_kinds
        expected_bots = () if settings.no_bots else built_in_kinds
        hall.workers.expected.update(expected_bots)
        routes = Routes(club, backend.trouble, settings, web_root, expected_bots)

        async def serve_visitor(connection: ServerConnection) -> None:
            await serve_socket(hall, backend.new_session, connection, routes.address_of(connection))

        listen = partial(
            serve,
            create_connection=cast(
                "type[ServerConnection]",
                partial(GameConnection, request_seconds=limits.hello_seconds),
            ),
            compression=None,  # it costs a third of the CPU and most of the memory
            max_size=MAX_FRAME_BYTES,
            write_limit=(limits.backlog_bytes, limits.backlog_bytes),
            open_timeout=None,
            ping_interval=None,  # see edge/keepalive.py
            close_timeout=CLOSE_SECONDS,
            server_header=None,
            backlog=1024,
        )
        servers = [await listen(serve_visitor, sock=listener, process_request=routes)]
        stack.push_async_callback(_shut_down, backend, servers)

        # The built-in bots have a loopback port of their own, so that they can always get in,
        # whatever the host is bound to and however many connections its address has open.
        serve_worker = partial(serve_socket, hall, backend.new_session, address=None)
        servers.append(await listen(serve_worker, sock=worker_listener, origins=[None]))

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


async def _shut_down(backend: Backend, servers: list[Server]) -> None:
    for server in servers:
        server.server.close()  # nobody new comes in
    await backend.drain()
    for server in servers:
        server.close(code=backend.close_code, reason="the server is stopping")
    # A client that has stopped reading cannot hold the exit up.
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(CLOSE_SECONDS):
            for server in servers:
                await server.wait_closed()
    log.info("server stopped")


def _bind(host: str, port: int) -> socket.socket:
    both_families = host == "::" and socket.has_dualstack_ipv6()
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=both_families)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = "stop what is using it, or choose another with --port"
            raise PlayhallError(f"port {port} is already in use; {advice}") from None
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise PlayhallError(f"cannot listen on {host} port {port}: {cause}") from None


@contextlib.asynccontextmanager
async def temporary_server() -> AsyncIterator[str]:
    """Run a server with no limits, pages or lasting data, and yield its loopback URL."""
    with tempfile.TemporaryDirectory(prefix="playhall-") as folder:
        # Built without the environment, whose PLAYHALL_DB may name a real database.
        settings = Settings.model_construct(port=0, data_dir=Path(folder), no_limits=True)
        async with run_server(settings, Path(folder, "no-pages")) as running:
            yield running.worker_url
