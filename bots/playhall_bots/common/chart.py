"""Building the chart of a game's analysis."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from playhall_protocol.finished_games import MAX_POINTS, Advice, Analysis


def percent(chance: float) -> int:
    return min(100, max(0, round(100 * chance)))


class Chart:
    def __init__(
        self, kind: str, measure: Literal["win_chance", "suspicion", "predictability"], seats: int
    ) -> None:
        self._kind, self._measure, self._seats = kind, measure, seats
        self.points: dict[int, Sequence[float]] = {}  # by the number of moves made: [seat]

    def largest_shift(self) -> int | None:
        """Return the count of moves at the point that differs most from the one before it."""
        shifts = {
            moves: sum(abs(new - old) for old, new in zip(before, after, strict=True))
            for (_, before), (moves, after) in pairwise(self.points.items())
        }
        return max(shifts, key=lambda moves: shifts[moves], default=None)

    def analysis(self, turning_point: int | None = None, advice: Sequence[Advice] = ()) -> Analysis:
        """Return the chart, thinned evenly if it is long. `turning_point` is a count of moves."""
        at = sorted(self.points)
        if len(at) > MAX_POINTS:
            at = [at[place * (len(at) - 1) // (MAX_POINTS - 1)] for place in range(MAX_POINTS)]
        return Analysis(
            kind=self._kind,
            measure=self._measure,
            at=tuple(at),
            series=tuple(
                tuple(percent(self.points[moves][seat]) for moves in at)
                for seat in range(self._seats)
            ),
            turning_point=at.index(turning_point) if turning_point in at else None,
            advice=tuple(advice),
        )
