"""The sentences under the printed report's tables."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from playhall_bots.arena.reports import wording
from playhall_bots.arena.reports.cross_table import CrossReport
from playhall_bots.arena.reports.intervals import Rate
from playhall_bots.arena.reports.standings import MatchReport, Report, Standing

_FAILURES_LISTED = 20

Named = list[tuple[str, Standing]]


def notes(report: MatchReport | CrossReport) -> Iterator[str]:
    named: Named = [(standing.bot, standing) for standing in report.bots]
    if isinstance(report, MatchReport):
        copies = Counter(standing.bot for standing in report.bots)
        pools = [(f"{pool.bot} in {copies[pool.bot]} seats", pool) for pool in report.pooled]
        named = [(name, standing) for name, standing in named if copies[name] == 1] + pools
        # A bot that fills the table only plays itself.
        yield from (_pooled(name, pool) for name, pool in pools if len(copies) > 1)
        for standing in report.bots:
            if count := sum(standing.ties.values()):
                shared = f"{standing.bot} shared the win in {wording.games(count)}"
                yield f"{shared}. A shared win is split equally."
        for side, rate in report.sides.items():
            yield f"{side.capitalize()} won {_percent(rate)} of the games."
    yield from _forfeits(report, named)
    yield from _failures(report)
    for name, standing in named:
        if standing.counters:
            totals = (f"{what}={round(total, 6):,}" for what, total in standing.counters.items())
            yield f"{name} counted {', '.join(totals)}."


def _pooled(name: str, pool: Standing) -> str:
    score = "" if pool.score is None else f", and scored {' '.join(wording.score(pool)).rstrip()}"
    return f"{name} won {_percent(pool)} on average{score}."


def _forfeits(report: Report, named: Named) -> Iterator[str]:
    if report.games_forfeited:
        ended = f"{report.games_forfeited} of {wording.games(report.games)}"
        yield f"A forfeit ended {ended}, and the figures above include them."
    for name, standing in named:
        if standing.forfeits and (rest := standing.played_out):
            played = f"It won {_percent(rest)} of the games that were played out."
            after = played if rest.games else "None of its games was played out."
            yield f"{name} forfeited {wording.games(standing.forfeits)}. {after}"


def _failures(report: Report) -> Iterator[str]:
    failed = defaultdict(list)  # the games' numbers, by bot
    for failure in report.failed:
        failed[failure.bot].append(str(failure.game))
    for bot, numbers in failed.items():
        listed = ", ".join(numbers[:_FAILURES_LISTED]) + "…" * (len(numbers) > _FAILURES_LISTED)
        where = f" in {bot}" if bot else ""
        yield f"Not counted: {wording.games(len(numbers))} that failed{where} ({listed})."


def _percent(rate: Rate) -> str:
    return "{} ({})".format(*wording.wins(rate))
