"""A tournament as people see it: the `tournament` message, and its results as CSV."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Mapping, Sequence

from playhall_protocol import club as wire
from playhall_server.club.tournaments import pairing, scoring, standings
from playhall_server.club.tournaments.state import Entrant, Round, Table, Tournament
from playhall_server.rooms.log.names import all_distinct
from playhall_server.storage.erasure import FORMER_PLAYER


def entrant_names(tournament: Tournament, names: Mapping[str, str]) -> dict[str, str]:
    """Return a distinct name for each entrant, by player. A built-in bot goes by its kind."""
    people_first = sorted(tournament.entrants.values(), key=lambda one: one.kind is not None)
    wanted = {one.player: one.kind or names.get(one.player, FORMER_PLAYER) for one in people_first}
    return dict(zip(wanted, all_distinct(wanted.values()), strict=True))


def _public_ids(tournament: Tournament, names: Mapping[str, str]) -> dict[str, str]:
    """Return the id to show for each player. That of one who is erased is not their own."""
    bots = {player for player, one in tournament.entrants.items() if one.kind}
    return {
        player: player if player in names or player in bots else f"former-{seed}"
        for seed, player in enumerate({**tournament.entrants, tournament.director: None}, 1)
    }


def message(
    tournament: Tournament, names: Mapping[str, str], now: float, rounds: range | None = None
) -> wire.Tournament:
    """Build the message, with the tables of `rounds` (counted from 1) or else of the latest."""
    shown, tallies = entrant_names(tournament, names), standings.standings(tournament)
    ids = _public_ids(tournament, names)
    numbered = list(enumerate(tournament.rounds, 1))
    chosen = numbered[-1:] if rounds is None else [one for one in numbered if one[0] in rounds]
    decided = tournament.status == "finished" and not tournament.cancelled
    first = [ids[one.player] for one in tallies if decided and one.rank == 1 and one.may_win]
    out, setup = tournament.knocked_out(), tournament.setup
    assert setup.clock is not None
    return wire.Tournament(
        code=tournament.code,
        status=tournament.status,
        round=len(tournament.rounds),
        standings=[
            _standing(tally, tournament.entrants[tally.player], shown, ids, out)
            for tally in tallies
        ],
        tables=[
            _table(table, number, place, shown, ids)
            for number, one in chosen
            for place, table in enumerate(one.tables, 1)
        ],
        byes=[ids[player] for player in chosen[-1][1].byes] if chosen else [],
        title=tournament.title or f"{tournament.game_title} tournament",
        game=setup.game,
        game_title=tournament.game_title,
        format=tournament.format,
        seats=setup.seats,
        rules=setup.rules,
        clock=setup.clock,
        games=tournament.games,
        rounds=pairing.rounds_of(tournament),
        director=ids[tournament.director],
        director_name=names.get(tournament.director, FORMER_PLAYER),
        most_entrants=tournament.most_entrants,
        scoring=scoring.SCORING[tournament.format],
        tie_breaks=standings.TIE_BREAKS[tournament.format],
        next_round_ms=next_round_ms(tournament, now),
        winner=first[0] if len(first) == 1 else None,
        first=first,
        cancelled=tournament.cancelled,
        late_entry=pairing.admits_latecomer(tournament),
        outage=tournament.outage,
    )


def next_round_ms(tournament: Tournament, now: float) -> int | None:
    pause_ends = tournament.next_round_at
    return None if pause_ends is None else max(0, round((pause_ends - now) * 1000))


def _standing(
    tally: standings.Tally,
    entrant: Entrant,
    names: Mapping[str, str],
    ids: Mapping[str, str],
    out: set[str],
) -> wire.TournamentStanding:
    return wire.TournamentStanding(
        player=ids[tally.player],
        name=names[tally.player],
        points=tally.points,
        games=tally.games,
        rank=tally.rank,
        bot=entrant.bot,
        kind=entrant.kind,
        wins=tally.wins,
        byes=tally.byes,
        tie_breaks=tally.tie_breaks,
        status=_entrant_status(entrant, out),
    )


def _entrant_status(entrant: Entrant, out: set[str]) -> wire.EntrantStatus:
    if entrant.left:
        return "disqualified" if entrant.disqualified else "left"
    if entrant.player in out:
        return "out"
    return "missing" if entrant.missing else "in"


def _table(
    table: Table, round: int, number: int, names: Mapping[str, str], ids: Mapping[str, str]
) -> wire.TournamentTable:
    game_ids = [score.game_id for score in table.scores if score.game_id]
    return wire.TournamentTable(
        round=round,
        number=number,
        status=_table_status(table),
        room=table.room,
        players=[ids[player] for player in table.players],
        names=[names[player] for player in table.players],
        points=[table.points(player) for player in table.players],
        game_ids=game_ids,
        forfeits=[ids[player] for player in table.forfeiters()],
        advances=table.advances and ids[table.advances],
    )


def _table_status(table: Table) -> wire.TableStatus:
    if not table.done:
        return "playing"
    if table.cancelled or not table.scores:  # an older server left only the second sign
        return "cancelled"
    return "finished" if any(score.game_id for score in table.scores) else "walkover"


def results_csv(tournament: Tournament, names: Mapping[str, str]) -> str:
    """Return the results as CSV, with a byte-order mark so that Excel reads accents."""
    shown = message(tournament, names, 0)
    header = ["rank", "name", "player", "points", "games", "byes", "status"]
    header += [rule.title.lower() for rule in shown.tie_breaks]
    header += [f"round {number}" for number in range(1, shown.round + 1)]
    rows: list[Sequence[object]] = [header]
    players = {public: player for player, public in _public_ids(tournament, names).items()}
    for one in shown.standings:
        player = players[one.player]
        by_round = (_in_round(played, player) for played in tournament.rounds)
        place = "" if one.status == "disqualified" else one.rank
        identity = [place, _escape_formulas(one.name), player if player == one.player else ""]
        totals = [f"{one.points:g}", one.games, one.byes, one.status]
        rows.append([*identity, *totals, *_formatted(one.tie_breaks), *by_round])
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return f"\ufeff{text.getvalue()}"


def _formatted(numbers: Iterable[float]) -> list[str]:
    return [f"{number:g}" for number in numbers]


def _in_round(played: Round, player: str) -> str:
    points = _formatted(table.points(player) for table in played.tables if player in table.players)
    return "bye" if player in played.byes else "".join(points)


def _escape_formulas(cell: str) -> str:
    """Escape text that a spreadsheet would run as a formula, even after a semicolon."""
    return ";".join(f"'{part}" if _starts_formula(part) else part for part in cell.split(";"))


def _starts_formula(text: str) -> bool:
    return unicodedata.normalize("NFKC", text).lstrip(' "').startswith(("=", "+", "-", "@"))
