"""Requests about finished games."""

import json

from playhall_engine.outcome_words import outcome_words
from playhall_protocol.base import placeholders
from playhall_protocol.errors import Refused
from playhall_protocol.finished_games import PastGame
from playhall_protocol.outcome import OutcomeWords
from playhall_protocol.records import Record
from playhall_protocol.to_client import Games
from playhall_protocol.to_server import Analysed, ListGames
from playhall_server.handlers.context import RequestContext
from playhall_server.rooms.archive import past_game
from playhall_server.storage.store import Store
from playhall_server.storage.writes import StoredAnalysis

PAGE = 50


async def list_games(context: RequestContext, request: ListGames) -> None:
    store = context.hall.store
    rows = await store.history(context.player.id, request.before, PAGE + 1)
    games = [
        game.model_copy(update={"words": _words(game), "rating_change": change})
        for summary, change in rows[:PAGE]
        if (game := await _past_game(store, summary))
    ]
    context.send(Games(games=games, more=len(rows) > PAGE))


async def _past_game(store: Store, summary: str) -> PastGame | None:
    """Read a row of history. One from before outcomes were stored is made again from its record."""
    fields = json.loads(summary)
    if "outcome" in fields:
        return PastGame.model_validate(fields)
    stored = await store.record(fields["id"])
    if stored is None:  # it has just been pruned
        return None
    return past_game(Record.model_validate(json.loads(stored)), fields["seat"], fields["ended"])


def _words(game: PastGame) -> OutcomeWords:
    words = outcome_words(game.outcome, placeholders(len(game.names)), game.seat)
    if game.assisted and game.result and not game.outcome.seats[game.seat].cause:
        words.notes.append("A stand-in or the clock made your last move.")
    return words


def analysed(context: RequestContext, request: Analysed) -> None:
    if not context.hall.workers.is_trusted(context.peer):
        raise Refused("not_allowed", "only a worker on call can send an analysis")
    context.hall.journal.write(StoredAnalysis(request.game_id, request.analysis.model_dump_json()))
