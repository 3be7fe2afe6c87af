"""The policy of people: what a seat does, given only what that seat knows."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from playhall_bots.common.weights import Tensors
from playhall_bots.games.avalon.people.dossier import Dossier
from playhall_bots.games.avalon.people.features import RoundFeatures
from playhall_bots.games.avalon.people.networks import (
    POLICY,
    SHIPPED,
    TEAM_FEATURES,
    read_networks,
    run,
)
from playhall_bots.games.avalon.people.quest_features import card_features, seat_features
from playhall_bots.games.avalon.people.roles import Views
from playhall_bots.social.arrays import Floats, sigmoid, softmax


def team_chances(tensors: Tensors, network: str, features: RoundFeatures, views: Views) -> Floats:
    """[view, team]. The network turns the leader's situation into a taste for each feature."""
    tastes = run(tensors, network, features.leader(views))
    public, secret = tastes[:, :TEAM_FEATURES], tastes[:, TEAM_FEATURES:]
    scores = public @ features.teams.T
    return softmax(scores + np.take_along_axis(secret, features.make_ups(views), axis=1))


@dataclass(frozen=True, eq=False)
class Policy:
    """Its views must be `as_shown`."""

    tensors: Tensors

    @classmethod
    def load(cls, path: Path) -> "Policy":
        return cls(read_networks(path, "crowd", POLICY, {}))

    def proposals(self, features: RoundFeatures, views: Views) -> Floats:
        """The chance that the leader picks each team: [view, team]."""
        return team_chances(self.tensors, "policy.propose", features, views)

    def approving(self, features: RoundFeatures, views: Views, team: int) -> Floats:
        """The chance that each view's seat approves: [view]."""
        return sigmoid(run(self.tensors, "policy.vote", features.voters(views, team))[:, 0])

    def failing(self, dossier: Dossier, views: Views) -> Floats:
        """The chance that each evil view's seat plays a fail on the quest under way: [view]."""
        return sigmoid(run(self.tensors, "policy.card", card_features(dossier, views))[:, 0])

    def targets(self, decision: str, dossier: Dossier, view: Views, among: list[int]) -> Floats:
        """For the "lady" or the "shot", the chance of picking each of the seats `among`."""
        features = seat_features(dossier, view)[among]
        return softmax(run(self.tensors, f"policy.{decision}", features)[:, 0])


@cache
def crowd_policy() -> Policy:
    return Policy.load(SHIPPED / "crowd.safetensors")
