"""Ranking a tournament's entrants by their points and tie-breaks.

A Swiss treats unplayed rounds as FIDE's tie-break rules of 2023 do (C.07, article 16), except that
a round which a player forfeits adds nothing to their own tie-breaks.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from playhall_protocol.club import Format, TieBreak
from playhall_server.club.tournaments.scoring import DRAW, WIN
from playhall_server.club.tournaments.state import Table, Tournament

_BUCHHOLZ = TieBreak(
    title="Buchholz",
    about="Your opponents' points, or your own for a round with none",
)
_SONNEBORN = TieBreak(
    title="Sonneborn-Berger", about="Your opponents' points, times what you earned against them"
)
_WINS = TieBreak(title="Wins", about="Games won, but not by forfeit")
TIE_BREAKS: dict[Format, list[TieBreak]] = {
    "round_robin": [_SONNEBORN, _WINS],
    "swiss": [_BUCHHOLZ, _SONNEBORN, _WINS],
    "knockout": [_WINS],
}


@dataclass
class Tally:
    player: str
    may_win: bool = True  # they have neither withdrawn early nor been disqualified
    points: float = 0.0
    games: int = 0
    wins: int = 0
    byes: int = 0
    last_paired: int = 0  # the last round in which they had a table or a bye
    reached: int = 0  # the round that a knockout's entrant has earned a place in
    tables: list[Table] = field(default_factory=list)
    tie_breaks: list[float] = field(default_factory=list)
    rank: int = 0


def standings(tournament: Tournament) -> list[Tally]:
    """Return the standings, best first. Players tied after every tie-break share a rank."""
    tallies = _tallies(tournament)
    contenders, is_knockout = set(tournament.contenders()), tournament.format == "knockout"
    merits: dict[str, tuple[float, ...]] = {}
    for player, tally in tallies.items():
        figures = _tie_breaks(tournament, tally, tallies)
        tally.tie_breaks = [figures[rule.title] for rule in TIE_BREAKS[tournament.format]]
        progress = (player in contenders, tally.reached, tally.may_win) if is_knockout else ()
        merits[player] = *progress, tally.points, *tally.tie_breaks
    best = max((merits[player] for player, one in tallies.items() if one.may_win), default=None)

    def sort_key(tally: Tally) -> tuple[float, ...]:
        merit = merits[tally.player]
        leads = tally.may_win and merit == best
        return not tournament.entrants[tally.player].disqualified, leads, *merit

    ordered = sorted(tallies.values(), key=sort_key, reverse=True)
    ranks: dict[tuple[float, ...], int] = {}
    for place, tally in enumerate(ordered, 1):
        tally.rank = ranks.setdefault(sort_key(tally), place)
    return ordered


def _tallies(tournament: Tournament) -> dict[str, Tally]:
    tallies = {
        player: Tally(player, may_win=not (one.left_early or one.disqualified))
        for player, one in tournament.entrants.items()
    }
    # In a knockout, going on is all that a bye or a walkover earns.
    played_only = tournament.format == "knockout" and tournament.revision > 1
    bye_points = (
        0.0 if played_only or tournament.format == "round_robin" else WIN * tournament.games
    )
    for number, one in enumerate(tournament.rounds, 1):
        for tally in map(tallies.__getitem__, one.byes):
            tally.points += bye_points
            tally.byes += 1
            tally.last_paired, tally.reached = number, number + 1
        for table in one.tables:
            for player in table.players:
                tally = tallies[player]
                played = [
                    score for score in table.scores if score.game_id and player in score.points
                ]
                counted = played if played_only else table.scores
                tally.points += sum(score.points.get(player, 0) for score in counted)
                tally.games += len(played)
                tally.wins += sum(
                    score.points[player] == WIN and player not in score.by_forfeit
                    for score in played
                )
                tally.last_paired = number
                tally.reached = number + (not table.decided or player == table.advances)
                tally.tables.append(table)
    return tallies


def _tie_breaks(
    tournament: Tournament, tally: Tally, tallies: dict[str, Tally]
) -> dict[str, float]:
    if tournament.format == "swiss" and tournament.revision > 1:
        rounds = list(_swiss_opposition(tournament, tally, tallies))
    else:
        rounds = [
            (_mean([tallies[one].points for one in others]), table.points(tally.player))
            for table, others in _opponents(tally)
        ]
    return {
        _BUCHHOLZ.title: round(sum(opposition for opposition, _ in rounds), 2),
        _SONNEBORN.title: round(sum(opposition * earned for opposition, earned in rounds), 2),
        _WINS.title: float(tally.wins),
    }


def _swiss_opposition(
    tournament: Tournament, tally: Tally, tallies: dict[str, Tally]
) -> Iterator[tuple[float, float]]:
    """Yield each round's opposition, and the points earned against it.

    Where nobody opposed them, a virtual opponent has the player's own points.
    """
    rounds, games = len(tournament.rounds), tournament.games

    def adjusted(opponent: str) -> float:  # the rounds since they dropped out count as draws
        return tallies[opponent].points + DRAW * games * (rounds - tallies[opponent].last_paired)

    for table, others in _opponents(tally):
        absent = set(table.players).intersection(*(score.forfeits for score in table.scores))
        if tally.player not in absent:
            opposition = [tally.points if one in absent else adjusted(one) for one in others]
            yield _mean(opposition), table.points(tally.player)
    yield from [(tally.points, WIN * games)] * tally.byes
    yield from [(tally.points, 0.0)] * (rounds - tally.byes - len(tally.tables))


def _opponents(tally: Tally) -> Iterator[tuple[Table, list[str]]]:
    """Yield each of a player's tables that has a result, with the others at it."""
    for table in tally.tables:
        if table.scores:
            yield table, [one for one in table.players if one != tally.player]


def _mean(points: list[float]) -> float:
    return sum(points) / len(points)
