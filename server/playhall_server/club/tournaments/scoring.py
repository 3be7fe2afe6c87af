"""The points that a game's outcome earns, and when a table has nothing left to play for."""

from collections.abc import Collection

from playhall_engine.records.outcome import outcome_of
from playhall_protocol.club import Format
from playhall_protocol.outcome import Verdict
from playhall_protocol.records import Record
from playhall_server.club.tournaments.state import Score, Table, Tournament

WIN, DRAW = 1.0, 0.5
PLAY_OFF_GAMES = 2  # at a knockout's tied table
_POINTS: dict[Verdict, float] = {"won": WIN, "drew": DRAW}

_GAMES = (
    "A win earns 1 point, and a draw ½. You forfeit a game if you withdraw, do not turn up, or "
    "have most of your moves made for you. Whoever withdraws early cannot take first place."
)
SCORING: dict[Format, str] = {
    "round_robin": f"{_GAMES} A bye earns nothing.",
    "swiss": f"{_GAMES} A bye counts as winning every game of the round.",
    "knockout": f"{_GAMES} The best at each table goes on, as does whoever has a bye. A match ends "
    "once it is decided. A tie plays up to two more games, and then the higher seed goes on. "
    "Places go by the round reached. A bye or a walkover adds no points to the standings.",
}


def score(record: Record, entrants: Collection[str]) -> Score:
    """Score a game for a table's entrants. One who had no seat was away, and forfeits it."""
    seats = list(zip(record.players or (), outcome_of(record).seats, strict=True))
    verdicts = {one.player: seat.verdict for one, seat in seats}
    return Score(
        game_id=record.id,
        points={one: _POINTS.get(verdicts[one], 0) for one in entrants if one in verdicts},
        forfeits=[one for one in entrants if verdicts.get(one, "forfeited") == "forfeited"],
        by_forfeit=[one.player for one, seat in seats if one.player and seat.by_forfeit],
    )


def with_walkover(tournament: Tournament, table: Table, present: Collection[str]) -> Table:
    """Finish a table, awarding all its remaining games to whoever is present."""
    remaining = max(1, tournament.games - len(table.scores))
    walkover = Score(
        game_id=None,
        points=dict.fromkeys(present, WIN * remaining),
        forfeits=[one for one in table.players if one not in present],
    )
    return _finished(tournament, table.replace(scores=[*table.scores, walkover]))


def finished_if_decided(tournament: Tournament, table: Table) -> Table:
    """Finish a table, unless it has another game that matters."""
    remaining = tournament.games - len(table.scores)
    if tournament.format == "knockout":
        points = sorted(map(table.points, _contenders_at(tournament, table)), reverse=True)
        if len(points) < 2 or points[0] - points[1] > WIN * max(0, remaining):
            return _finished(tournament, table)
        remaining += PLAY_OFF_GAMES
    return table if remaining > 0 else _finished(tournament, table)


def _finished(tournament: Tournament, table: Table) -> Table:
    if tournament.format != "knockout":
        return table.replace(done=True)
    best = max(
        _contenders_at(tournament, table),
        key=lambda one: (table.points(one), tournament.entrants[one].available),
        default=None,
    )
    return table.replace(done=True, advances=best)


def _contenders_at(tournament: Tournament, table: Table) -> list[str]:
    """Return those at a table who could go on from it, by seed."""
    return [player for player in tournament.contenders() if player in table.players]
