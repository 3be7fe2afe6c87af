"""The record, game histories and rating changes that are stored when a game ends."""

from datetime import UTC, datetime

from playhall_engine.records.outcome import outcome_of
from playhall_protocol.finished_games import PastGame
from playhall_protocol.records import Record
from playhall_server.storage.ratings import RatedGame
from playhall_server.storage.writes import FinishedGame, HistoryRow, Write


def writes_for(record: Record, ended_ms: int) -> list[Write]:
    """Return the writes for an ended game. They share one commit, so it is rated exactly once."""
    assert record.id and record.players and record.outcome
    writes: list[Write] = [FinishedGame(record.id, record.game, ended_ms, record.model_dump_json())]
    ended = datetime.fromtimestamp(ended_ms / 1000, UTC).isoformat(timespec="seconds")
    for seat, player in enumerate(record.players):
        if player.player and not player.kind:  # a worker's bot never comes back to look
            summary = past_game(record, seat, ended).model_dump_json()
            writes.append(HistoryRow(player.player, ended_ms, record.id, summary))
    if not record.outcome.unrated:
        writes.append(RatedGame(record.game, record.players, record.outcome, ended_ms, record.id))
    return writes


def past_game(record: Record, seat: int, ended: str) -> PastGame:
    """Return a game as it is listed for the player of one seat."""
    assert record.id and record.players
    moves, assisted = record.moves, record.assisted or ()
    last_move = next((at for at in reversed(range(len(moves))) if moves[at][0] == seat), None)
    outcome = outcome_of(record)
    return PastGame(
        id=record.id,
        game=record.game,
        ended=ended,
        names=[player.name for player in record.players],
        seat=seat,
        result=record.result,
        outcome=outcome,
        assisted=last_move in assisted and last_move not in record.handed_over(),
        abandoned=outcome.seats[seat].cause == "quit",
    )
