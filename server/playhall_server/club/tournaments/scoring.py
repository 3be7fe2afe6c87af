"""Scoring a game from its record, and ranking entrants by their points."""

from collections.abc import Collection
from dataclasses import dataclass, field

from playhall_protocol.club import Format, TieBreak
from playhall_protocol.records import Record
from playhall_server.club.tournaments.state import Score, Table, Tournament
from playhall_server.rooms.archive import mostly_assisted

WIN, DRAW = 1.0, 0.5

_GAMES = (
    "A win earns 1 point. A game that everybody or nobody wins earns ½. "
    "Whoever has most of their moves made for them forfeits the game."
)
SCORING: dict[Format, str] = {
    "round_robin": f"{_GAMES} A bye earns nothing.",
    "swiss": f"{_GAMES} A bye counts as winning every game of the round.",
    "knockout": f"{_GAMES} The best at each table goes on, as does whoever has a bye. A tie plays "
    "up to two more games, and then the higher seed goes on. Places go by the round reached.",
}

_BUCHHOLZ = TieBreak(title="Buchholz", about="Your opponents' points, averaged at each table")
_SONNEBORN = TieBreak(
    title="Sonneborn-Berger", about="Your opponents' points, times what you earned against them"
)
_WINS = TieBreak(title="Wins", about="Games won at the table")
TIE_BREAKS: dict[Format, list[TieBreak]] = {
    "round_robin": [_SONNEBORN, _WINS],
    "swiss": [_BUCHHOLZ, _SONNEBORN, _WINS],
    "knockout": [_WINS],
}


def forfeiters(record: Record) -> set[str]:
    players = record.players or ()
    return {players[seat].player or "" for seat in mostly_assisted(record)}


def score(record: Record, entrants: Collection[str]) -> Score:
    seated = [player.player or "" for player in record.players or ()]
    forfeited = forfeiters(record)
    winners = {seated[seat] for seat in record.result.winners} if record.result else set()
    earned = winners - forfeited
    if not earned or winners == set(seated):  # nobody beat anybody, so those who stayed share it
        earned = set(seated) - forfeited
        worth = WIN if len(earned) == 1 else DRAW
    else:
        worth = WIN
    points = {one: worth if one in earned else 0.0 for one in seated if one in entrants}
    return Score(game_id=record.id, points=points)


@dataclass
class Tally:
    player: str
    points: float = 0.0
    games: int = 0
    wins: int = 0
    byes: int = 0
    reached: int = 0  # the round that a knockout's entrant has earned a place in
    tables: list[tuple[Table, float]] = field(default_factory=list)  # with its points at each
    tie_breaks: list[float] = field(default_factory=list)
    rank: int = 0


def standings(tournament: Tournament) -> list[Tally]:
    """Return the standings, best first. Players tied after every tie-break share a rank."""
    tallies = _tallies(tournament)
    for tally in tallies.values():
        figures = _tie_breaks(tally, tallies)
        tally.tie_breaks = [figures[rule.title] for rule in TIE_BREAKS[tournament.format]]
    contenders, is_knockout = set(tournament.contenders()), tournament.format == "knockout"

    def sort_key(tally: Tally) -> tuple[float, ...]:
        progress = (tally.player in contenders, tally.reached) if is_knockout else ()
        return *progress, tally.points, *tally.tie_breaks

    ordered = sorted(tallies.values(), key=sort_key, reverse=True)
    ranks: dict[tuple[float, ...], int] = {}
    for place, tally in enumerate(ordered, 1):
        tally.rank = ranks.setdefault(sort_key(tally), place)
    return ordered


def _tallies(tournament: Tournament) -> dict[str, Tally]:
    tallies = {player: Tally(player) for player in tournament.entrants}
    bye_points = 0.0 if tournament.format == "round_robin" else WIN * tournament.games
    for number, one in enumerate(tournament.rounds, 1):
        for player in one.byes:
            tallies[player].points += bye_points
            tallies[player].byes += 1
            tallies[player].reached = number + 1
        for table in one.tables:
            for player in table.players:
                tally = tallies[player]
                played = [
                    s.points[player] for s in table.scores if s.game_id and player in s.points
                ]
                earned = table.points(player)
                tally.points += earned
                tally.games += len(played)
                tally.wins += played.count(WIN)
                tally.reached = number + (not table.done or player == table.advances)
                tally.tables.append((table, earned))
    return tallies


def _tie_breaks(tally: Tally, tallies: dict[str, Tally]) -> dict[str, float]:
    buchholz = sonneborn = 0.0
    for table, earned in tally.tables:
        if table.scores:
            others = [tallies[one].points for one in table.players if one != tally.player]
            opposition = sum(others) / len(others)
            buchholz += opposition
            sonneborn += opposition * earned
    return {
        _BUCHHOLZ.title: round(buchholz, 2),
        _SONNEBORN.title: round(sonneborn, 2),
        _WINS.title: float(tally.wins),
    }
