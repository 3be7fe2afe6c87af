"""Drawing the samples for one move's search."""

import time

from playhall_bots.search.budget import Budget
from playhall_engine.copying import copy_engine
from playhall_engine.engine import AnyEngine
from playhall_engine.installed import find_game
from playhall_engine.stream import Stream
from playhall_engine.turn import AnyTurn

SAMPLE_STEPS, COPY_STEPS = 8, 4  # what each costs, in engine steps


class Sampler:
    """Gives new samples, or the earlier ones again once a slow `fill_in` has had its time."""

    def __init__(self, turn: AnyTurn, budget: Budget) -> None:
        self._turn, self._budget = turn, budget
        self._game = find_game(turn.game)
        self._drawn: list[AnyEngine] = []
        self._seconds = 0.0

    def draw(self) -> AnyEngine:
        """Return a sample, of which only copies may be played on."""
        rng, count = self._turn.rng, len(self._drawn)
        self._budget.spent += SAMPLE_STEPS
        if count and self._seconds + self._seconds / count > self._budget.cpu_seconds / 2:
            self._budget.ran_short = True
            sample = rng.choice(self._drawn)
            sample.random = Stream(rng.randbytes(32))
            return sample
        began = time.thread_time()
        self._drawn.append(self._game.sample(self._turn))
        self._seconds += time.thread_time() - began
        return self._drawn[-1]

    def copy(self, sample: AnyEngine) -> AnyEngine:
        self._budget.spent += COPY_STEPS
        return copy_engine(sample)
