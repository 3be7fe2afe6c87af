"""The likelihood of each proposal, vote and fail count, given the roles."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from playhall_bots.common.arrays import Floats, sigmoid, softmax
from playhall_bots.common.weights import Tensors
from playhall_bots.games.avalon.people.features import MOST_FAILS, RoundFeatures
from playhall_bots.games.avalon.people.networks import (
    LIKELIHOOD_NETWORKS,
    SHIPPED,
    WIDTHS,
    read_networks,
    run,
)
from playhall_bots.games.avalon.people.policy import Policy, team_chances
from playhall_bots.games.avalon.people.public_history import PublicHistory
from playhall_bots.games.avalon.people.quest_features import quest_features
from playhall_bots.games.avalon.people.roles import Views

# The share of moves taken to be made at random, so that no single one can prove anything.
NOISE_RATE = 0.01


@dataclass(frozen=True, eq=False)
class HumanModel:
    """A model of how people move.

    If they talk first, their votes are correlated and servants sense evil. Otherwise each plays
    the `Policy` alone, from what the deal showed.
    """

    tensors: Tensors
    talks: bool = True

    @classmethod
    def load(cls, path: Path) -> "HumanModel":
        """Load a file. An older one may have only the likelihood networks; the rest are shipped."""
        shipped = shipped_model().tensors
        others = (name for name in shipped if not name.startswith(LIKELIHOOD_NETWORKS))
        return cls(read_networks(path, "sleuth", WIDTHS, {name: shipped[name] for name in others}))

    @cached_property
    def policy(self) -> Policy:
        return Policy(self.tensors)

    @cached_property
    def independent(self) -> "HumanModel":
        return HumanModel(self.tensors, talks=False)

    def proposals(self, features: RoundFeatures, views: Views) -> Floats:
        """Return the chance that the leader picks each team: [view, team]."""
        if self.talks:
            fitted = team_chances(self.tensors, "propose", features, views)
        else:
            fitted = self.policy.proposals(features, views.as_shown)
        chances: Floats = (1 - NOISE_RATE) * fitted + NOISE_RATE / fitted.shape[1]
        return chances

    def votes(self, features: RoundFeatures, views: Views, team: int, approvals: Floats) -> Floats:
        """Return the chance that each view's seat votes as it did: [view]."""
        if self.talks:
            inputs = features.voters(views, team, approvals)
            approving = sigmoid(run(self.tensors, "vote", inputs)[:, 0])
        else:
            approving = self.policy.approving(features, views.as_shown, team)
        fitted = np.where(approvals[views.seat], approving, 1 - approving)
        return (1 - NOISE_RATE) * fitted + NOISE_RATE / 2

    def fails(self, public: PublicHistory, leader: int, team: Floats, backers: Floats) -> Floats:
        """Return the chance of each fail count on teams [..., seat]: [..., evil team, count]."""
        features, on_team = quest_features(public, leader, team, backers)
        possible = np.arange(MOST_FAILS + 1) <= on_team[..., None]
        fitted = softmax(np.where(possible, run(self.tensors, "quest", features), -np.inf))
        noise = NOISE_RATE * possible / (on_team[..., None] + 1)
        chances: Floats = (1 - NOISE_RATE) * fitted + noise
        return chances


@cache
def shipped_model() -> HumanModel:
    return HumanModel(read_networks(SHIPPED / "sleuth.safetensors", "sleuth", WIDTHS, {}))
