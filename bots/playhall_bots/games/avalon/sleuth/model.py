"""The model of people: the chance of each proposal, vote and fail count, given the roles."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from math import prod
from pathlib import Path

import numpy as np

from playhall_bots.games.avalon.sleuth.dossier import Dossier
from playhall_bots.games.avalon.sleuth.features import (
    MAKE_UPS,
    MOST_FAILS,
    RoundFeatures,
    quest_features,
)
from playhall_bots.games.avalon.sleuth.roles import Floats, Views
from playhall_bots.weights import Tensors, check_shapes, load_weights, save_weights

BOT, LAYOUT = "sleuth", 1
SHIPPED = Path(__file__).with_name("people.safetensors")

TEAM_FEATURES = 23
# Each network's widths, from its input to its output.
WIDTHS = {
    "propose": (63, 48, TEAM_FEATURES + prod(MAKE_UPS)),
    "vote": (102, 64, 32, 1),
    "quest": (24, 24, MOST_FAILS + 1),
}
# The share of moves taken to be made at random, so that no single one can prove anything.
WHIM = 0.01


def shapes() -> dict[str, tuple[int, ...]]:
    expected: dict[str, tuple[int, ...]] = {}
    for network, widths in WIDTHS.items():
        for layer, (inputs, outputs) in enumerate(pairwise(widths)):
            expected[f"{network}.{layer}.weight"] = (inputs, outputs)
            expected[f"{network}.{layer}.bias"] = (outputs,)
    return expected


def softmax(scores: Floats) -> Floats:
    """Chances along the last axis."""
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    chances: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return chances


@dataclass(frozen=True, eq=False)
class HumanModel:
    tensors: Tensors

    @classmethod
    def load(cls, path: Path) -> "HumanModel":
        tensors, _ = load_weights(path, BOT, LAYOUT)
        check_shapes(path, tensors, shapes())
        return cls({name: tensors[name].astype(np.float32) for name in shapes()})

    def save(self, path: Path, notes: dict[str, str]) -> None:
        save_weights(path, BOT, LAYOUT, self.tensors, notes)

    def proposals(self, features: RoundFeatures, views: Views) -> Floats:
        """The chance that the leader picks each team: [view, team]."""
        tastes = self._run("propose", features.leader(views))
        public, secret = tastes[:, :TEAM_FEATURES], tastes[:, TEAM_FEATURES:]
        scores = public @ features.teams().T
        scores += np.take_along_axis(secret, features.make_ups(views), axis=1)
        chances: Floats = (1 - WHIM) * softmax(scores) + WHIM / scores.shape[1]
        return chances

    def votes(self, features: RoundFeatures, views: Views, team: int, approvals: Floats) -> Floats:
        """The chance that each view's seat votes as it did: [view]."""
        scores = self._run("vote", features.voters(views, team, approvals))[:, 0]
        leaning = np.tanh(scores / 2) * (2 * approvals[views.seat] - 1)  # from -1 to 1
        chances: Floats = (1 + (1 - WHIM) * leaning) / 2
        return chances

    def fails(self, dossier: Dossier) -> Floats:
        """The chance of each count of fails on the quest under way: [evil team, count]."""
        features, aboard = quest_features(dossier)
        possible = np.arange(MOST_FAILS + 1) <= aboard[:, None]
        fitted = softmax(np.where(possible, self._run("quest", features), -np.inf))
        chances: Floats = (1 - WHIM) * fitted + WHIM * possible / (aboard[:, None] + 1)
        return chances

    def _run(self, network: str, values: Floats) -> Floats:
        for layer in range(len(WIDTHS[network]) - 1):
            if layer:
                np.maximum(values, 0, out=values)
            values = values @ self.tensors[f"{network}.{layer}.weight"]
            values += self.tensors[f"{network}.{layer}.bias"]
        return values


@cache
def shipped_model() -> HumanModel:
    return HumanModel.load(SHIPPED)
