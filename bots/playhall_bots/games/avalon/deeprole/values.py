"""Value functions for the leaves of a solve. A value is P(good wins) in each assignment.

Seats are still numbered as in the solve that asks, so the next leader is seat 1.
"""

from collections.abc import Mapping

import numpy as np

from playhall_bots.common.arrays import TINY, Array, normalised, sigmoid
from playhall_bots.games.avalon.deeprole.backend import Backend
from playhall_bots.games.avalon.deeprole.setup import RoleSetup
from playhall_bots.games.avalon.deeprole.stages import STAGES, Stage


class MerlinPosterior:
    """Computes P(Merlin's seat | the shooter's view). Without Merlin, it has no columns."""

    def __init__(self, setup: RoleSetup, backend: Backend) -> None:
        assignments, targets, views = setup.hits.shape
        self.hits = backend.floats(setup.hits.reshape(assignments, -1))  # [assignment, shot]
        self._same_view = backend.floats(np.tile(np.eye(views), (targets, targets)))

    def __call__(self, belief: Array) -> Array:
        """Map [row, assignment] to [row, shot], where a shot is a target and a view."""
        found = belief @ self.hits
        return found / (found @ self._same_view + TINY)


class ValueNetwork:
    """A network of two hidden layers. Each stage has its own biases, and shares the rest."""

    def __init__(self, setup: RoleSetup, backend: Backend, weights: Mapping[str, Array]) -> None:
        self.setup, self.weights = setup, weights
        self._xp = backend.xp
        self._merlin = MerlinPosterior(setup, backend)

    @staticmethod
    def shapes(setup: RoleSetup, width: int) -> dict[str, tuple[int, ...]]:
        assignments, targets, views = setup.hits.shape
        return {
            "from_belief": (assignments, width),
            "from_exposure": (targets * views, width),
            "middle": (width, width),
            "out": (width, assignments),
            "shortcut": (targets * views, assignments),
            "first_bias": (len(STAGES), width),
            "second_bias": (len(STAGES), width),
            "out_bias": (len(STAGES), assignments),
            "shortcut_gain": (len(STAGES), 1),
        }

    def __call__(self, stage: Stage, reach: Array) -> Array:
        belief = normalised(reach.reshape(-1, reach.shape[-1]))
        return sigmoid(self.logits(STAGES.index(stage), belief), self._xp).reshape(reach.shape)

    def logits(self, stage: int | Array, belief: Array) -> Array:
        """Return [row, assignment]. `stage` is an index into `STAGES`, or one for each row."""
        weights, merlin = self.weights, self._merlin(belief)
        first = self._xp.sqrt(belief) @ weights["from_belief"]
        first += merlin @ weights["from_exposure"]
        first += weights["first_bias"][stage]
        second = first.clip(min=0) @ weights["middle"]
        second += weights["second_bias"][stage]
        logits = second.clip(min=0) @ weights["out"]
        logits += weights["out_bias"][stage]
        # Each assignment's own Merlin matters most, and would not fit through the hidden layers.
        logits += (merlin @ weights["shortcut"]) * weights["shortcut_gain"][stage]
        return logits


class HeuristicValues:
    """A closed-form value function, with which training plays its first games.

    Good wins the quests more often as it leads and as the table suspects the right pair. It then
    survives the shot unless Merlin stands out.
    """

    def __init__(self, setup: RoleSetup, backend: Backend) -> None:
        self._xp = backend.xp
        self._merlin = MerlinPosterior(setup, backend)
        self._same_pair = backend.floats(setup.evil_team_of[:, None] == setup.evil_team_of)

    def __call__(self, stage: Stage, reach: Array) -> Array:
        belief = normalised(reach.reshape(-1, reach.shape[-1]))
        suspected = belief @ self._same_pair
        lead = stage.successes - stage.fails - 0.1 * stage.rejections
        quests = sigmoid(0.8 * lead + 4 * suspected - 0.6, self._xp)
        shot = self._merlin(belief) @ self._merlin.hits.T
        return (quests * (1 - shot)).reshape(reach.shape)
