"""A match's report, and adding up its games into one."""

import math
from collections import Counter, defaultdict
from fractions import Fraction
from operator import not_

from pydantic import BaseModel, Field, JsonValue

from playhall_bots.arena.match import Match
from playhall_bots.arena.reports.intervals import Rate, estimate, mean_score
from playhall_bots.arena.summary import GameSummary
from playhall_bots.kit.counters import Totals
from playhall_protocol.base import MAX_SEATS, is_unset

# Any tie splits this into whole numbers, so sums do not depend on the order that games end in.
_WHOLE_WIN = math.lcm(*range(1, MAX_SEATS + 1))


class CountedRate(Rate):
    games: int


class ScoredRate(Rate):
    score: float | None = Field(default=None, exclude_if=is_unset, description="The mean")
    score_ci95: tuple[float, float] | None = Field(default=None, exclude_if=is_unset)


class Standing(ScoredRate):
    bot: str
    settings: dict[str, JsonValue] = Field(default={}, exclude_if=not_, description="Of a model")
    moves: int
    cpu_ms_per_move: float
    real_ms_per_move: float
    wins: dict[str, int] = Field(description="Games won or tied, by the result's reason")
    ties: dict[str, int] = Field(
        default={}, exclude_if=not_, description="Those of `wins` that were tied"
    )
    losses: dict[str, int]
    forfeits: int = Field(description="Games lost by its own fault")
    played_out: CountedRate | None = Field(
        default=None, exclude_if=is_unset, description="Without the forfeited games, if any were"
    )
    roles: dict[str, CountedRate] = Field(default={}, exclude_if=not_)
    counters: Totals


class FailedGame(BaseModel):
    game: int = Field(description="Its number, from 1")
    bot: str | None
    cause: str


class Report(BaseModel):
    game: str
    games: int = Field(description="Those that have a result, and so are counted")
    games_planned: int
    games_forfeited: int = Field(description="Those of `games` that a forfeit ended")
    seed: int
    rules: dict[str, JsonValue]
    version: str = Field(default="", description="Of Playhall")
    failed: list[FailedGame] = []


class MatchReport(Report):
    bots: list[Standing]
    pooled: list[Standing] = Field(exclude=True, description="The copies of a bot, together")
    fixed_roles: dict[int, str] = Field(exclude_if=not_, description="By index into `bots`")
    sides: dict[str, Rate] = Field(exclude_if=not_, description="By name")
    good: Rate | None = Field(exclude_if=is_unset, description="The side of that name, if any")


class _Wins:
    """Games, and shares of their wins, by deal."""

    def __init__(self) -> None:
        self.games: Counter[int] = Counter()
        self.shares: Counter[int] = Counter()

    def add(self, deal: int, won: bool, shared_by: int = 1) -> None:
        self.games[deal] += 1
        self.shares[deal] += won * _WHOLE_WIN // shared_by

    def rate(self) -> Rate:
        wins = [self.shares[deal] / _WHOLE_WIN for deal in self.games]
        return estimate(wins, list(self.games.values()))

    def counted_rate(self) -> CountedRate:
        return CountedRate(games=self.games.total(), **vars(self.rate()))


