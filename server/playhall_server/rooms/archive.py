"""The record, game histories and rating changes that are stored when a game ends."""

from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime

from playhall_protocol.finished_games import PastGame
from playhall_protocol.records import Record
from playhall_server.storage.ratings import Outcome, RatedSeat
from playhall_server.storage.writes import FinishedGame, HistoryRow, Write


def writes_for(record: Record, ended_ms: int) -> list[Write]:
    """Return the writes for an ended game. They share one commit, so it is rated exactly once."""
    writes = list(_record_and_histories(record, ended_ms))
    if record.outcome and not record.outcome.unrated:
        writes.append(_rated(record))
    return writes


def mostly_assisted(record: Record) -> set[int]:
    """Return the seats that had most of their moves made for them."""
    assisted = Counter(record.moves[index][0] for index in record.assisted or ())
    moves = Counter(seat for seat, _ in record.moves if seat in assisted)
    return {seat for seat in assisted if 2 * assisted[seat] > moves[seat]}


def _assisted_at_end(record: Record) -> set[int]:
    """Return the seats whose last move was made for them."""
    last_moves = {seat: index for index, (seat, _) in enumerate(record.moves)}
    return {seat for seat, index in last_moves.items() if index in (record.assisted or ())}


def _record_and_histories(record: Record, ended_ms: int) -> Iterator[Write]:
    assert record.id is not None and record.players is not None
    yield FinishedGame(record.id, record.game, ended_ms, record.model_dump_json())
    ended = datetime.fromtimestamp(ended_ms / 1000, UTC).isoformat(timespec="seconds")
    assisted = mostly_assisted(record) | _assisted_at_end(record)
    names = [player.name for player in record.players]
    for seat, player in enumerate(record.players):
        if player.player and not player.kind:  # a worker's bot never comes back to look
            summary = PastGame(
                id=record.id,
                game=record.game,
                ended=ended,
                names=names,
                seat=seat,
                result=record.result,
                assisted=seat in assisted,
                abandoned=seat == record.abandoned_by,
            )
            yield HistoryRow(player.player, ended_ms, record.id, summary.model_dump_json())


def _rated(record: Record) -> Outcome:
    assert record.players and record.outcome
    seats = tuple(
        RatedSeat(
            player=f"bot:{player.kind}" if player.kind else player.player or "",
            name=player.kind or player.name,
            bot=player.bot,
            side=seat.side,
            won=seat.verdict in ("won", "stopped"),
            assisted=seat.verdict == "forfeited",
        )
        for player, seat in zip(record.players, record.outcome.seats, strict=True)
    )
    only = None if record.abandoned_by is None else seats[record.abandoned_by].player
    return Outcome(record.game, seats, only)
