"""The routes under /api/. None of them shows anything of a running game."""

import asyncio
import gzip
import logging
from http import HTTPStatus
from urllib.parse import parse_qs

from pydantic_core import to_json
from websockets.http11 import Request, Response

from playhall_engine.installed import installed_games
from playhall_protocol.base import room_code
from playhall_protocol.errors import Refused
from playhall_server.afterwards.analysts import Analysts
from playhall_server.afterwards.replays import replay_json
from playhall_server.edge.responses import JSON, accepts_gzip, respond
from playhall_server.hall import Hall
from playhall_server.rooms import views

log = logging.getLogger(__name__)

LEADERBOARD_PAGE = 500
WORTH_COMPRESSING = 4096


class Api:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._analysts = Analysts(hall.store, hall.workers, hall.journal, hall.clock)

    async def get(self, path: list[str], request: Request, address: str) -> Response:
        store = self._hall.store
        match path:
            case ["leaderboard"]:
                return await self._leaderboard(request)
            case ["rooms", code]:
                return await self._invitation(room_code(code), address)
            case ["games", game_id]:
                if record := await store.record(game_id):
                    return await _json(f"{record}\n".encode(), request)
            case ["games", game_id, "replay"]:
                if not self._hall.usage.replays.take(address):
                    return respond(
                        HTTPStatus.TOO_MANY_REQUESTS, "Too many replays; wait a moment.\n"
                    )
                if record := await store.record(game_id):
                    return await _replay(record, request)
            case ["games", game_id, "analysis"]:
                if status := await self._analysts.status(game_id):
                    return await _json(to_json(status), request)
            case _:
                return respond(HTTPStatus.NOT_FOUND, "There is no such page.\n")
        return respond(HTTPStatus.NOT_FOUND, "No finished game has that id.\n")

    async def _invitation(self, code: str, address: str) -> Response:
        """A wrong code counts as a failed join, so that this is no way to guess them."""
        failed_joins = self._hall.usage.failed_joins
        if failed_joins.spent(address):
            return respond(HTTPStatus.TOO_MANY_REQUESTS, "Too many wrong codes; wait a moment.\n")
        room = await self._hall.directory.look_at(code) if code.isalpha() else None
        if room is None:
            failed_joins.take(address)
            return respond(HTTPStatus.NOT_FOUND, "There is no such room.\n")
        return respond(HTTPStatus.OK, to_json(views.invitation(room)), JSON)

    async def _leaderboard(self, request: Request) -> Response:
        query = {
            key: values[-1] for key, values in parse_qs(request.path.partition("?")[2]).items()
        }
        game, offset = query.get("game", ""), query.get("offset", "0")
        games = installed_games()
        if game not in games:
            return respond(HTTPStatus.BAD_REQUEST, f"Give game= one of {', '.join(games)}.\n")
        if not (offset.isdecimal() and len(offset) < 10):
            return respond(HTTPStatus.BAD_REQUEST, "Give offset= a whole number.\n")
        standings = await self._hall.store.leaderboard(game, int(offset), LEADERBOARD_PAGE)
        return await _json(to_json(standings), request)


async def _replay(record: str, request: Request) -> Response:
    try:
        return await _json(await replay_json(record), request)
    except Refused as refusal:
        cause = refusal.message
    except Exception:  # in a plug-in
        log.exception("a replay failed")
        cause = "the game's own code hit a fault"
    text = f"This game's record is kept, but it cannot be replayed here: {cause}.\n"
    return respond(HTTPStatus.SERVICE_UNAVAILABLE, text)


async def _json(body: bytes, request: Request) -> Response:
    if len(body) < WORTH_COMPRESSING or not accepts_gzip(request):
        return respond(HTTPStatus.OK, body, JSON)
    packed = await asyncio.to_thread(gzip.compress, body, 5)
    return respond(HTTPStatus.OK, packed, JSON, {"Content-Encoding": "gzip"})
