"""CFR+ over one proposal, with all seats updated at once."""

from typing import NamedTuple

from playhall_bots.games.avalon.deeprole.arrays import TINY, Array, normalised
from playhall_bots.games.avalon.deeprole.tree import Decisions, Leaf, Tree

# The share of each decision that is made at random. It keeps every branch in the solve, and
# leaves no move that the rules allow unexplained.
NOISE = 0.01
BELIEF_FLOOR = 1e-12  # times a run of random moves, this still fits in single precision
ACTIONS = -2  # the axis


class Solution(NamedTuple):
    strategy: Decisions
    value: Array  # [batch, assignment]: the chance that good wins


def solve(tree: Tree, belief: Array, leaf: Leaf, iterations: int) -> Solution:
    """Solve for each belief [batch, assignment], and average the later half of the iterations."""
    regrets, played = tree.zeros(len(belief)), tree.zeros(len(belief))
    values = []
    for iteration in range(iterations):
        strategy = Decisions(*map(_match_regrets, regrets))
        value, worths = tree.evaluate(belief, strategy, leaf)
        own_reaches = tree.own_reach(strategy)
        regrets = Decisions(*map(_add_regrets, regrets, strategy, worths, own_reaches))
        if iteration >= iterations // 2:
            values.append(value)
            for total, chances, own_reach in zip(played, strategy, own_reaches, strict=True):
                total += chances * own_reach
    average = Decisions(*(normalised(total, ACTIONS) for total in played))
    return Solution(average, sum(values) / len(values))


def floored(weights: Array) -> Array:
    """A belief fit to solve from: what is possible at all keeps a trace of weight."""
    return normalised(weights).clip(min=BELIEF_FLOOR) * (weights > 0)


def _match_regrets(regrets: Array) -> Array:
    """Play each action in proportion to its regret, or all alike if none has any."""
    shares = regrets + TINY
    scale = (1 - NOISE) / shares.sum(ACTIONS, keepdims=True)
    return shares * scale + NOISE / regrets.shape[ACTIONS]


def _add_regrets(regrets: Array, strategy: Array, worth: Array, own_reach: Array) -> Array:
    """Dividing by its own reach asks a view what it would do had it played to get here."""
    expected = (strategy * worth).sum(ACTIONS, keepdims=True)
    return (regrets + (worth - expected) / own_reach).clip(min=0)
