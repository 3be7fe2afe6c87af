"""What a sample is worth to each seat: exactly at its end, and by a fitted estimate before it.

Playing a long game out at random mostly measures luck. So a few whole playouts teach a linear
model what the counters on the table are worth, and the search's own playouts can stop early.
"""

import random
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from playhall_bots.search.budget import Budget
from playhall_bots.search.playout import Playout
from playhall_bots.search.seat_numbers import numbers_by_seat
from playhall_engine.engine import AnyEngine, group_by_side

Array = NDArray[np.float64]

WIN_BONUS = 0.25  # what a win adds to a score, in standard deviations of the scores
MOST_COUNTERS = 12
FEATURES = 3 * MOST_COUNTERS
TRACE_DECAY = 0.5  # lambda, from one snapshot of a playout to the next
RIDGE = 0.4  # as a share of one playout's evidence
LEAST_FIT = 0.05  # the share of the outcomes' variance that a useful model explains
LONGEST_PLAYOUT = 10_000  # moves, within which `check_game` requires a game to end
TABLE_STEPS = 2  # the cost of reading a table


def outcome_of(engine: AnyEngine) -> list[tuple[float, float]]:
    """Return each seat's share of the win, and its score. A draw shares the win equally."""
    result = engine.result
    assert result is not None
    sides = engine.sides()
    winning = len(group_by_side(result.winners, sides))
    if winning:
        wins = [(seat in result.winners) / winning for seat in range(engine.seats)]
    else:
        playing = len(group_by_side(range(engine.seats), sides))
        wins = [1 / playing if playing > 1 else 0.0] * engine.seats
    return list(zip(wins, result.scores or [0.0] * engine.seats, strict=True))


class ValueModel:
    """Learns through one game, by least-squares temporal differences (LSTD)."""

    def __init__(self, seats: int) -> None:
        self._seats = seats
        self._stride = max(seats, 3)  # moves between snapshots
        self._columns: dict[str, int] = {}  # by counter
        self._unfinished: tuple[AnyEngine, list[Array]] | None = None
        self._outcomes: list[Array] = []
        self._differences = np.zeros((FEATURES, FEATURES))
        self._returns = np.zeros((FEATURES, 2))
        self._products = np.zeros((FEATURES, FEATURES))
        self._with_wins = np.zeros(FEATURES)
        self._win_squares = 0.0
        self._weights: list[float] = [0.0] * FEATURES
        self._win_worth = 1.0
        self.has_scores = False
        self.is_informed = False  # whether the counters say something about who will win
        self.deals_are_short: bool | None = None  # the search finds this out once

    def study(self, sample: Callable[[], AnyEngine], rng: random.Random, budget: Budget) -> int:
        """Play part of a whole playout, and learn from it if it ends. Return the moves made.

        One that outlasts a move's budget is carried on at the next move.
        """
        engine, snapshots = self._unfinished or (sample(), [])
        self._unfinished = None
        snapshots.append(self._snapshot(engine))
        budget.spent += TABLE_STEPS
        made = Playout(engine, rng, budget).play_on(self._stride)
        if engine.result is not None:
            budget.spent += 10
            self._learn(np.array(snapshots), np.array(outcome_of(engine)))
        elif len(snapshots) * self._stride < LONGEST_PLAYOUT:
            self._unfinished = engine, snapshots
        return made

    @property
    def playouts(self) -> int:
        """How many whole playouts it has learned from."""
        return len(self._outcomes)

    def fit(self) -> None:
        """Bring the estimates up to date with what has been studied."""
        if not self._outcomes:
            return
        spread = float(np.array(self._outcomes)[:, :, 1].std())
        self.has_scores = spread > 0
        self._win_worth = WIN_BONUS * spread or 1.0
        sizes = np.diag(self._products)
        ridge = np.diag(sizes * RIDGE / min(self.playouts, 100) + (sizes == 0))
        weights = np.linalg.solve(self._differences + ridge, self._returns)
        self._weights = (weights @ (self._win_worth, 1.0)).tolist()
        wins = weights[:, 0]
        explained = 2 * wins @ self._with_wins - wins @ self._products @ wins
        self.is_informed = bool(explained > LEAST_FIT * self._win_squares)

    def exact(self, engine: AnyEngine) -> list[float]:
        """Return what a finished game is worth to each seat."""
        return [win * self._win_worth + score for win, score in outcome_of(engine)]

    def lead(self, engine: AnyEngine) -> list[float]:
        """Return how much more the game is worth to each seat than to the average one."""
        values = [0.0] * self._seats
        if engine.result is not None:
            values = self.exact(engine)
        else:
            for column, feature in self._features(engine):
                weight = self._weights[column]
                values = [value + weight * x for value, x in zip(values, feature, strict=True)]
        mean = sum(values) / self._seats
        return [value - mean for value in values]

    def _features(self, engine: AnyEngine) -> Iterator[tuple[int, list[float]]]:
        """Yield each counter's size, its share of the total and whether it has run out."""
        sides = engine.sides().values()
        for name, counts in numbers_by_seat(engine.plain_table(), self._seats).items():
            index = self._columns.setdefault(name, len(self._columns))
            if index >= MOST_COUNTERS:
                continue
            for side in filter(None, sides):
                mean = sum(counts[seat] for seat in side) / len(side)
                counts = [mean if seat in side else own for seat, own in enumerate(counts)]
            total = sum(map(abs, counts)) or 1
            yield 3 * index, counts
            yield 3 * index + 1, [count / total for count in counts]
            yield 3 * index + 2, [not count for count in counts]

    def _snapshot(self, engine: AnyEngine) -> Array:
        snapshot = np.zeros((self._seats, FEATURES))
        for column, feature in self._features(engine):
            snapshot[:, column] = feature
        return snapshot

    def _learn(self, snapshots: Array, outcome: Array) -> None:
        """Add a playout: `snapshots` by time, seat and feature, and `outcome` by seat."""
        self._outcomes.append(outcome)
        outcome = outcome - outcome.mean(axis=0)
        snapshots -= snapshots.mean(axis=1, keepdims=True)
        traces, changes = snapshots.copy(), snapshots.copy()
        changes[:-1] -= snapshots[1:]
        for step in range(1, len(traces)):
            traces[step] += TRACE_DECAY * traces[step - 1]
        self._differences += traces.reshape(-1, FEATURES).T @ changes.reshape(-1, FEATURES)
        self._returns += traces[-1].T @ outcome
        rows = snapshots.reshape(-1, FEATURES)
        self._products += rows.T @ rows
        self._with_wins += snapshots.sum(axis=0).T @ outcome[:, 0]
        self._win_squares += len(snapshots) * float(outcome[:, 0] @ outcome[:, 0])
