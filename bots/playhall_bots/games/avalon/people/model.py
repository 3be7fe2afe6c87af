"""The likelihood of each proposal, vote and fail count, given the roles."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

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
from playhall_bots.games.avalon.people.roles import ViewBatch
from playhall_bots.social.arrays import Floats, sigmoid, softmax

# The share of moves taken to be made at random, so that no single one can prove anything.
NOISE_RATE = 0.01


@dataclass(frozen=True, eq=False)
class HumanModel:
    """A model of people who talk first: their votes are correlated, and servants sense evil."""

    tensors: Tensors

    @classmethod
    def load(cls, path: Path) -> "HumanModel":
        """Load a file. Version 0.1's has only the likelihood networks, so the rest are shipped."""
        shipped = shipped_model().tensors
        defaults = {
            name: shipped[name] for name in shipped if not name.startswith(LIKELIHOOD_NETWORKS)
        }
        return cls(read_networks(path, "sleuth", WIDTHS, defaults))

    @cached_property
    def policy(self) -> Policy:
        return Policy(self.tensors)

    @cached_property
    def independent(self) -> "IndependentModel":
        return IndependentModel(self.tensors)

    def proposals(self, features: RoundFeatures, views: ViewBatch) -> Floats:
        """Return the chance that the leader picks each team: [view, team]."""
        fitted = self._proposals(features, views)
        chances: Floats = (1 - NOISE_RATE) * fitted + NOISE_RATE / fitted.shape[1]
        return chances

    def votes(
        self, features: RoundFeatures, views: ViewBatch, team: int, approvals: Floats
    ) -> Floats:
        """Return the chance that each view's seat votes as it did: [view]."""
        approving = self._approving(features, views, team, approvals)
        fitted = np.where(approvals[views.seat], approving, 1 - approving)
        return (1 - NOISE_RATE) * fitted + NOISE_RATE / 2

    def fails(self, public: PublicHistory) -> Floats:
        """Return the chance of each count of fails on the current quest: [evil team, count]."""
        backers = public.rounds[-1].approvals
        return self.fails_if_sent(public, public.leader, public.team, backers)

    def fails_if_sent(
        self, public: PublicHistory, leader: int, team: Floats, backers: Floats
    ) -> Floats:
        """Return `fails` for any teams [..., seat] and approvers: [..., evil team, count]."""
        features, on_team = quest_features(public, leader, team, backers)
        possible = np.arange(MOST_FAILS + 1) <= on_team[..., None]
        fitted = softmax(np.where(possible, run(self.tensors, "quest", features), -np.inf))
        noise = NOISE_RATE * possible / (on_team[..., None] + 1)
        chances: Floats = (1 - NOISE_RATE) * fitted + noise
        return chances

    def _proposals(self, features: RoundFeatures, views: ViewBatch) -> Floats:
        return team_chances(self.tensors, "propose", features, views)

    def _approving(
        self, features: RoundFeatures, views: ViewBatch, team: int, approvals: Floats
    ) -> Floats:
        return sigmoid(run(self.tensors, "vote", features.voters(views, team, approvals))[:, 0])


class IndependentModel(HumanModel):
    """A model of people who decide alone: each plays the `Policy` from what the deal showed."""

    def _proposals(self, features: RoundFeatures, views: ViewBatch) -> Floats:
        return self.policy.proposals(features, views.as_shown)

    def _approving(
        self, features: RoundFeatures, views: ViewBatch, team: int, approvals: Floats
    ) -> Floats:
        return self.policy.approving(features, views.as_shown, team)


@cache
def shipped_model() -> HumanModel:
    return HumanModel(read_networks(SHIPPED / "sleuth.safetensors", "sleuth", WIDTHS, {}))
