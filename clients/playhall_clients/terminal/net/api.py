"""A client for the server's HTTP routes."""

import http.client
import urllib.error
import urllib.request
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar
from urllib.parse import quote

from pydantic import TypeAdapter, ValidationError

from playhall_clients.threads import to_daemon_thread
from playhall_clients.user_agent import USER_AGENT
from playhall_protocol.club import QueueSize, Tournament
from playhall_protocol.errors import PlayhallError
from playhall_protocol.finished_games import GameReplay, Standing
from playhall_protocol.records import Record, commitment_to, seed_from

TIMEOUT_SECONDS = 10
MAX_BODY_BYTES = 2**26
MAX_REASON_BYTES = 300

Body = TypeVar("Body")


@dataclass(frozen=True)
class Api:
    """`page` is the server's address, without a final slash. `proxy` is as for `connect`."""

    page: str
    proxy: str | bool = False
    token: Callable[[], str] | None = None  # gives the player's, which a private server needs

    async def leaderboard(self, game: str, offset: int = 0) -> list[Standing]:
        body = await self._fetch(f"leaderboard?game={quote(game)}&offset={offset}")
        return _parse(list[Standing], body, "leaderboard")

    async def queues(self) -> list[QueueSize]:
        return _parse(list[QueueSize], await self._fetch("queues"), "list of queues")

    async def tournament(self, code: str) -> Tournament:
        body = await self._fetch(f"tournaments/{quote(code, safe='')}")
        return _parse(Tournament, body, "tournament")

    async def checked_replay(self, game_id: str) -> tuple[GameReplay, bool]:
        """Return a game's replay, and whether its seed follows from the committed secret."""
        body = await self._fetch(f"games/{quote(game_id, safe='')}/replay")
        saved = _parse(Record, await self.record(game_id), "record")
        secret = bytes.fromhex(saved.secret or "")
        expected = commitment_to(secret), seed_from(secret, saved.entropy or ()).hex()
        return _parse(GameReplay, body, "replay"), (saved.commitment, saved.seed) == expected

    async def record(self, game_id: str) -> bytes:
        return await self._fetch(f"games/{quote(game_id, safe='')}")

    async def _fetch(self, route: str) -> bytes:
        url, token = f"{self.page}/api/{route}", self.token() if self.token else None
        return await to_daemon_thread(lambda: _get(url, self.proxy, token))


def _parse(model: type[Body], body: bytes, name: str) -> Body:
    try:
        return TypeAdapter(model).validate_json(body)
    except ValidationError:
        raise PlayhallError(f"the server's {name} cannot be read") from None


def _get(url: str, proxy: str | bool, token: str | None) -> bytes:
    named = {"http": proxy, "https": proxy} if isinstance(proxy, str) else {}
    handler = urllib.request.ProxyHandler(None if proxy is True else named)  # None: the system's
    try:
        request = urllib.request.Request(url, headers={"User-Agent": USER_AGENT})
        opener = urllib.request.build_opener(handler)
        if token:
            request.add_unredirected_header("Authorization", f"Bearer {token}")
        with opener.open(request, timeout=TIMEOUT_SECONDS) as response:
            body: bytes = response.read(MAX_BODY_BYTES)
            return body
    except urllib.error.HTTPError as error:
        cause = f"the server answered HTTP {error.code}"
        if error.headers.get_content_type() == "text/plain":
            reason = error.read(MAX_REASON_BYTES).decode(errors="replace").strip()
            raise PlayhallError(f"{cause}: {reason}") from None
    except (OSError, ValueError, http.client.HTTPException) as error:
        cause = str(getattr(error, "reason", error))
    raise PlayhallError(f"cannot fetch {url}: {cause}")
