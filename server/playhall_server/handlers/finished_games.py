"""Requests about finished games."""

from playhall_protocol.errors import Refused
from playhall_protocol.finished_games import PastGame
from playhall_protocol.to_client import Games
from playhall_protocol.to_server import Analysed, ListGames
from playhall_server.handlers.context import RequestContext
from playhall_server.storage.writes import StoredAnalysis

PAGE = 50


async def list_games(context: RequestContext, request: ListGames) -> None:
    summaries = await context.hall.store.history(context.player.id, request.before, PAGE + 1)
    games = [PastGame.model_validate_json(summary) for summary in summaries[:PAGE]]
    context.send(Games(games=games, more=len(summaries) > PAGE))


def analysed(context: RequestContext, request: Analysed) -> None:
    if not context.hall.workers.is_trusted(context.peer):
        raise Refused("not_allowed", "only a worker on call can send an analysis")
    context.hall.journal.write(StoredAnalysis(request.game_id, request.analysis.model_dump_json()))