class Tally:
    """Adds up one bot's games, in any order."""

    def __init__(self) -> None:
        self._overall, self._played_out = _Wins(), _Wins()
        self._roles: defaultdict[str, _Wins] = defaultdict(_Wins)
        self._wins: Counter[str] = Counter()  # by reason, as are the next two
        self._ties: Counter[str] = Counter()
        self._losses: Counter[str] = Counter()
        self._forfeits: Counter[int] = Counter()  # by deal
        self._scores: defaultdict[int, list[float]] = defaultdict(list)  # by deal
        self._counters: defaultdict[str, Fraction] = defaultdict(Fraction)  # exact in any order
        self._moves, self._cpu_seconds, self._real_seconds = 0, 0.0, 0.0

    def add(self, outcome: GameSummary, bot: int, deal: int) -> None:
        won = outcome.won[bot]
        self._overall.add(deal, won, outcome.shared_by)
        if not outcome.forfeits:
            self._played_out.add(deal, won, outcome.shared_by)
        (self._wins if won else self._losses)[outcome.reason] += 1
        if won and outcome.shared_by > 1:
            self._ties[outcome.reason] += 1
        if bot in outcome.forfeits:
            self._forfeits[deal] += 1
        if outcome.scores:
            self._scores[deal].append(outcome.scores[bot])
        for role, won_as in outcome.roles_won[bot].items() if outcome.roles_won else ():
            self._roles[role].add(deal, won_as, outcome.shared_by)
        for name, count in outcome.counters[bot].items() if outcome.counters else ():
            self._counters[name] += Fraction(count)
        self._moves += outcome.moves[bot]
        self._cpu_seconds += outcome.cpu_seconds[bot]
        self._real_seconds += outcome.real_seconds[bot]

    @property
    def games(self) -> int:
        return self._overall.games.total()

    @property
    def games_forfeited(self) -> int:
        """How many of its games a forfeit ended, whoever was at fault."""
        return self.games - self._played_out.games.total()

    @property
    def lowest_score(self) -> float:
        return min(map(min, self._scores.values()), default=math.inf)

    def rate(self, forfeit_score: float) -> ScoredRate:
        """Return its results. A forfeit has no score, but must not save a bot from a bad one."""
        rate = ScoredRate(**vars(self._overall.rate()))
        deals = self._scores.keys() | self._forfeits.keys()
        if deals and math.isfinite(forfeit_score):
            scores = [
                self._scores.get(deal, []) + [forfeit_score] * self._forfeits[deal]
                for deal in deals
            ]
            totals, games = list(map(math.fsum, scores)), list(map(len, scores))
            rate.score, rate.score_ci95 = mean_score(totals, games)
        return rate

    def standing(self, bot: str, forfeit_score: float) -> Standing:
        return Standing(
            bot=bot,
            **vars(self.rate(forfeit_score)),
            moves=self._moves,
            cpu_ms_per_move=round(1000 * self._cpu_seconds / max(self._moves, 1), 4),
            real_ms_per_move=round(1000 * self._real_seconds / max(self._moves, 1), 4),
            wins=dict(sorted(self._wins.items())),
            ties=dict(sorted(self._ties.items())),
            losses=dict(sorted(self._losses.items())),
            forfeits=self._forfeits.total(),
            played_out=self._played_out.counted_rate() if self.games_forfeited else None,
            roles={role: wins.counted_rate() for role, wins in sorted(self._roles.items())},
            counters={
                name: int(total) if total.denominator == 1 else float(total)
                for name, total in sorted(self._counters.items())
            },
        )


class Standings:
    """Adds up a match's outcomes, in any order, into a `MatchReport`."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._sides: defaultdict[str, Counter[int]] = defaultdict(Counter)  # wins, by deal
        self._games: Counter[int] = Counter()  # by deal
        self._tallies = [Tally() for _ in match.bots]
        self._pools = {bot: Tally() for bot in match.bots if match.bots.count(bot) > 1}

    def add(self, outcome: GameSummary) -> None:
        deal = self._match.deal_of(outcome.number)
        self._games[deal] += 1
        for side, won in outcome.sides_won.items():
            self._sides[side][deal] += won
        for bot, tally in enumerate(self._tallies):
            tally.add(outcome, bot, deal)
            if pool := self._pools.get(self._match.bots[bot]):
                pool.add(outcome, bot, deal)

    def report(self) -> MatchReport:
        match, lowest = self._match, min(tally.lowest_score for tally in self._tallies)
        sides = {
            side: estimate([wins[deal] for deal in self._games], list(self._games.values()))
            for side, wins in sorted(self._sides.items())
        }
        return MatchReport(
            game=match.game,
            games=self._games.total(),
            games_planned=match.games,
            games_forfeited=self._tallies[0].games_forfeited,
            seed=match.seed,
            rules=match.rules.model_dump(mode="json"),
            bots=[
                tally.standing(bot, lowest)
                for bot, tally in zip(match.bots, self._tallies, strict=True)
            ],
            pooled=[pool.standing(bot, lowest) for bot, pool in self._pools.items()],
            fixed_roles=dict(match.fixed_roles),
            sides=sides,
            good=sides.get("good"),
        )
