"""The human policy: the chance of each move, given only what the seat knows."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from playhall_bots.common.arrays import Floats, sigmoid, softmax
from playhall_bots.common.weights import Tensors
from playhall_bots.games.avalon.people.features import RoundFeatures
from playhall_bots.games.avalon.people.networks import (
    POLICY_NETWORKS,
    SHIPPED,
    TEAM_FEATURES,
    read_networks,
    run,
)
from playhall_bots.games.avalon.people.public_history import PublicHistory
from playhall_bots.games.avalon.people.quest_features import card_features, seat_features
from playhall_bots.games.avalon.people.roles import Views


def team_chances(tensors: Tensors, network: str, features: RoundFeatures, views: Views) -> Floats:
    """Return [view, team]. The network gives a coefficient for each feature of a team."""
    weights = run(tensors, network, features.leader(views))
    public, secret = weights[:, :TEAM_FEATURES], weights[:, TEAM_FEATURES:]
    scores = public @ features.teams.T
    return softmax(scores + np.take_along_axis(secret, features.compositions(views), axis=1))


@dataclass(frozen=True, eq=False)
class Policy:
    """The networks that predict people's moves. Give them views through `Views.as_shown`."""

    tensors: Tensors

    @classmethod
    def load(cls, path: Path) -> "Policy":
        return cls(read_networks(path, "crowd", POLICY_NETWORKS, {}))

    def proposals(self, features: RoundFeatures, views: Views) -> Floats:
        """Return the chance that the leader picks each team: [view, team]."""
        return team_chances(self.tensors, "policy.propose", features, views)

    def approving(self, features: RoundFeatures, views: Views, team: int) -> Floats:
        """Return the chance that each view's seat approves: [view]."""
        return sigmoid(run(self.tensors, "policy.vote", features.voters(views, team))[:, 0])

    def failing(self, public: PublicHistory, views: Views) -> Floats:
        """Return the chance that each evil view's seat fails the current quest: [view]."""
        return sigmoid(run(self.tensors, "policy.card", card_features(public, views))[:, 0])

    def targets(
        self, decision: str, public: PublicHistory, view: Views, among: list[int]
    ) -> Floats:
        """Return the chance of picking each of the seats `among`, for the "lady" or the "shot"."""
        features = seat_features(public, view)[among]
        return softmax(run(self.tensors, f"policy.{decision}", features)[:, 0])


@cache
def crowd_policy() -> Policy:
    return Policy.load(SHIPPED / "crowd.safetensors")
