"""The arena's reports, as a picture: scores if the game has them, or else wins.

It needs matplotlib.
"""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from playhall_bots.arena.reports import wording
from playhall_bots.arena.reports.cross_table import CrossReport
from playhall_bots.arena.reports.standings import MatchReport, ScoredRate, Standing

_LONGEST_LABEL = 24


class _Estimate(NamedTuple):
    value: float
    low: float
    high: float
    text: str
    interval_text: str


_NO_ESTIMATE = _Estimate(math.nan, math.nan, math.nan, "", "")


def draw(report: MatchReport | CrossReport, path: Path) -> None:
    count, scored = len(report.bots), wording.has_scores(report)
    with rc_context({"text.parse_math": False}):  # a $ in a file's name is not a formula
        figure = Figure(figsize=(7, 1.8 + 0.6 * count), layout="constrained")
        figure.suptitle(wording.caption(report))
        if isinstance(report, CrossReport):
            figure.set_figwidth(5.5 + 1.15 * count)
            bars, grid = figure.subplots(1, 2, sharey=True, width_ratios=[4, 1.15 * count])
            _bars(bars, [report.bots[bot] for bot in report.ranking()], scored)
            _grid(grid, report, scored)
        else:
            _bars(figure.subplots(), report.bots, scored)
        figure.savefig(path, dpi=120)


def _estimate(rate: ScoredRate | None, scored: bool) -> _Estimate:
    if rate and not scored:
        return _Estimate(rate.win_rate, *rate.ci95, *wording.wins(rate))
    if rate and rate.score is not None:
        low, high = rate.score_ci95 or (rate.score, rate.score)
        return _Estimate(rate.score, low, high, *wording.score(rate))
    return _NO_ESTIMATE


def _bars(axes: Axes, standings: Sequence[Standing], scored: bool) -> None:
    rows, estimates = range(len(standings)), [_estimate(one, scored) for one in standings]
    reach = [
        [one.value - one.low for one in estimates],
        [one.high - one.value for one in estimates],
    ]
    values = [one.value for one in estimates]
    bars = axes.barh(rows, values, height=0.55, xerr=reach, capsize=4, color="#6aa6cf")
    if not any(map(math.isnan, values)):  # matplotlib cannot place a label on a missing bar
        axes.bar_label(bars, [one.text for one in estimates], padding=4)
    axes.set_yticks(rows, [_label(standing) for standing in standings])
    if scored:
        axes.use_sticky_edges = False
        axes.margins(x=0.2)
        axes.axvline(0, color="black", linewidth=0.8)
        axes.set_xlabel("Mean score, with 95% interval")
    else:
        axes.set(xlim=(0, 1), xlabel="Games won, with 95% interval")
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set_ylim(len(standings) - 0.5, -0.5)
    axes.spines[["top", "right"]].set_visible(False)


def _grid(axes: Axes, report: CrossReport, scored: bool) -> None:
    order = report.ranking()
    estimates = [
        [_estimate(report.bots[bot].against[opponent], scored) for opponent in order]
        for bot in order
    ]
    shades = [[one.value for one in row] for row in estimates]
    known = [value for row in shades for value in row if not math.isnan(value)]
    low, high = (min(known), max(known)) if scored else (0, 1)
    # The scale runs past both ends, to stay light enough for black text.
    margin = (high - low) / 4 or 1
    axes.imshow(shades, cmap="RdBu", vmin=low - margin, vmax=high + margin, aspect="auto")
    for y, row in enumerate(estimates):
        for x, one in enumerate(row):
            axes.text(x, y, one.text, ha="center", va="bottom", weight="bold")
            axes.text(x, y + 0.06, one.interval_text, ha="center", va="top", size=8)
    labels = [_label(report.bots[bot]) for bot in order]
    axes.set_xticks(range(len(order)), labels, rotation=20, ha="right", rotation_mode="anchor")
    axes.set_xlabel(f"Each row's {'score' if scored else 'wins'} against each column")


def _label(standing: Standing) -> str:
    name = standing.bot
    return name if len(name) <= _LONGEST_LABEL else f"…{name[1 - _LONGEST_LABEL :]}"
