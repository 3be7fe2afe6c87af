"""How well each world explains the votes and the stories, as log-likelihoods: [world]."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from playhall_bots.games.werewolf.elder.evidence import POWERS, Facts, Story
from playhall_bots.games.werewolf.elder.worlds import Worlds
from playhall_bots.social.arrays import Flags, Floats
from playhall_games.werewolf.models import Role

# The odds on voting for a werewolf, against voting for another seat that is as widely suspected.
WEREWOLF_ON_ITS_OWN = 0.3
VILLAGE_ON_A_WEREWOLF = 1.15
# A bluffer's chance of calling a seat a werewolf.
ACCUSES_ITS_PACK = 0.08
ACCUSES_OTHERS = 0.4
GOOD_BLUFF = 0.002  # the chance that one of the village claims a power that it lacks


class Habits(NamedTuple):
    """Who claims a power."""

    werewolves: float  # the chance that one of the pack does
    traitor: float  # that a traitor does
    silence: float  # that its true holder, being alive, has not


HABITS: dict[Role, Habits] = {
    "seer": Habits(werewolves=0.4, traitor=0.7, silence=0.15),
    "medium": Habits(werewolves=0.1, traitor=0.1, silence=0.3),
    "guard": Habits(werewolves=0.3, traitor=0.1, silence=0.5),
}


@lru_cache(maxsize=32)
def score_votes(worlds: Worlds) -> Floats:
    """The rest of the table shows who was suspected each day. What tells is straying from that."""
    werewolf, good = worlds.werewolf_ones, 1 - worlds.werewolf_ones - worlds.traitor_ones
    # [voter, world]
    lean = (WEREWOLF_ON_ITS_OWN - 1) * werewolf + (VILLAGE_ON_A_WEREWOLF - 1) * good
    seats = worlds.facts.seats
    score = np.zeros(werewolf.shape[1])
    for ballot in worlds.facts.ballots:
        cast = np.zeros((seats, seats), dtype=np.float32)  # [voter, target]
        for voter, target in enumerate(ballot):
            if target is not None:
                cast[voter, target] = 1
        voters = cast.sum(axis=1, keepdims=True)  # [voter, 1]
        # What each voter might have been expected to do: the others' votes, and one at random.
        expected = (cast.sum(axis=0) - cast + 1 / seats) * (1 - np.eye(seats, dtype=np.float32))
        expected *= voters / expected.sum(axis=1, keepdims=True)
        hit, expected_hit = cast @ werewolf, expected @ werewolf  # [voter, world]
        score += np.log((1 + lean * hit) / (1 + lean * expected_hit)).sum(axis=0)
    return score


@lru_cache(maxsize=32)
def score_stories(worlds: Worlds, stories: tuple[Story, ...]) -> Floats:
    score = np.zeros(worlds.good.shape[1])
    for role in POWERS:
        if rivals := [story for story in stories if story.role == role]:
            score += _score_rivals(worlds, role, rivals)
    return score


@lru_cache(maxsize=32)
def is_true(worlds: Worlds, story: Story) -> Flags:
    """Where the teller is of the village, and all that it tells is so: [world]."""
    facts = worlds.facts
    may_hold_it = dict(facts.shown).get(story.teller, story.role) == story.role
    true: Flags = worlds.good[story.teller] & (may_hold_it and could_have_seen(facts, story))
    for seat, evil in story.sightings:
        true &= worlds.werewolf[seat] == evil
    return true


def could_have_seen(facts: Facts, story: Story) -> bool:
    if story.role == "medium":
        return all(seat in facts.voted_out for seat, _ in story.sightings)
    return len(story.sightings) <= facts.dawns


def _score_rivals(worlds: Worlds, role: Role, rivals: list[Story]) -> Floats:
    """All the claims to one power, summed over who of the village really holds it."""
    facts, habits, shown = worlds.facts, HABITS[role], dict(worlds.facts.shown)
    tellers = {story.teller for story in rivals}
    holders = facts.cast.count(role)
    holders -= sum(shown[seat] == role for seat in shown if seat not in tellers)
    village = sum(one not in ("werewolf", "traitor") for one in facts.cast)
    holds_it = max(holders, 1) / max(village, 1)  # the chance for any one of the village

    score = np.zeros(worlds.good.shape[1])
    truthful = np.zeros(worlds.good.shape[1])
    for story in rivals:
        true = is_true(worlds, story)
        score += np.where(true, np.log(holds_it), _score_bluff(worlds, story, habits))
        truthful += true

    unseen_dead = [s for s in facts.deaths if s is not None and s not in shown and s not in tellers]
    silence = min(1, habits.silence + len(unseen_dead) * holds_it)
    score += np.maximum(holders - truthful, 0) * np.log(silence)
    score += np.maximum(truthful - holders, 0) * np.log(GOOD_BLUFF / holds_it)
    return score


def _score_bluff(worlds: Worlds, story: Story, habits: Habits) -> Floats:
    """The chance of this story from a teller who lacks the power."""
    facts, werewolf = worlds.facts, worlds.werewolf[story.teller]
    by_a_werewolf = habits.werewolves / facts.cast.count("werewolf")
    by_another = np.where(worlds.traitor[story.teller], habits.traitor, GOOD_BLUFF)
    chance = np.where(werewolf, by_a_werewolf, by_another)
    # A story that is impossible on its face says nothing of the seats that it names.
    for seat, evil in story.sightings if could_have_seen(facts, story) else ():
        accuses = np.where(werewolf & worlds.werewolf[seat], ACCUSES_ITS_PACK, ACCUSES_OTHERS)
        chance *= accuses if evil else 1 - accuses
    return np.log(chance)
