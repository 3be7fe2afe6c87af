"""Taking a player's name out of finished games, and pruning old ones, a few at a time."""

import json
from typing import Any

from pydantic_core import to_json

from playhall_server.storage.writes import (
    EraseFromGames,
    Erasure,
    ErasureFinished,
    PruneGames,
    Transaction,
    Write,
)

FORMER_PLAYER = "Former player"
GAMES_AT_ONCE = 25  # few enough that the moves in the same commit are not kept waiting

# Rebuilding a file or table removes all traces of deleted rows, but commits must wait for it.
QUICK_REBUILD_BYTES = 4 * 2**20  # the most that is rebuilt during play
REST_PER_REBUILD = 20  # times as long as it took, so that a flood of erasures cannot hog the store

_HISTORY_LINE = "player = $1 AND ended_ms = $2 AND game_id = $3"
_ERASING = {Erasure, EraseFromGames, ErasureFinished}


def erases(writes: list[Write]) -> bool:
    """Return whether a batch is part of an erasure, and so leaves traces to be scrubbed."""
    return not _ERASING.isdisjoint(map(type, writes))


async def erase_player(transaction: Transaction, erasure: Erasure) -> None:
    note = "INSERT INTO erasures (player, at_ms) VALUES ($1, $2) ON CONFLICT DO NOTHING"
    await transaction.executemany(note, [erasure])
    for statement in (
        "DELETE FROM players WHERE id = $1",
        "DELETE FROM ratings WHERE player = $1",
        "UPDATE tournaments SET title = '' WHERE director = $1",
    ):
        await transaction.executemany(statement, [(erasure.player,)])


async def erase_from_games(transaction: Transaction, erasing: EraseFromGames) -> None:
    """Erase a player from the next few games of their history, and delete those rows of it."""
    player = erasing.player
    # A game that ended just as they were erased may have rated them again.
    await transaction.executemany("DELETE FROM ratings WHERE player = $1", [(player,)])
    games = await transaction.fetch(
        "SELECT history.ended_ms, game_id, record FROM history LEFT JOIN games ON id = game_id"
        " WHERE player = $1 LIMIT $2",
        player,
        GAMES_AT_ONCE,
    )
    for ended_ms, _, record in games:
        if record is not None:
            await _erase_from_game(transaction, player, ended_ms, json.loads(record))
    lines = [(player, ended_ms, game_id) for ended_ms, game_id, _ in games]
    await transaction.executemany(f"DELETE FROM history WHERE {_HISTORY_LINE}", lines)


async def _erase_from_game(
    transaction: Transaction, player: str, ended_ms: int, record: dict[str, Any]
) -> None:
    for seated in record["players"]:
        if seated.get("player") == player:
            seated.update(player=None, name=FORMER_PLAYER)
    rewritten = (record["id"], to_json(record).decode())
    await transaction.executemany("UPDATE games SET record = $2 WHERE id = $1", [rewritten])
    # A worker may have named them in it. It is made again when it is next wanted.
    await transaction.executemany("DELETE FROM analyses WHERE game_id = $1", [(record["id"],)])
    names = [seated["name"] for seated in record["players"]]
    for other in _players_of(record):
        line = (other, ended_ms, record["id"])
        query = f"SELECT summary FROM history WHERE {_HISTORY_LINE}"
        for (summary,) in await transaction.fetch(query, *line):
            renamed = to_json({**json.loads(summary), "names": names}).decode()
            update = f"UPDATE history SET summary = $4 WHERE {_HISTORY_LINE}"
            await transaction.executemany(update, [(*line, renamed)])


async def prune(transaction: Transaction, pruning: PruneGames) -> None:
    """Delete the oldest games, with their analyses and rows of history. Ratings stay."""
    query = "SELECT id, ended_ms, record FROM games WHERE ended_ms < $1 ORDER BY ended_ms LIMIT $2"
    games = await transaction.fetch(query, pruning.before_ms, GAMES_AT_ONCE)
    lines = [
        (player, ended_ms, game_id)
        for game_id, ended_ms, record in games
        for player in _players_of(json.loads(record))
    ]
    ids = [(game_id,) for game_id, _, _ in games]
    await transaction.executemany(f"DELETE FROM history WHERE {_HISTORY_LINE}", lines)
    await transaction.executemany("DELETE FROM analyses WHERE game_id = $1", ids)
    await transaction.executemany("DELETE FROM games WHERE id = $1", ids)
    await transaction.executemany(
        "DELETE FROM tournaments WHERE code IN"
        " (SELECT code FROM tournaments WHERE ended_ms < $1 LIMIT $2)",
        [(pruning.before_ms, GAMES_AT_ONCE)],
    )


def _players_of(record: dict[str, Any]) -> list[str]:
    return [seated["player"] for seated in record["players"] if seated.get("player")]
