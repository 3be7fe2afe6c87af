"""A posterior over who the werewolves and traitors are."""

from functools import cached_property, lru_cache

import numpy as np

from playhall_bots.common.arrays import Floats, softmax
from playhall_bots.games.werewolf.elder.evidence import PowerClaim, PublicEvidence, Sighting
from playhall_bots.games.werewolf.elder.likelihood import (
    claims_log_likelihood,
    confession_log_likelihood,
    is_true,
    votes_log_likelihood,
)
from playhall_bots.games.werewolf.elder.tells import tells_log_likelihood
from playhall_bots.games.werewolf.elder.worlds import Known, PossibleWorlds, worlds_of
from playhall_bots.social.claims import Opinion
from playhall_bots.social.likelihood import opinions_log_likelihood
from playhall_games.werewolf.models import Role

OPINION_ACCURACY = 0.55  # the chance that an opinion from the village is right
# Not zero, so that a bluffer whose claim has become impossible still has a belief to speak from.
RULED_OUT = np.float32(1e-9)
WEREWOLF, TRAITOR = 1, 2  # as places along an axis of roles, where the village has 0


class Belief:
    """A posterior over worlds. It caches its answers, which every bot at a table needs often."""

    def __init__(self, worlds: PossibleWorlds, weights: Floats) -> None:
        self._worlds = worlds
        self._weights = (weights / weights.sum()).astype(np.float32)  # [world]
        self._chances_true: dict[PowerClaim, float] = {}
        self._seats_beliefs: dict[tuple[int, tuple[Sighting, ...]], Belief] = {}

    @cached_property
    def werewolf(self) -> list[float]:
        """The chance that each seat is a werewolf."""
        chances: list[float] = (self._worlds.werewolf_ones @ self._weights).tolist()
        return chances

    @cached_property
    def traitor(self) -> list[float]:
        """The chance that each seat is a traitor."""
        chances: list[float] = (self._worlds.traitor_ones @ self._weights).tolist()
        return chances

    def evil(self, seat: int) -> float:
        """Return the chance that a seat is on the wolves' side."""
        return self.werewolf[seat] + self.traitor[seat]

    def chance_true(self, claim: PowerClaim) -> float:
        """Return the chance that a claim to a power is true."""
        if claim not in self._chances_true:
            self._chances_true[claim] = float(is_true(self._worlds, claim) @ self._weights)
        return self._chances_true[claim]

    def over_roles_of(self, seats: tuple[int, ...]) -> Floats:
        """Return the joint chances of these few seats' roles, with an axis of three for each."""
        worlds, shape = self._worlds, (3,) * len(seats)
        roles = WEREWOLF * worlds.werewolf[list(seats)] + TRAITOR * worlds.traitor[list(seats)]
        places = np.ravel_multi_index(tuple(roles), shape)
        return np.bincount(places, self._weights, 3 ** len(seats)).astype(float).reshape(shape)

    def mean(self, values: Floats) -> float:
        """Return the mean of a value that is by the count of the living: [werewolves, traitors]."""
        return float(values[self._worlds.living_counts] @ self._weights)

    def mean_by_seat(self, if_good: Floats, if_werewolf: Floats, if_traitor: Floats) -> Floats:
        """Return for each seat the mean of a value that depends on its role: [seat].

        Each value is by the count of the living: [werewolves, traitors].
        """
        worlds, counts = self._worlds, self._worlds.living_counts
        good = if_good[counts] * self._weights
        means: Floats = (
            good.sum()
            + worlds.werewolf_ones @ (if_werewolf[counts] * self._weights - good)
            + worlds.traitor_ones @ (if_traitor[counts] * self._weights - good)
        )
        return means

    def given_good(self, seat: int, sightings: tuple[Sighting, ...] = ()) -> "Belief":
        """Return the posterior given that a seat is of the village, and saw these things."""
        if (seat, sightings) not in self._seats_beliefs:
            agrees = self._worlds.good[seat]
            for target, evil in sightings:
                agrees = agrees & (self._worlds.werewolf[target] == evil)
            weights = self._weights * np.maximum(agrees, RULED_OUT)
            self._seats_beliefs[seat, sightings] = Belief(self._worlds, weights)
        return self._seats_beliefs[seat, sightings]


def belief_from(
    evidence: PublicEvidence,
    known: Known = (),
    *,
    reads_votes: bool = True,
    reads_tells: bool = True,
) -> Belief:
    """Return a spectator's posterior, or a werewolf's or traitor's given the roles `known`."""
    claims = (*evidence.power_claims.values(), *evidence.withdrawn)
    confessions = tuple(evidence.confessions.items())
    worlds = worlds_of(evidence.facts, known)
    return _posterior(worlds, claims, confessions, evidence.opinions, reads_votes, reads_tells)


@lru_cache(maxsize=32)
def _posterior(
    worlds: PossibleWorlds,
    claims: tuple[PowerClaim, ...],
    confessions: tuple[tuple[int, Role], ...],
    opinions: tuple[Opinion, ...],
    reads_votes: bool,
    reads_tells: bool,
) -> Belief:
    score = opinions_log_likelihood(opinions, worlds.werewolf, OPINION_ACCURACY)
    score += claims_log_likelihood(worlds, claims)
    for seat, role in confessions:
        score += confession_log_likelihood(worlds, seat, role)
    if reads_tells:
        score += tells_log_likelihood(worlds, claims)
    if reads_votes:
        score += votes_log_likelihood(worlds)
    return Belief(worlds, softmax(score))
