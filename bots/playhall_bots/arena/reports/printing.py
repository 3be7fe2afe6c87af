"""The arena's reports, as tables for a terminal."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rich import box
from rich.console import Console
from rich.table import Column, Table

from playhall_bots.arena.reports import wording
from playhall_bots.arena.reports.cross_table import CrossReport
from playhall_bots.arena.reports.standings import MatchReport, Standing
from playhall_protocol.base import printable

_CELL_WIDTH = 14
_NAME_WIDTH = 22
_FAILURES_LISTED = 20


def show(report: MatchReport | CrossReport) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    console.print(wording.caption(report))
    if isinstance(report, CrossReport):
        _show_round_robin(console, report)
    else:
        console.print(_results(report))
    if any(standing.roles for standing in report.bots):
        console.print("Wins in each role's games, with the 95% interval:", _roles(report.bots))
    for note in _notes(report):
        console.print(printable(note))


def _results(report: MatchReport) -> Table:
    scored = wording.has_scores(report)
    # With scores, 80 columns have no room for the reasons. The JSON has them.
    table = _table(*_columns(scored), *([] if scored else ["Won–lost"]))
    for standing in report.bots:
        table.add_row(*_cells(standing, scored), *([] if scored else [_by_reason(standing)]))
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


def _notes(report: MatchReport | CrossReport) -> Iterator[str]:
    if isinstance(report, MatchReport):
        for standing in report.bots:
            if count := sum(standing.ties.values()):
                yield f"{standing.bot} tied {wording.games(count)}."
        for side, rate in report.sides.items():
            yield "{} wins {} ({}).".format(side.capitalize(), *wording.wins(rate))
    for standing in report.bots:
        if standing.counters:
            totals = (f"{name} {round(total, 6):,}" for name, total in standing.counters.items())
            yield f"{standing.bot} counted: {', '.join(totals)}."
    for standing in report.bots:
        if standing.forfeits:
            yield f"{standing.bot} forfeited {wording.games(standing.forfeits)}."
    failed = defaultdict(list)  # the games' numbers, by bot
    for failure in report.failed:
        failed[failure.bot].append(str(failure.game))
    for bot, numbers in failed.items():
        listed = ", ".join(numbers[:_FAILURES_LISTED]) + "…" * (len(numbers) > _FAILURES_LISTED)
        where = f" in {bot}" if bot else ""
        yield f"Not counted: {wording.games(len(numbers))} that failed{where} ({listed})."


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
    times = (f"{standing.cpu_ms_per_move:.3f}", f"{standing.real_ms_per_move:.3f}")
    return [standing.bot, *score, *wording.wins(standing), *times]


def _by_reason(standing: Standing) -> str:
    won, lost = Counter(standing.wins) - Counter(standing.ties), Counter(standing.losses)
    return "\n".join(f"{reason} {won[reason]}–{lost[reason]}" for reason in sorted(won | lost))
