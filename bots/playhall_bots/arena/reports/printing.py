"""The arena's reports, as tables for a terminal."""

from collections import Counter

from rich import box
from rich.console import Console
from rich.table import Column, Table

from playhall_bots.arena.reports.cross_table import CrossReport
from playhall_bots.arena.reports.standings import MatchReport, Rate, Standing

_CELL_WIDTH = 14
_NAME_WIDTH = 22


def show(report: MatchReport | CrossReport) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    if isinstance(report, CrossReport):
        console.print(caption(report), _ranking(report))
        console.print("Each row's wins against each column, with the 95% interval:")
        # A wide field is printed a few columns at a time, so that no number is cut short.
        order, step = report.ranking(), max(1, (console.width - _NAME_WIDTH) // _CELL_WIDTH)
        for first in range(0, len(order), step):
            console.print(_cross_table(report, order[first : first + step]))
        _tell_forfeits(console, report)
        return
    table = _table(*_columns(), "Won by", "Lost by")
    for standing in report.bots:
        outright = Counter(standing.wins) - Counter(standing.ties)
        table.add_row(*_cells(standing), _counts(outright), _counts(standing.losses))
    console.print(caption(report), table)
    for standing in report.bots:
        if count := sum(standing.ties.values()):
            console.print(f"{standing.bot} tied {count} game{'s' * (count > 1)}.")
    for side, rate in report.sides.items():
        console.print(f"{side.capitalize()} wins {rate.win_rate:.1%} ({interval(rate)}).")
    _tell_forfeits(console, report)


def _tell_forfeits(console: Console, report: MatchReport | CrossReport) -> None:
    for standing in report.bots:
        if count := standing.forfeits:
            console.print(f"{standing.bot} forfeited {count} game{'s' * (count > 1)}.")


def caption(report: MatchReport | CrossReport) -> str:
    if isinstance(report, MatchReport):
        return f"{report.game}, --games {report.games}, --seed {report.seed}"
    games = f"{report.games_per_pair} games a pair"
    return f"{report.game} round robin, {report.seats} seats, {games}, --seed {report.seed}"


def interval(rate: Rate) -> str:
    return "{:.1%}–{:.1%}".format(*rate.ci95)


def _ranking(report: CrossReport) -> Table:
    table = _table(Column("Rank", justify="right"), *_columns())
    for bot in report.ranking():
        table.add_row(str(report.bots[bot].rank), *_cells(report.bots[bot]))
    return table


def _cross_table(report: CrossReport, opponents: list[int]) -> Table:
    columns = (
        Column(report.bots[bot].bot, justify="right", overflow="fold", width=_CELL_WIDTH - 1)
        for bot in opponents
    )
    table = _table(Column(overflow="fold", max_width=_NAME_WIDTH - 2), *columns)
    for bot in report.ranking():
        rates = (report.bots[bot].against[opponent] for opponent in opponents)
        cells = (f"{rate.win_rate:.1%}\n{interval(rate)}" if rate else "·" for rate in rates)
        table.add_row(report.bots[bot].bot, *cells)
    return table


def _table(*columns: Column | str) -> Table:
    return Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)


def _columns() -> list[Column]:
    return [
        Column("Bot", overflow="fold"),
        Column("Wins", justify="right"),
        Column("95% interval", no_wrap=True),
        Column("ms/move", justify="right"),
    ]


def _cells(standing: Standing) -> list[str]:
    rate, cost = f"{standing.win_rate:.1%}", f"{standing.cpu_ms_per_move:.3f}"
    return [standing.bot, rate, interval(standing), cost]


def _counts(reasons: dict[str, int]) -> str:
    return "\n".join(f"{reason} {count}" for reason, count in reasons.items())
