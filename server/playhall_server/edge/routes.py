"""The ASGI apps: the public one with its HTTP routes and `/ws`, and the workers' own."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from playhall_server.club.club import Club
from playhall_server.edge import player_cookie
from playhall_server.edge.admission import client_address, is_local, origin_allowed
from playhall_server.edge.api import Api
from playhall_server.edge.authorization import may_read, unauthorized
from playhall_server.edge.http_connection import RESPONSE_BYTES
from playhall_server.edge.open_file_limit import OpenFileLimit
from playhall_server.edge.responses import not_found, respond, wrong_method
from playhall_server.edge.site import load_site
from playhall_server.edge.websocket import WEBSOCKET, WebSocket
from playhall_server.operations.settings import Settings
from playhall_server.storage.store import StoreError

API_REQUESTS_AT_ONCE = 2  # so that the database always has room for play

# Starts the session of a WebSocket, whose limits count against the address if there is one.
ServeSocket = Callable[[WebSocket, str | None], None]


class App(ABC):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if response := await self.answer(HTTPConnection(scope), scope["state"].get(WEBSOCKET)):
            scope["state"][RESPONSE_BYTES] = len(response.body)
            await response(scope, receive, send)

    @abstractmethod
    async def answer(self, request: HTTPConnection, socket: WebSocket | None) -> Response | None:
        """Return a response, or None after taking the socket that the request asks to open."""


class WorkerRoutes(App):
    """Takes any socket that no web page opened, and counts it against no address."""

    def __init__(self, serve_socket: ServeSocket) -> None:
        self._serve_socket = serve_socket

    async def answer(self, request: HTTPConnection, socket: WebSocket | None) -> Response | None:
        if socket is None or "Origin" in request.headers:
            return respond(HTTPStatus.FORBIDDEN, "This port is for the built-in bots.\n")
        self._serve_socket(socket, None)
        return None


class Routes(App):
    def __init__(
        self,
        club: Club,
        serve_socket: ServeSocket,
        trouble: Callable[[], str | None],
        settings: Settings,
        web_root: Path,
        expected_bots: Collection[str],
    ) -> None:
        self._club = club
        self._hall = club.hall
        self._serve_socket = serve_socket
        self._trouble = trouble
        self._api = Api(club)
        self._api_turns = asyncio.Semaphore(API_REQUESTS_AT_ONCE)
        self._open_files = OpenFileLimit()
        self._settings = settings
        self._site = load_site(web_root)
        self._expected_bots = set(expected_bots)
        self._public_url = urlsplit(settings.public_url or "")

    async def answer(self, request: HTTPConnection, socket: WebSocket | None) -> Response | None:
        path = self._route_of(request)
        if path == player_cookie.PATH and socket is None:
            return player_cookie.player_cookie(request, secure=self._is_https(request))
        if request.scope["method"] not in ("GET", "HEAD"):
            return wrong_method("GET", "HEAD")
        if path == "/ws":
            return self._admit(request, socket)
        try:
            return await self._get(path, request)
        except StoreError as error:
            return _unavailable(f"the server {error}")

    def _route_of(self, request: HTTPConnection) -> str:
        """Return the path without the sub-path, which a proxy may pass on or strip.

        A proxy hides /metrics, but cannot be expected to hide it under every spelling. So the path
        is not decoded, and /metrics is not found under the sub-path.
        """
        path: str = request.scope["raw_path"].decode()
        if path.startswith(("http://", "https://")):  # the absolute form
            path = "/" + path.partition("//")[2].partition("/")[2]
        prefix = self._public_url.path.rstrip("/")
        if path.startswith(f"{prefix}/") and path != f"{prefix}/metrics":
            return path.removeprefix(prefix)
        return path

    def _is_https(self, request: HTTPConnection) -> bool:
        public = self._public_url
        by_public_url = public.scheme == "https" and request.headers.get("Host") == public.netloc
        return by_public_url or request.scope["scheme"] == "https"

    def _admit(self, request: HTTPConnection, socket: WebSocket | None) -> Response | None:
        hall, address = self._hall, client_address(request)
        if shortage := self._open_files.shortage():
            hall.metrics.cut_off.labels("open_files").inc()
            return _unavailable(shortage)
        if not origin_allowed(request.headers, self._settings):
            hall.metrics.cut_off.labels("origins").inc()
            return respond(HTTPStatus.FORBIDDEN, "Pages from that origin may not connect.\n")
        limit = hall.limits.connections_per_address
        if hall.usage.connections[address] >= limit:
            hall.metrics.cut_off.labels("connections_per_address").inc()
            reason = f"Your address has its limit of {limit} connections open.\n"
            return respond(HTTPStatus.TOO_MANY_REQUESTS, reason)
        if socket is None:
            upgrade = {"Upgrade": "websocket", "Connection": "Upgrade"}
            return respond(HTTPStatus.UPGRADE_REQUIRED, "Open a WebSocket here.\n", extra=upgrade)
        self._serve_socket(socket, address)
        return None

    async def _get(self, path: str, request: HTTPConnection) -> Response:
        if path in self._site:
            return await self._site[path].respond(request)
        match path.split("/"):
            case ["", "healthz"]:
                return self._health()
            case ["", "metrics"]:
                if not (is_local(request) or await may_read(self._club, request)):
                    return unauthorized()
                metrics = generate_latest(self._hall.metrics.registry)
                return respond(HTTPStatus.OK, metrics, CONTENT_TYPE_LATEST)
            case ["", "api", *rest]:
                async with self._api_turns:
                    return await self._api.get(rest, request, client_address(request))
        return not_found()

    def _health(self) -> Response:
        trouble = self._trouble() or self._hall.journal.trouble
        if trouble := trouble or self._open_files.shortage():
            return _unavailable(trouble)
        missing = self._expected_bots - {offer.kind for offer in self._hall.workers.offers()}
        if missing:
            waiting = f"Waiting for bots: {', '.join(sorted(missing))}.\n"
            return respond(HTTPStatus.SERVICE_UNAVAILABLE, waiting)
        return respond(HTTPStatus.OK, "ok\n")


def _unavailable(cause: str) -> Response:
    return respond(HTTPStatus.SERVICE_UNAVAILABLE, f"Unavailable: {cause}.\n")
