"""Win rates and their confidence intervals."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import not_
from statistics import NormalDist

from pydantic import BaseModel, Field

from playhall_bots.arena.match import GameSummary, Match
from playhall_protocol.base import MAX_SEATS, is_unset

_Z95 = NormalDist().inv_cdf(0.975)
# Any tie splits this into whole numbers, so sums do not depend on the order that games end in.
_WHOLE_WIN = math.lcm(*range(1, MAX_SEATS + 1))


class Rate(BaseModel):
    win_rate: float
    ci95: tuple[float, float]


class Standing(Rate):
    bot: str
    cpu_ms_per_move: float
    wins: dict[str, int] = Field(description="Games won or tied, by the result's reason")
    ties: dict[str, int] = Field(
        default={}, exclude_if=not_, description="Those of `wins` that were tied"
    )
    losses: dict[str, int]
    forfeits: int = Field(description="Games lost by its own fault, in an isolated arena")


class MatchReport(BaseModel):
    game: str
    games: int
    seed: int
    bots: list[Standing]
    sides: dict[str, Rate] = Field(exclude_if=lambda sides: not sides, description="By name")
    good: Rate | None = Field(exclude_if=is_unset, description="The side of that name, if any")


def estimate(wins: Sequence[float], games: Sequence[int]) -> Rate:
    """Return a win rate and its 95% interval, from the wins and games of each deal.

    Games that share a deal are not independent, so the deal is the unit: this is Wilson's
    interval, with the variance measured between deals in place of the binomial one.
    """
    deals, total = len(games), sum(games)
    rate = math.fsum(wins) / total
    variance = rate * (1 - rate)
    if deals > 1:
        misses = (won - rate * played for won, played in zip(wins, games, strict=True))
        variance = math.fsum(miss**2 for miss in misses) / total**2 * deals / (deals - 1)
    pull = _Z95**2 / deals
    centre = (rate + pull / 2) / (1 + pull)
    reach = math.sqrt(_Z95**2 * variance + pull**2 / 4) / (1 + pull)
    low, high = min(rate, centre - reach), max(rate, centre + reach)
    return Rate(win_rate=rate, ci95=(max(0.0, low), min(1.0, high)))


@dataclass
class _Tally:
    shares: Counter[int] = field(default_factory=Counter)  # by deal
    wins: Counter[str] = field(default_factory=Counter)
    ties: Counter[str] = field(default_factory=Counter)
    losses: Counter[str] = field(default_factory=Counter)
    forfeits: int = 0
    moves: int = 0
    cpu_seconds: float = 0.0


class Standings:
    """Adds up a match's outcomes, in any order, into a `MatchReport`."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._games: Counter[int] = Counter()  # by deal
        self._side_shares: defaultdict[str, Counter[int]] = defaultdict(Counter)  # by deal
        self._tallies = [_Tally() for _ in match.bots]

    def add(self, outcome: GameSummary) -> None:
        deal = self._match.deal_of(outcome.number)
        self._games[deal] += 1
        for side, won in outcome.sides_won.items():
            self._side_shares[side][deal] += _WHOLE_WIN * won
        for bot, tally in enumerate(self._tallies):
            tally.forfeits += bot in outcome.forfeited
            tally.moves += outcome.moves[bot]
            tally.cpu_seconds += outcome.cpu_seconds[bot]
            if outcome.won[bot]:
                tally.shares[deal] += _WHOLE_WIN // outcome.shared_by
                tally.wins[outcome.reason] += 1
                if outcome.shared_by > 1:
                    tally.ties[outcome.reason] += 1
            else:
                tally.losses[outcome.reason] += 1

    def report(self) -> MatchReport:
        standings = [
            Standing(
                bot=bot,
                **vars(self._rate(tally.shares)),
                cpu_ms_per_move=round(1000 * tally.cpu_seconds / max(tally.moves, 1), 4),
                wins=dict(sorted(tally.wins.items())),
                ties=dict(sorted(tally.ties.items())),
                losses=dict(sorted(tally.losses.items())),
                forfeits=tally.forfeits,
            )
            for bot, tally in zip(self._match.bots, self._tallies, strict=True)
        ]
        sides = {side: self._rate(shares) for side, shares in sorted(self._side_shares.items())}
        return MatchReport(
            game=self._match.game,
            games=self._games.total(),
            seed=self._match.seed,
            bots=standings,
            sides=sides,
            good=sides.get("good"),
        )

    def _rate(self, shares: Counter[int]) -> Rate:
        wins = [shares[deal] / _WHOLE_WIN for deal in self._games]
        return estimate(wins, list(self._games.values()))
