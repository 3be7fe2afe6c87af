"""Requests about finished games."""

from playhall_protocol.afterwards import PastGame
from playhall_protocol.errors import Refused
from playhall_protocol.to_client import Games
from playhall_protocol.to_server import Analysed, ListGames
from playhall_server.handlers.call import Call
from playhall_server.storage.writes import StoredAnalysis

PAGE = 50


async def list_games(call: Call, request: ListGames) -> None:
    summaries = await call.hall.store.history(call.player.id, request.before, PAGE + 1)
    games = [PastGame.model_validate_json(summary) for summary in summaries[:PAGE]]
    call.hall.journal.send(call.peer, Games(games=games, more=len(summaries) > PAGE))


def analysed(call: Call, request: Analysed) -> None:
    if not call.hall.workers.is_trusted(call.peer):
        raise Refused("not_allowed", "only a worker on call can send an analysis")
    call.hall.journal.write(StoredAnalysis(request.game_id, request.analysis.model_dump_json()))
