"""Reading the server's HTTP routes."""

import http.client
import urllib.error
import urllib.request
from typing import TypeVar
from urllib.parse import quote

from pydantic import TypeAdapter, ValidationError

from playhall_clients.threads import off_the_loop
from playhall_protocol.afterwards import GameReplay, Standing
from playhall_protocol.errors import PlayhallError
from playhall_protocol.records import Record, commitment_to, seed_from

TIMEOUT_SECONDS = 10
LARGEST_BODY = 2**26
LONGEST_REASON = 300

Answer = TypeVar("Answer")


async def leaderboard(page: str, game: str, offset: int = 0) -> list[Standing]:
    body = await _fetch(f"{page}/api/leaderboard?game={quote(game)}&offset={offset}")
    return _parse(list[Standing], body, "leaderboard")


async def checked_replay(page: str, game_id: str) -> tuple[GameReplay, bool]:
    """A game's replay, and whether its seed follows from the secret that was committed to."""
    body = await _fetch(f"{page}/api/games/{quote(game_id, safe='')}/replay")
    saved = _parse(Record, await record(page, game_id), "record")
    secret = bytes.fromhex(saved.secret or "")
    expected = commitment_to(secret), seed_from(secret, saved.entropy or ()).hex()
    return _parse(GameReplay, body, "replay"), (saved.commitment, saved.seed) == expected


async def record(page: str, game_id: str) -> bytes:
    return await _fetch(f"{page}/api/games/{quote(game_id, safe='')}")


def _parse(model: type[Answer], body: bytes, name: str) -> Answer:
    try:
        return TypeAdapter(model).validate_json(body)
    except ValidationError:
        raise PlayhallError(f"the server's {name} cannot be read") from None


async def _fetch(url: str) -> bytes:
    return await off_the_loop(lambda: _get(url))


def _get(url: str) -> bytes:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))  # a proxy has no LAN
    try:
        with direct.open(url, timeout=TIMEOUT_SECONDS) as response:
            body: bytes = response.read(LARGEST_BODY)
            return body
    except urllib.error.HTTPError as error:
        cause = f"the server answered HTTP {error.code}"
        if error.headers.get_content_type() == "text/plain":
            reason = error.read(LONGEST_REASON).decode(errors="replace").strip()
            raise PlayhallError(f"{cause}: {reason}") from None
    except (OSError, ValueError, http.client.HTTPException) as error:
        cause = str(getattr(error, "reason", error))
    raise PlayhallError(f"cannot fetch {url}: {cause}")
