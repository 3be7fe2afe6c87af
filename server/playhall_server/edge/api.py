"""The routes under /api/. None of them shows anything of a running game."""

import logging
from http import HTTPStatus
from weakref import WeakKeyDictionary

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json
from starlette.requests import HTTPConnection
from starlette.responses import Response

from playhall_engine.installed import find_game, installed_games
from playhall_protocol.base import Options, room_code
from playhall_protocol.club import ServerInfo, StandingAnnouncement
from playhall_protocol.errors import Refused
from playhall_protocol.offers import RulesCheck
from playhall_server.club.club import Club
from playhall_server.club.tournaments.pages import Page, View
from playhall_server.edge.authorization import may_read, unauthorized
from playhall_server.edge.responses import CSV, JSON, Content, not_found, respond
from playhall_server.finished_games.analysis_jobs import AnalysisJobs
from playhall_server.finished_games.replays import replay_json
from playhall_server.rooms.messages import views

log = logging.getLogger(__name__)

LEADERBOARD_PAGE = 500

_OPTIONS: TypeAdapter[Options] = TypeAdapter(Options)


class Api:
    def __init__(self, club: Club) -> None:
        self._club = club
        self._hall = club.hall
        self._analysis_jobs = AnalysisJobs(club.hall)
        # So that a tournament's page is compressed and hashed once for as long as it stands.
        self._contents: WeakKeyDictionary[Page, Content] = WeakKeyDictionary()

    async def get(self, path: list[str], request: HTTPConnection, address: str) -> Response:
        store, usage, club = self._hall.store, self._hall.usage, self._club
        if path != ["server"] and not await may_read(club, request):
            return unauthorized()
        match path:
            case ["server"]:
                info = ServerInfo(
                    name=club.name, password=bool(club.password), url=self._hall.share_url
                )
                return await _json(to_json(info), request)
            case ["announcement"]:
                standing = StandingAnnouncement(text=club.announcement.text)
                return await _json(to_json(standing), request)
            case ["rules"]:
                return await _check_rules(request)
            case ["queues"]:
                sizes = await club.on_all_nodes(club.commands.queue_sizes)
                return await _json(to_json(sizes), request)
            case ["rooms" | "tournaments", _] if usage.failed_joins.is_exhausted(address):
                return respond(
                    HTTPStatus.TOO_MANY_REQUESTS, "Too many wrong codes; wait a moment.\n"
                )
            case ["tournaments", name]:
                return await self._tournament(name, request, address)
            case ["leaderboard"]:
                return await self._leaderboard(request)
            case ["rooms", code]:
                return await self._invitation(room_code(code), address)
            case ["games", game_id]:
                if record := await store.record(game_id):
                    return await _json(f"{record}\n".encode(), request)
            case ["games", game_id, "replay"]:
                if not usage.replays.take(address):
                    return respond(
                        HTTPStatus.TOO_MANY_REQUESTS, "Too many replays; wait a moment.\n"
                    )
                if record := await store.record(game_id):
                    return await _replay(record, request)
            case ["games", game_id, "analysis"]:
                if status := await self._analysis_jobs.status(game_id):
                    return await _json(to_json(status), request)
            case _:
                return not_found()
        return respond(HTTPStatus.NOT_FOUND, "No finished game has that id.\n")

    async def _invitation(self, code: str, address: str) -> Response:
        room = await self._hall.directory.read_room(code) if code.isalpha() else None
        if room is None:
            return self._wrong_code("room", address)
        return respond(HTTPStatus.OK, to_json(views.invitation(room)), JSON)

    async def _tournament(self, name: str, request: HTTPConnection, address: str) -> Response:
        code = room_code(name.removesuffix(".csv"))
        view: View
        match _query(request).get("round"):
            case _ if name.endswith(".csv"):
                view = "csv"
            case None:
                view = "latest"
            case "all":
                view = "all"
            case number if _is_number(number):
                view = int(number)
            case _:
                return respond(HTTPStatus.BAD_REQUEST, "Give round= a whole number, or all.\n")
        page = await self._club.tournament_pages.get(code, view) if code.isalpha() else None
        if page is None:
            return self._wrong_code("tournament", address)
        if view == "csv":
            download = {"Content-Disposition": f'attachment; filename="tournament-{code}.csv"'}
            return respond(HTTPStatus.OK, page.body, CSV, download)
        content = self._contents.setdefault(page, Content(page.body, JSON, "private, no-cache"))
        return await content.respond(request)

    def _wrong_code(self, of: str, address: str) -> Response:
        """Respond 404, and count a failed join so that codes cannot be guessed here."""
        self._hall.usage.failed_joins.take(address)
        return respond(HTTPStatus.NOT_FOUND, f"There is no such {of}.\n")

    async def _leaderboard(self, request: HTTPConnection) -> Response:
        query = _query(request)
        game, offset = query.get("game", ""), query.get("offset", "0")
        games = installed_games()
        if game not in games:
            return respond(HTTPStatus.BAD_REQUEST, f"Give game= one of {', '.join(games)}.\n")
        if not _is_number(offset):
            return respond(HTTPStatus.BAD_REQUEST, "Give offset= a whole number.\n")
        standings = await self._hall.store.leaderboard(game, int(offset), LEADERBOARD_PAGE)
        return await _json(to_json(standings), request)


def _query(request: HTTPConnection) -> dict[str, str]:
    return {name: value for name, value in request.query_params.items() if value}


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 10


async def _check_rules(request: HTTPConnection) -> Response:
    query = _query(request)
    seats = query.get("seats", "")
    if not _is_number(seats):
        return respond(HTTPStatus.BAD_REQUEST, "Give seats= a whole number.\n")
    try:
        options = _OPTIONS.validate_json(query.get("rules", "{}"))
    except ValidationError:
        return respond(HTTPStatus.BAD_REQUEST, "Give rules= a JSON object of options.\n")
    try:
        game = find_game(query.get("game", ""))
        rules = game.parse_rules(int(seats), options).model_dump(mode="json")
    except Refused as refusal:
        return await _json(to_json(RulesCheck(problem=refusal.message, warnings=[])), request)
    warnings = views.help_and_warnings(game, int(seats), rules)["warnings"]
    return await _json(to_json(RulesCheck(problem=None, warnings=warnings)), request)


async def _replay(record: str, request: HTTPConnection) -> Response:
    try:
        return await _json(await replay_json(record), request)
    except Refused as refusal:
        cause = refusal.message
    except Exception:  # in a plug-in
        log.exception("a replay failed")
        cause = "the game's own code hit a fault"
    text = f"This game's record is kept, but it cannot be replayed here: {cause}.\n"
    return respond(HTTPStatus.SERVICE_UNAVAILABLE, text)


async def _json(body: bytes, request: HTTPConnection) -> Response:
    return await Content(body, JSON).respond(request)
