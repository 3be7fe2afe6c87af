"""The words and figures that the printed report and the plot share."""

import math

from playhall_bots.arena.reports.cross_table import CrossReport
from playhall_bots.arena.reports.intervals import Rate
from playhall_bots.arena.reports.standings import MatchReport, ScoredRate

NOTHING = "·"


def caption(report: MatchReport | CrossReport) -> str:
    if isinstance(report, MatchReport):
        run = f"{report.game}, --games {report.games_planned}"
        run += "".join(f", --role {bot + 1}={role}" for bot, role in report.fixed_roles.items())
    else:
        games = f"{report.games_per_pair} games a pair"
        run = f"{report.game} round robin, {report.seats} seats, {games}"
    run += f", --seed {report.seed}"
    if report.games < report.games_planned:
        run += f"\nUnfinished: only {report.games} of {report.games_planned} games have a result"
    return run


def has_scores(report: MatchReport | CrossReport) -> bool:
    return any(standing.score is not None for standing in report.bots)


def wins(rate: Rate) -> tuple[str, str]:
    """Return a win rate and its interval."""
    if math.isnan(rate.win_rate):
        return NOTHING, ""
    return f"{rate.win_rate:.1%}", "{:.1%}–{:.1%}".format(*rate.ci95)


def score(rate: ScoredRate) -> tuple[str, str]:
    """Return a mean score, and how far its interval reaches."""
    if rate.score is None:
        return NOTHING, ""
    reach = f"± {rate.score_ci95[1] - rate.score:,.2f}" if rate.score_ci95 else ""
    return f"{rate.score:,.2f}", reach


def games(count: int) -> str:
    return f"{count} game{'s' * (count != 1)}"
