"""The arena's reports, as tables for a terminal."""

from collections import Counter
from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Column, Table

from playhall_bots.arena.reports import wording
from playhall_bots.arena.reports.cross_table import CrossReport
from playhall_bots.arena.reports.notes import notes
from playhall_bots.arena.reports.standings import MatchReport, Standing
from playhall_protocol.base import printable

_CELL_WIDTH = 14
_NAME_WIDTH = 22


def show(report: MatchReport | CrossReport) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    console.print(wording.caption(report))
    if isinstance(report, CrossReport):
        _show_round_robin(console, report)
    else:
        console.print(_results(report))
    if any(standing.roles for standing in report.bots):
        console.print("Wins in each role's games, with the 95% interval:", _roles(report.bots))
    for note in notes(report):
        console.print(printable(note))


def _results(report: MatchReport) -> Table:
    scored = wording.has_scores(report)
    # Beside scores there is no room for the reasons, and beside roles they pass for a bot's side.
    reasons = not (scored or report.sides or any(standing.roles for standing in report.bots))
    tied = any(standing.ties for standing in report.bots)
    heading = f"{'Won–tied–lost' if tied else 'Won–lost'}, by\nhow the game ended"
    table = _table(*_columns(scored), *([heading] if reasons else []))
    for standing in report.bots:
        table.add_row(*_cells(standing, scored), *([_by_reason(standing, tied)] if reasons else []))
    return table


def _show_round_robin(console: Console, report: CrossReport) -> None:
    order, scored = report.ranking(), wording.has_scores(report)
    ranking = _table(Column("Rank", justify="right"), *_columns(scored))
    for bot in order:
        ranking.add_row(str(report.bots[bot].rank), *_cells(report.bots[bot], scored))
    console.print(ranking)
    measure = "mean score" if scored else "wins"
    console.print(f"Each row's {measure} against each column, with the 95% interval:")
    # A wide field is printed a few columns at a time, so that no number is cut short.
    step = max(1, (console.width - _NAME_WIDTH) // _CELL_WIDTH)
    for first in range(0, len(order), step):
        console.print(_cross_table(report, order[first : first + step]))


def _cross_table(report: CrossReport, opponents: list[int]) -> Table:
    columns = (
        Column(report.bots[bot].bot, justify="right", overflow="fold", width=_CELL_WIDTH - 1)
        for bot in opponents
    )
    table = _table(Column(overflow="fold", max_width=_NAME_WIDTH - 2), *columns)
    figures = wording.score if wording.has_scores(report) else wording.wins
    for bot in report.ranking():
        rates = (report.bots[bot].against[opponent] for opponent in opponents)
        cells = ("\n".join(figures(rate)) if rate else wording.NOTHING for rate in rates)
        table.add_row(report.bots[bot].bot, *cells)
    return table


def _roles(standings: Sequence[Standing]) -> Table:
    roles = sorted({role for standing in standings for role in standing.roles})
    columns = (Column(printable(role), justify="right", overflow="fold") for role in roles)
    table = _table(Column("Bot", overflow="fold"), *columns)
    for standing in standings:
        cells = {
            role: "{0} of {games}\n{1}".format(*wording.wins(rate), games=rate.games)
            for role, rate in standing.roles.items()
        }
        table.add_row(standing.bot, *(cells.get(role, wording.NOTHING) for role in roles))
    return table


def _table(*columns: Column | str) -> Table:
    return Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)


def _columns(scored: bool) -> list[Column]:
    return [
        Column("Bot", overflow="fold"),
        *([Column("Mean score", justify="right", no_wrap=True)] if scored else []),
        Column("Wins", justify="right", no_wrap=True),
        Column("95% interval", no_wrap=True),
        Column("CPU\nms/move", justify="right", no_wrap=True),
        Column("Real\nms/move", justify="right", no_wrap=True),
    ]


def _cells(standing: Standing, scored: bool) -> list[str]:
    score = [" ".join(wording.score(standing))] if scored else []
    means = (standing.cpu_ms_per_move, standing.real_ms_per_move)
    times = (f"{ms:.3f}" if standing.moves else wording.NOTHING for ms in means)
    return [standing.bot, *score, *wording.wins(standing), *times]


def _by_reason(standing: Standing, with_ties: bool) -> str:
    tied, lost = Counter(standing.ties), Counter(standing.losses)
    won = Counter(standing.wins) - tied
    tallies = (won, tied, lost) if with_ties else (won, lost)
    return "\n".join(
        f"{reason} {'–'.join(str(tally[reason]) for tally in tallies)}"
        for reason in sorted(won | tied | lost)
    )
