"""The reading of people: the chance of each proposal, vote and fail count, given the roles."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from playhall_bots.common.weights import Tensors
from playhall_bots.games.avalon.people.dossier import Dossier
from playhall_bots.games.avalon.people.features import MOST_FAILS, RoundFeatures
from playhall_bots.games.avalon.people.networks import READING, SHIPPED, WIDTHS, read_networks, run
from playhall_bots.games.avalon.people.policy import Policy, team_chances
from playhall_bots.games.avalon.people.quest_features import quest_features
from playhall_bots.games.avalon.people.roles import Views
from playhall_bots.social.arrays import Floats, sigmoid, softmax

# The share of moves taken to be made at random, so that no single one can prove anything.
WHIM = 0.01


@dataclass(frozen=True, eq=False)
class HumanModel:
    """People who talk before they move: their votes run together, and servants sense evil."""

    tensors: Tensors

    @classmethod
    def load(cls, path: Path) -> "HumanModel":
        """A file may hold the reading alone, as those of version 0.1 do."""
        shipped = shipped_model().tensors
        spare = {name: shipped[name] for name in shipped if not name.startswith(READING)}
        return cls(read_networks(path, "sleuth", WIDTHS, spare))

    @cached_property
    def policy(self) -> Policy:
        return Policy(self.tensors)

    @cached_property
    def quiet(self) -> "QuietModel":
        return QuietModel(self.tensors)

    def proposals(self, features: RoundFeatures, views: Views) -> Floats:
        """The chance that the leader picks each team: [view, team]."""
        fitted = self._proposals(features, views)
        chances: Floats = (1 - WHIM) * fitted + WHIM / fitted.shape[1]
        return chances

    def votes(self, features: RoundFeatures, views: Views, team: int, approvals: Floats) -> Floats:
        """The chance that each view's seat votes as it did: [view]."""
        approving = self._approving(features, views, team, approvals)
        fitted = np.where(approvals[views.seat], approving, 1 - approving)
        return (1 - WHIM) * fitted + WHIM / 2

    def fails(self, dossier: Dossier) -> Floats:
        """The chance of each count of fails on the quest under way: [evil team, count]."""
        backers = dossier.rounds[-1].approvals
        return self.fails_if_sent(dossier, dossier.leader, dossier.team, backers)

    def fails_if_sent(self, dossier: Dossier, leader: int, team: Floats, backers: Floats) -> Floats:
        """The same for any teams [..., seat] and their backers: [..., evil team, count]."""
        features, aboard = quest_features(dossier, leader, team, backers)
        possible = np.arange(MOST_FAILS + 1) <= aboard[..., None]
        fitted = softmax(np.where(possible, run(self.tensors, "quest", features), -np.inf))
        chances: Floats = (1 - WHIM) * fitted + WHIM * possible / (aboard[..., None] + 1)
        return chances

    def _proposals(self, features: RoundFeatures, views: Views) -> Floats:
        return team_chances(self.tensors, "propose", features, views)

    def _approving(
        self, features: RoundFeatures, views: Views, team: int, approvals: Floats
    ) -> Floats:
        return sigmoid(run(self.tensors, "vote", features.voters(views, team, approvals))[:, 0])


class QuietModel(HumanModel):
    """People who decide alone, from what the deal showed them: each plays the `Policy`."""

    def _proposals(self, features: RoundFeatures, views: Views) -> Floats:
        return self.policy.proposals(features, views.as_shown)

    def _approving(
        self, features: RoundFeatures, views: Views, team: int, approvals: Floats
    ) -> Floats:
        return self.policy.approving(features, views.as_shown, team)


@cache
def shipped_model() -> HumanModel:
    return HumanModel(read_networks(SHIPPED / "sleuth.safetensors", "sleuth", WIDTHS, {}))
