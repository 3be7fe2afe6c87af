"""Giving others credit for their moves.

`fill_in` deals a claimed card no more often than any other, so by its samples most claims are
bluffs. But players mostly make the moves that suit their secrets. So if one secret, such as a
card, clearly does well for a seat that has just acted, the samples in which it has that count more.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from playhall_bots.search.spread import Spread
from playhall_engine.engine import AnyEngine
from playhall_engine.turn import AnyTurn

ODDS = 5  # how many times likelier such a secret becomes
CLEAR = 3  # standard errors
LEAST_SAMPLES = 12  # with a secret and without. Among fifty cards, a few would shine by luck

Secret = tuple[str, object, int]  # a field, a value in it, and which copy of that value


class Inference:
    """Notes each sample's secrets and how the seats fared in it, and then weighs the samples."""

    def __init__(self, turn: AnyTurn) -> None:
        named = {
            value
            for event in turn.history[-turn.seats :]
            for value in vars(event).values()
            if type(value) is int
        }
        self.seats = [seat for seat in range(turn.seats) if seat in named and seat != turn.seat]
        self._values = {seat: list[float]() for seat in self.seats}
        # By seat and secret, the numbers of the samples that had it.
        self._held = {seat: defaultdict[Secret, list[int]](list) for seat in self.seats}
        self._count = 0

    def note(self, sample: AnyEngine, tries: Sequence[Sequence[float]]) -> None:
        """Add a sample, with what each playout from it was worth to each seat."""
        privates = list(map(sample.plain_private, self.seats))
        for seat, private in zip(self.seats, privates, strict=True):
            self._values[seat].append(sum(values[seat] for values in tries) / len(tries))
            for (name, value), copies in Counter(_leaves("", private)).items():
                for copy in range(copies):
                    self._held[seat][name, value, copy].append(self._count)
        self._count += 1

    def weights(self) -> list[float]:
        """Return a weight for each sample, in the order in which they were noted."""
        weights = [1.0] * self._count
        for seat in self.seats:
            for number in self._best_secret(seat):
                weights[number] *= ODDS
        return weights

    def _best_secret(self, seat: int) -> list[int]:
        """Return the samples with the secret that most clearly does well for a seat, if any."""
        values = self._values[seat]
        overall = Spread.of(values)
        best, clearest = list[int](), CLEAR * overall.deviation
        for numbers in self._held[seat].values():
            without = len(values) - len(numbers)
            if min(len(numbers), without) >= LEAST_SAMPLES and overall.deviation:
                gain = sum(values[number] - overall.mean for number in numbers)
                clarity = gain / math.sqrt(len(numbers) * without / len(values))
                if clarity > clearest:
                    best, clearest = numbers, clarity
        return best


def _leaves(name: str, value: object) -> Iterator[tuple[str, object]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _leaves(key, item)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _leaves(name, item)
    else:
        yield name, value
