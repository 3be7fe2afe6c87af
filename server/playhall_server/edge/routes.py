"""The HTTP routes, all read-only, and the admission checks for `/ws`."""

import asyncio
from collections.abc import Callable, Collection
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request, Response

from playhall_server.club.club import Club
from playhall_server.edge.admission import client_address, is_local, origin_allowed
from playhall_server.edge.api import Api
from playhall_server.edge.authorization import may_read, unauthorized
from playhall_server.edge.open_file_limit import OpenFileLimit
from playhall_server.edge.responses import load_site, respond
from playhall_server.edge.websockets_adapter import GameConnection
from playhall_server.operations.settings import Settings
from playhall_server.storage.store import StoreError

API_REQUESTS_AT_ONCE = 2  # so that the database always has room for play


class Routes:
    def __init__(
        self,
        club: Club,
        trouble: Callable[[], str | None],
        settings: Settings,
        web_root: Path,
        expected_bots: Collection[str],
    ) -> None:
        self._club = club
        self._hall = club.hall
        self._trouble = trouble
        self._api = Api(club)
        self._api_turns = asyncio.Semaphore(API_REQUESTS_AT_ONCE)
        self._open_files = OpenFileLimit()
        self._settings = settings
        self._site = load_site(web_root)
        self._expected_bots = set(expected_bots)
        # A proxy may pass its sub-path on, or strip it.
        self._prefix = urlsplit(settings.public_url or "").path.rstrip("/")

    def address_of(self, socket: ServerConnection) -> str:
        assert socket.request is not None
        return client_address(_remote(socket), socket.request.headers, self._settings)

    async def __call__(self, socket: ServerConnection, request: Request) -> Response | None:
        """Return a response, or None to go on with the WebSocket handshake."""
        if request.method not in ("GET", "HEAD"):
            allow = {"Allow": "GET, HEAD"}
            return respond(HTTPStatus.METHOD_NOT_ALLOWED, "Use GET or HEAD.\n", extra=allow)
        path = request.path.partition("?")[0]
        # A proxy hides /metrics, but cannot be expected to hide it under every spelling.
        if path.startswith(f"{self._prefix}/") and path != f"{self._prefix}/metrics":
            path = path.removeprefix(self._prefix)
        try:
            response = (
                self._check_admission(socket, request)
                if path == "/ws"
                else await self._get(path, socket, request)
            )
        except StoreError as error:
            response = _unavailable(f"the server {error}")
        if response is not None and request.method == "HEAD":
            response.body = b""
        if response is not None and isinstance(socket, GameConnection):
            socket.extend_send_timeout(len(response.body))
        return response

    def _check_admission(self, socket: ServerConnection, request: Request) -> Response | None:
        hall = self._hall
        if shortage := self._open_files.shortage(socket):
            hall.metrics.cut_off.labels("open_files").inc()
            return _unavailable(shortage)
        if not origin_allowed(request.headers, self._settings):
            hall.metrics.cut_off.labels("origins").inc()
            return respond(HTTPStatus.FORBIDDEN, "Pages from that origin may not connect.\n")
        limit = hall.limits.connections_per_address
        if hall.usage.connections[self.address_of(socket)] >= limit:
            hall.metrics.cut_off.labels("connections_per_address").inc()
            reason = f"Your address has its limit of {limit} connections open.\n"
            return respond(HTTPStatus.TOO_MANY_REQUESTS, reason)
        return None

    async def _get(self, path: str, socket: ServerConnection, request: Request) -> Response:
        if path in self._site:
            return self._site[path].respond(request)
        match path.split("/")[1:]:
            case ["healthz"]:
                return self._health(socket)
            case ["metrics"]:
                local = is_local(_remote(socket), request.headers)
                if not (local or await may_read(self._club, request)):
                    return unauthorized()
                metrics = generate_latest(self._hall.metrics.registry)
                return respond(HTTPStatus.OK, metrics, CONTENT_TYPE_LATEST)
            case ["api", *rest]:
                async with self._api_turns:
                    return await self._api.get(rest, request, self.address_of(socket))
        return respond(HTTPStatus.NOT_FOUND, "There is no such page.\n")

    def _health(self, socket: ServerConnection) -> Response:
        trouble = self._trouble() or self._hall.journal.trouble
        if trouble := trouble or self._open_files.shortage(socket):
            return _unavailable(trouble)
        missing = self._expected_bots - {offer.kind for offer in self._hall.workers.offers()}
        if missing:
            waiting = f"Waiting for bots: {', '.join(sorted(missing))}.\n"
            return respond(HTTPStatus.SERVICE_UNAVAILABLE, waiting)
        return respond(HTTPStatus.OK, "ok\n")


def _remote(socket: ServerConnection) -> str:
    return str(socket.remote_address[0]) if socket.remote_address else ""


def _unavailable(cause: str) -> Response:
    return respond(HTTPStatus.SERVICE_UNAVAILABLE, f"Unavailable: {cause}.\n")
