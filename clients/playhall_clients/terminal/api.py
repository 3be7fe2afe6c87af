"""Reading the server's HTTP routes."""

import http.client
import urllib.error
import urllib.request

from pydantic import TypeAdapter, ValidationError

from playhall_clients.threads import off_the_loop
from playhall_protocol.afterwards import Standing
from playhall_protocol.errors import PlayhallError

TIMEOUT_SECONDS = 10
LARGEST_BODY = 2**26

_standings = TypeAdapter(list[Standing])


async def leaderboard(page: str, game: str, offset: int = 0) -> list[Standing]:
    body = await fetch(f"{page}/api/leaderboard?game={game}&offset={offset}")
    try:
        return _standings.validate_json(body)
    except ValidationError:
        raise PlayhallError("the server's leaderboard cannot be read") from None


async def fetch(url: str) -> bytes:
    return await off_the_loop(lambda: _get(url))


def _get(url: str) -> bytes:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))  # a proxy has no LAN
    try:
        with direct.open(url, timeout=TIMEOUT_SECONDS) as response:
            body: bytes = response.read(LARGEST_BODY)
            return body
    except urllib.error.HTTPError as error:
        cause = f"the server answered HTTP {error.code}"
    except (OSError, ValueError, http.client.HTTPException) as error:
        cause = str(getattr(error, "reason", error))
    raise PlayhallError(f"cannot fetch {url}: {cause}")
