"""How much work a step of an unknown engine is.

Engines differ severalfold in speed, but timing one would make each run different. The number of
function calls that it makes follows its time closely, and is the same in every run.
"""

import random
import sys
from dataclasses import replace

from playhall_bots.search.budget import Budget
from playhall_bots.search.search import Search
from playhall_bots.search.values import ValueModel
from playhall_engine.turn import AnyTurn

TRIAL_STEPS = 250
TRIAL_SECONDS = 0.06
USUAL_CALLS = 30


def calls_per_step(turn: AnyTurn) -> int:
    """Return the function calls for each step of a small search from this turn."""
    calls = 0

    def trial(budget: Budget) -> Budget:
        Search(replace(turn, rng=random.Random(0)), ValueModel(turn.seats), budget).ranked_moves()
        return budget

    def count(frame: object, event: str, arg: object) -> None:
        nonlocal calls
        calls += event in ("call", "c_call")

    # The first trial fills any caches, which earlier games in this process may have done.
    warm_up = trial(Budget(TRIAL_STEPS, turn.seconds_left, TRIAL_SECONDS))
    if warm_up.ran_short or sys.getprofile():  # time will rule anyway, or a profiler is at work
        return USUAL_CALLS
    sys.setprofile(count)
    try:
        counted = trial(Budget(TRIAL_STEPS, turn.seconds_left, 2 * TRIAL_SECONDS))
    finally:
        sys.setprofile(None)
    return max(1, round(calls / max(counted.spent, 1)))
