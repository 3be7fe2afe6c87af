"""The arena's reports, as a picture. It needs matplotlib."""

import math
from collections.abc import Sequence
from pathlib import Path

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from playhall_bots.arena.reports.cross_table import CrossReport
from playhall_bots.arena.reports.printing import caption, interval
from playhall_bots.arena.reports.standings import MatchReport, Standing

_LONGEST_LABEL = 24


def draw(report: MatchReport | CrossReport, path: Path) -> None:
    count = len(report.bots)
    with rc_context({"text.parse_math": False}):  # a $ in a file's name is not a formula
        figure = Figure(figsize=(7, 1.8 + 0.6 * count), layout="constrained")
        figure.suptitle(caption(report))
        if isinstance(report, CrossReport):
            figure.set_figwidth(5.5 + 1.15 * count)
            bars, grid = figure.subplots(1, 2, sharey=True, width_ratios=[4, 1.15 * count])
            _bars(bars, [report.bots[bot] for bot in report.ranking()])
            _grid(grid, report)
        else:
            _bars(figure.subplots(), report.bots)
        figure.savefig(path, dpi=120)


def _bars(axes: Axes, standings: Sequence[Standing]) -> None:
    rows, rates = range(len(standings)), [standing.win_rate for standing in standings]
    below = [standing.win_rate - standing.ci95[0] for standing in standings]
    above = [standing.ci95[1] - standing.win_rate for standing in standings]
    bars = axes.barh(rows, rates, height=0.55, xerr=[below, above], capsize=4, color="#6aa6cf")
    axes.bar_label(bars, [f"{rate:.1%}" for rate in rates], padding=4)
    axes.set_yticks(rows, [_label(standing) for standing in standings])
    axes.set(xlim=(0, 1), ylim=(len(standings) - 0.5, -0.5), xlabel="Games won, with 95% interval")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)


def _grid(axes: Axes, report: CrossReport) -> None:
    order = report.ranking()
    rates = [[report.bots[bot].against[opponent] for opponent in order] for bot in order]
    shades = [[rate.win_rate if rate else math.nan for rate in row] for row in rates]
    # The scale runs past both ends, to stay light enough for black text.
    axes.imshow(shades, cmap="RdBu", vmin=-0.25, vmax=1.25, aspect="auto")
    for y, row in enumerate(rates):
        for x, rate in enumerate(row):
            if rate:
                axes.text(x, y, f"{rate.win_rate:.1%}", ha="center", va="bottom", weight="bold")
                axes.text(x, y + 0.06, interval(rate), ha="center", va="top", size=8)
    labels = [_label(report.bots[bot]) for bot in order]
    axes.set_xticks(range(len(order)), labels, rotation=20, ha="right", rotation_mode="anchor")
    axes.set_xlabel("Each row's wins against each column")


def _label(standing: Standing) -> str:
    name = standing.bot
    return name if len(name) <= _LONGEST_LABEL else f"…{name[1 - _LONGEST_LABEL :]}"
