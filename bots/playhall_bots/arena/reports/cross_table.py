"""A round robin's results: each bot against each other, and against them all."""

from dataclasses import replace
from itertools import permutations

from pydantic import BaseModel, Field

from playhall_bots.arena.match import GameSummary
from playhall_bots.arena.reports.standings import Rate, Standing, Standings
from playhall_bots.arena.round_robin import RoundRobin


class Row(Standing):
    rank: int = Field(description="From 1; bots with the same win rate share one")
    against: list[Rate | None] = Field(description="By opponent, in the order given")


class CrossReport(BaseModel):
    game: str
    games: int
    games_per_pair: int
    seats: int
    seed: int
    bots: list[Row]

    def ranking(self) -> list[int]:
        """Indices into `bots`, best first."""
        return sorted(range(len(self.bots)), key=lambda bot: self.bots[bot].rank)


class CrossTable:
    """Adds up a round robin's games. Each tally lists the bot that it is about first."""

    def __init__(self, robin: RoundRobin) -> None:
        self._robin = robin
        bots = range(len(robin.field.bots))
        self._cells = {pair: Standings(robin.pairing(*pair)) for pair in permutations(bots, 2)}
        # All pairs play the same deals, so the deal stays the unit of the overall interval.
        self._overall = [Standings(robin.pairing(bot, bot)) for bot in bots]

    def add(self, outcome: GameSummary) -> None:
        (one, other), number = self._robin.locate(outcome.number)
        seen = replace(outcome, number=number)
        mirrored = replace(
            seen,
            won=seen.won[::-1],
            moves=seen.moves[::-1],
            cpu_seconds=seen.cpu_seconds[::-1],
            forfeited=tuple(1 - bot for bot in seen.forfeited),
        )
        for bot, opponent, view in ((one, other, seen), (other, one, mirrored)):
            self._cells[bot, opponent].add(view)
            self._overall[bot].add(view)

    def report(self) -> CrossReport:
        overall = [tally.report().bots[0] for tally in self._overall]
        rows = [
            Row(
                **vars(standing),
                rank=1 + sum(rival.win_rate > standing.win_rate for rival in overall),
                against=[self._rate(bot, opponent) for opponent in range(len(overall))],
            )
            for bot, standing in enumerate(overall)
        ]
        return CrossReport(
            game=self._robin.game,
            games=self._robin.games,
            games_per_pair=self._robin.field.games,
            seats=self._robin.seats,
            seed=self._robin.field.seed,
            bots=rows,
        )

    def _rate(self, bot: int, opponent: int) -> Rate | None:
        if bot == opponent:
            return None
        standing = self._cells[bot, opponent].report().bots[0]
        return Rate(win_rate=standing.win_rate, ci95=standing.ci95)
