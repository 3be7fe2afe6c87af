"""CFR+ over one proposal, with all seats updated at once.

Each iteration plays by regret matching, passes reach down the tree and values back up, adds the
counterfactual regrets, and sets negative regrets to zero.
"""

from typing import NamedTuple

from playhall_bots.common.arrays import TINY, Array, normalised
from playhall_bots.games.avalon.deeprole.tree import Decisions, Leaf, Tree

# The share of each decision that is made at random. It keeps every branch in the solve, and
# gives every legal move a likelihood above zero.
NOISE_RATE = 0.01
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
        value, action_values = tree.evaluate(belief, strategy, leaf)
        own_reaches = tree.own_reach(strategy)
        regrets = Decisions(*map(_add_regrets, regrets, strategy, action_values, own_reaches))
        if iteration >= iterations // 2:
            values.append(value)
            for total, chances, own_reach in zip(played, strategy, own_reaches, strict=True):
                total += chances * own_reach
    average = Decisions(*(normalised(total, ACTIONS) for total in played))
    return Solution(average, sum(values) / len(values))


def floored(weights: Array) -> Array:
    """Normalise a belief, and raise every possible assignment to at least `BELIEF_FLOOR`."""
    return normalised(weights).clip(min=BELIEF_FLOOR) * (weights > 0)


def _match_regrets(regrets: Array) -> Array:
    """Return a strategy in proportion to the regrets, or a uniform one if all are zero."""
    shares = regrets + TINY
    scale = (1 - NOISE_RATE) / shares.sum(ACTIONS, keepdims=True)
    return shares * scale + NOISE_RATE / regrets.shape[ACTIONS]


def _add_regrets(regrets: Array, strategy: Array, action_values: Array, own_reach: Array) -> Array:
    """Return the updated regrets. Dividing by a view's own reach makes them counterfactual."""
    expected = (strategy * action_values).sum(ACTIONS, keepdims=True)
    return (regrets + (action_values - expected) / own_reach).clip(min=0)
