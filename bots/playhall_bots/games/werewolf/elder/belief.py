"""A posterior over who the werewolves and traitors are."""

from functools import cached_property, lru_cache

import numpy as np

from playhall_bots.games.werewolf.elder.evidence import Evidence, Sighting, Story
from playhall_bots.games.werewolf.elder.likelihood import is_true, score_stories, score_votes
from playhall_bots.games.werewolf.elder.worlds import Known, Worlds, worlds_of
from playhall_bots.social.arrays import Floats, softmax
from playhall_bots.social.claims import Opinion
from playhall_bots.social.weighing import weigh_opinions

INSIGHT = 0.55  # the chance that an opinion from the village is right
# Not zero, so that a bluffer whose story has become impossible still has a belief to speak from.
RULED_OUT = np.float32(1e-9)


class Belief:
    """It keeps its answers, since every bot at a table puts the same questions many times."""

    def __init__(self, worlds: Worlds, weights: Floats) -> None:
        self._worlds = worlds
        self._weights = (weights / weights.sum()).astype(np.float32)  # [world]
        self._credences: dict[Story, float] = {}
        self._seats_beliefs: dict[tuple[int, tuple[Sighting, ...]], Belief] = {}

    @cached_property
    def werewolf(self) -> list[float]:
        """The chance of being one, by seat."""
        chances: list[float] = (self._worlds.werewolf_ones @ self._weights).tolist()
        return chances

    @cached_property
    def traitor(self) -> list[float]:
        """The chance of being one, by seat."""
        chances: list[float] = (self._worlds.traitor_ones @ self._weights).tolist()
        return chances

    def evil(self, seat: int) -> float:
        """The chance of being on the wolves' side."""
        return self.werewolf[seat] + self.traitor[seat]

    def credence(self, story: Story) -> float:
        """The chance that a story is true."""
        if story not in self._credences:
            self._credences[story] = float(is_true(self._worlds, story) @ self._weights)
        return self._credences[story]

    def given_good(self, seat: int, sightings: tuple[Sighting, ...] = ()) -> "Belief":
        """The belief of a seat that is of the village, and has seen these things."""
        if (seat, sightings) not in self._seats_beliefs:
            agrees = self._worlds.good[seat]
            for target, evil in sightings:
                agrees = agrees & (self._worlds.werewolf[target] == evil)
            weights = self._weights * np.maximum(agrees, RULED_OUT)
            self._seats_beliefs[seat, sightings] = Belief(self._worlds, weights)
        return self._seats_beliefs[seat, sightings]


def belief_from(evidence: Evidence, known: Known = (), *, reads_votes: bool = True) -> Belief:
    """A spectator's belief; or, given the roles that it has `known`, a werewolf's or traitor's."""
    worlds, stories = worlds_of(evidence.facts, known), tuple(evidence.stories.values())
    return _posterior(worlds, stories, evidence.opinions, reads_votes)


@lru_cache(maxsize=32)
def _posterior(
    worlds: Worlds, stories: tuple[Story, ...], opinions: tuple[Opinion, ...], reads_votes: bool
) -> Belief:
    score = score_stories(worlds, stories) + weigh_opinions(opinions, worlds.werewolf, INSIGHT)
    if reads_votes:
        score += score_votes(worlds)
    return Belief(worlds, softmax(score))
