"""A round robin's results: each bot against each other, and against them all."""

import math
from itertools import permutations

from pydantic import Field

from playhall_bots.arena.reports.standings import Report, ScoredRate, Standing, Tally
from playhall_bots.arena.round_robin import RoundRobin
from playhall_bots.arena.summary import GameSummary


class Row(Standing):
    rank: int = Field(description="From 1, by score if the game has scores. Equal bots share one")
    against: list[ScoredRate | None] = Field(description="By opponent, in the order given")


class CrossReport(Report):
    games_per_pair: int
    seats: int
    bots: list[Row]

    def ranking(self) -> list[int]:
        """Indices into `bots`, best first."""
        return sorted(range(len(self.bots)), key=lambda bot: self.bots[bot].rank)


class CrossTable:
    """Adds up a round robin's games, in any order."""

    def __init__(self, robin: RoundRobin) -> None:
        self._robin = robin
        bots = range(len(robin.field.bots))
        self._cells = {pair: Tally() for pair in permutations(bots, 2)}
        self._overall = [Tally() for _ in bots]

    def add(self, outcome: GameSummary) -> None:
        pair, number = self._robin.locate(outcome.number)
        # All pairs play the same deals, so the deal stays the unit of the overall interval.
        deal = self._robin.pairing(*pair).deal_of(number)
        for place, bot in enumerate(pair):
            self._cells[bot, pair[1 - place]].add(outcome, place, deal)
            self._overall[bot].add(outcome, place, deal)

    def report(self) -> CrossReport:
        field, lowest = self._robin.field, min(tally.lowest_score for tally in self._overall)
        overall = [
            tally.standing(bot, lowest)
            for bot, tally in zip(field.bots, self._overall, strict=True)
        ]
        rows = [
            Row(
                **vars(standing),
                rank=1 + sum(_merit(rival) > _merit(standing) for rival in overall),
                against=[self._rate(bot, opponent, lowest) for opponent in range(len(overall))],
            )
            for bot, standing in enumerate(overall)
        ]
        return CrossReport(
            game=field.game,
            games=sum(tally.games for tally in self._overall) // 2,
            games_planned=self._robin.games,
            games_forfeited=sum(tally.games_forfeited for tally in self._overall) // 2,
            games_per_pair=field.games,
            seats=self._robin.seats,
            seed=field.seed,
            rules=field.rules.model_dump(mode="json"),
            bots=rows,
        )

    def _rate(self, bot: int, opponent: int, forfeit_score: float) -> ScoredRate | None:
        tally = self._cells.get((bot, opponent))
        return tally.rate(forfeit_score) if tally and tally.games else None


def _merit(standing: Standing) -> tuple[float, float]:
    """Return what ranks a bot. One that has no score, or no games yet, comes last."""
    score = -math.inf if standing.score is None else standing.score
    return score, -1.0 if math.isnan(standing.win_rate) else standing.win_rate
