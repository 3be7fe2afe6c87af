"""Choosing the Whot! move that leads to the afterstate with the highest value."""

from typing import NamedTuple

import numpy as np

from playhall_bots.common.arrays import Floats, sigmoid
from playhall_bots.games.whot.ngram.afterstates import FEATURES, Ending, WhotLookahead, with_calls
from playhall_bots.games.whot.ngram.opponent_model import OpponentTracker
from playhall_games.whot.models import Play, WhotMove, WhotTurn

_HIDDEN = 48


class NgramValueNetwork(NamedTuple):
    """A network of one hidden layer that gives the chance of winning from an afterstate."""

    hidden: Floats  # [feature, unit]
    bias: Floats  # [unit]
    out: Floats  # [unit]

    @classmethod
    def untrained(cls, seed: int = 0) -> "NgramValueNetwork":
        rng = np.random.default_rng(seed)
        hidden = rng.normal(0, FEATURES**-0.5, (FEATURES, _HIDDEN))
        return cls(hidden, np.zeros(_HIDDEN), rng.normal(0, 0.05, _HIDDEN))

    def units(self, afterstates: Floats) -> Floats:
        return np.maximum(afterstates @ self.hidden + self.bias, 0)

    def chances(self, afterstates: Floats) -> Floats:
        return sigmoid(self.units(afterstates) @ self.out)


class Candidate(NamedTuple):
    move: WhotMove
    ending: Ending
    chance: float


def candidates(
    turn: WhotTurn, tracker: OpponentTracker, network: NgramValueNetwork
) -> list[Candidate]:
    """Return each way that this turn could end, with its value and the move that starts it."""
    moves = with_calls(turn.moves)
    if turn.table.reshuffles_left is None:
        # The network learnt to draw the market down for a count, which here would never come.
        moves = [move for move in moves if isinstance(move, Play)] or moves
    tracker.catch_up(turn.history)
    lookahead = WhotLookahead(turn, tracker)
    choices = [(move, ending) for move in moves for ending in lookahead.endings(move)]
    afterstates = [list(ending.values()) for _, ending in choices if isinstance(ending, dict)]
    values = iter(network.chances(np.array(afterstates, float).reshape(-1, FEATURES)).tolist())
    return [
        Candidate(move, ending, next(values) if isinstance(ending, dict) else ending)
        for move, ending in choices
    ]


def choose_move(turn: WhotTurn, tracker: OpponentTracker, network: NgramValueNetwork) -> WhotMove:
    if len(turn.moves) == 1:
        return turn.moves[0]
    return max(candidates(turn, tracker, network), key=lambda choice: choice.chance).move
