"""A cache of solves. A solve uses nothing secret, so all the seats in a process share it."""

import threading
from collections.abc import Callable
from functools import lru_cache
from math import comb

import numpy as np

from playhall_bots.common.arrays import Floats
from playhall_bots.games.avalon.deeprole.backend import NUMPY
from playhall_bots.games.avalon.deeprole.setup import RoleSetup
from playhall_bots.games.avalon.deeprole.solver import solve
from playhall_bots.games.avalon.deeprole.stages import Stage
from playhall_bots.games.avalon.deeprole.tree import Decisions, Leaf, Tree

# From a stage and a belief [assignment] with the leader in seat 0, to a batch of one strategy.
Planner = Callable[[Stage, Floats], Decisions]

SOLVE_CACHE_SIZE = 128  # each is at most about 0.5 MB at a shipped table


def iterations_for(setup: RoleSetup) -> int:
    """Return the number of CFR+ iterations that fits in a bot's pause at this table."""
    outcomes = comb(setup.seats, 3) * 2**setup.seats * len(setup.assignments)
    return min(100, max(30, 2_000_000 // outcomes))


@lru_cache(maxsize=32)
def tree_for(setup: RoleSetup, stage: Stage) -> Tree:
    return Tree(setup, stage, NUMPY)


class _SharedSolve:
    """One solve. The first thread to ask computes it, and other threads wait for that one alone."""

    def __init__(self, setup: RoleSetup, leaf: Leaf, stage: Stage, belief: bytes) -> None:
        self._setup, self._leaf, self._stage, self._belief = setup, leaf, stage, belief
        self._lock = threading.Lock()
        self._strategy: Decisions | None = None

    def strategy(self) -> Decisions:
        with self._lock:
            if self._strategy is None:
                tree, iterations = tree_for(self._setup, self._stage), iterations_for(self._setup)
                belief = np.frombuffer(self._belief, np.float32)[None]
                self._strategy = solve(tree, belief, self._leaf, iterations).strategy
            return self._strategy


_recent = lru_cache(maxsize=SOLVE_CACHE_SIZE)(_SharedSolve)
_recent_lock = threading.Lock()  # without it, two threads that miss together each get their own


def shared_plan(setup: RoleSetup, leaf: Leaf, stage: Stage, belief: Floats) -> Decisions:
    with _recent_lock:
        shared = _recent(setup, leaf, stage, NUMPY.floats(belief).tobytes())
    return shared.strategy()
