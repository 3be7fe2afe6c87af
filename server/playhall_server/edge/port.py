"""One listening port: accepting its connections, handing them to uvicorn, and closing them."""

import asyncio
import errno
import logging
import socket
import ssl
from collections.abc import Sequence
from functools import partial

from starlette.types import ASGIApp
from uvicorn import Config
from uvicorn.server import ServerState

from playhall_protocol.errors import PlayhallError
from playhall_server.edge.http_connection import MAX_HEAD_BYTES, HttpConnection
from playhall_server.edge.pacing import CLOSE_SECONDS, FLOOD_REST_SECONDS
from playhall_server.edge.websocket import WebSocket

log = logging.getLogger(__name__)

BACKLOG = 1024
ACCEPTS_PER_TURN = 8


def bind(host: str, port: int) -> socket.socket:
    both_families = host == "::" and socket.has_dualstack_ipv6()
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server(
            (host, port), family=family, backlog=BACKLOG, dualstack_ipv6=both_families
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = "stop what is using it, or choose another with --port"
            raise PlayhallError(f"port {port} is already in use; {advice}") from None
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise PlayhallError(f"cannot listen on {host} port {port}: {cause}") from None


class Port:
    """Serves `app` on a listening socket, from now until it is closed.

    This stands in for `uvicorn.Server`, which takes the process's signals, gives a TLS handshake
    a minute, and leaves accepting to asyncio. On Windows, asyncio closes the listening socket for
    good when a client resets while it is being accepted.
    """

    def __init__(
        self,
        listener: socket.socket,
        app: ASGIApp,
        request_seconds: float,
        tls: ssl.SSLContext | None = None,
        trusted_proxies: Sequence[str] = (),
    ) -> None:
        config = Config(
            app,
            http=HttpConnection,
            ws=WebSocket,
            interface="asgi3",
            lifespan="off",
            forwarded_allow_ips=list(trusted_proxies),
            h11_max_incomplete_event_size=MAX_HEAD_BYTES,
            log_config=None,
            log_level="error",  # below that, it logs every scanner's bad request
            access_log=False,
        )
        config.load()
        self._loop = asyncio.get_running_loop()
        self._listener = listener
        self._state = ServerState()
        self._connect = partial(
            self._loop.connect_accepted_socket,
            partial(HttpConnection, config, self._state, request_seconds),
            ssl=tls,
            ssl_handshake_timeout=request_seconds if tls else None,
        )
        self._opening: set[asyncio.Task[None]] = set()
        self._warned_of_http = False
        listener.setblocking(False)
        self._accepting = asyncio.create_task(self._accept())

    async def stop_accepting(self) -> None:
        tasks = [self._accepting, *self._opening]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        self._listener.close()

    async def close(self, code: int, reason: str) -> None:
        """Close every connection. A client that has stopped reading cannot hold that up."""
        connections: set[HttpConnection | WebSocket] = self._state.connections  # type: ignore[assignment]
        for connection in list(connections):
            if isinstance(connection, WebSocket):
                connection.close(code, reason)
            else:
                connection.shutdown()
        deadline = self._loop.time() + CLOSE_SECONDS
        while connections and self._loop.time() < deadline:
            await asyncio.sleep(0.01)
        for connection in list(connections):
            connection.transport.abort()
        for task in self._state.tasks:
            task.cancel()

    async def _accept(self) -> None:
        while True:
            try:
                self._start((await self._loop.sock_accept(self._listener))[0])
                for _ in range(ACCEPTS_PER_TURN - 1):
                    self._start(self._listener.accept()[0])
            except BlockingIOError:
                pass
            except OSError:  # the client has reset, or no file can be opened
                await asyncio.sleep(FLOOD_REST_SECONDS)

    def _start(self, client: socket.socket) -> None:
        task = self._loop.create_task(self._open(client))
        self._opening.add(task)
        task.add_done_callback(self._opening.discard)

    async def _open(self, client: socket.socket) -> None:
        try:
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            await self._connect(client)
        except OSError as error:  # its TLS handshake failed, or took too long
            if getattr(error, "reason", None) == "HTTP_REQUEST" and not self._warned_of_http:
                self._warned_of_http = True  # once, or a scanner would fill the log
                log.warning("a visitor used http:// and got no page; the address needs https://")
