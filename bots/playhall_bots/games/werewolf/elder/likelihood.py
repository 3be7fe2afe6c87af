"""The log-likelihood of the votes and of the claims to powers, in each world."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from playhall_bots.common.arrays import Flags, Floats
from playhall_bots.games.werewolf.elder.evidence import POWERS, Facts, PowerClaim
from playhall_bots.games.werewolf.elder.worlds import PossibleWorlds
from playhall_games.werewolf.models import WOLF_SIDE, Role

# By the voter: its odds on voting for a werewolf, against another seat as widely suspected.
WEREWOLF_VOTE_ODDS = 0.3
VILLAGE_VOTE_ODDS = 1.15
# A bluffer's chance of calling a seat a werewolf.
ACCUSES_ITS_PACK = 0.08
ACCUSES_OTHERS = 0.5
VILLAGE_BLUFFS = 0.002  # the chance that one of the village claims a power that it lacks
MISHEARD = 0.02  # the same for a claim that was read in typed text, and may have been misread
# By the role confessed: the chance of saying so for the village, a werewolf and a traitor.
CONFESSES: dict[Role, tuple[float, float, float]] = {
    "werewolf": (0.01, 0.3, 0.03),
    "traitor": (0.01, 0.03, 0.3),
}


class ClaimPriors(NamedTuple):
    """The prior chances that a power is claimed, by who claims it."""

    werewolves: float  # the chance that one of the pack does
    traitor: float  # that a traitor does
    silence: float  # that its true holder, being alive, has not


CLAIM_PRIORS: dict[Role, ClaimPriors] = {
    "seer": ClaimPriors(werewolves=0.4, traitor=0.7, silence=0.15),
    "medium": ClaimPriors(werewolves=0.1, traitor=0.1, silence=0.3),
    "guard": ClaimPriors(werewolves=0.3, traitor=0.1, silence=0.5),
}


@lru_cache(maxsize=32)
def votes_log_likelihood(worlds: PossibleWorlds) -> Floats:
    """Return the votes' log-likelihood, with the others' votes as each voter's baseline."""
    werewolf, good = worlds.werewolf_ones, 1 - worlds.werewolf_ones - worlds.traitor_ones
    # [voter, world]
    lean = (WEREWOLF_VOTE_ODDS - 1) * werewolf + (VILLAGE_VOTE_ODDS - 1) * good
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
def claims_log_likelihood(worlds: PossibleWorlds, claims: tuple[PowerClaim, ...]) -> Floats:
    score = np.zeros(worlds.good.shape[1])
    for role in POWERS:
        if rivals := [claim for claim in claims if claim.role == role]:
            score += _rivals_log_likelihood(worlds, role, rivals)
    return score


def confession_log_likelihood(worlds: PossibleWorlds, seat: int, role: Role) -> Floats:
    """Return the log-likelihood of a seat's saying that it is a werewolf, or a traitor."""
    village, werewolf, traitor = np.log(CONFESSES[role])
    roles = [worlds.werewolf[seat], worlds.traitor[seat]]
    score: Floats = np.select(roles, [werewolf, traitor], village)
    return score


@lru_cache(maxsize=32)
def is_true(worlds: PossibleWorlds, claim: PowerClaim) -> Flags:
    """Return where the claimant is of the village and all its sightings are true: [world]."""
    facts = worlds.facts
    may_hold_it = dict(facts.shown).get(claim.claimant, claim.role) == claim.role
    stands = may_hold_it and not claim.withdrawn and could_have_seen(facts, claim)
    true: Flags = worlds.good[claim.claimant] & stands & sightings_hold(worlds, claim)
    return true


def sightings_hold(worlds: PossibleWorlds, claim: PowerClaim) -> Flags:
    hold = np.ones(worlds.good.shape[1], dtype=np.bool_)
    for seat, evil in claim.sightings:
        hold &= worlds.werewolf[seat] == evil
    return hold


def could_have_seen(facts: Facts, claim: PowerClaim) -> bool:
    if claim.role == "medium":
        return all(seat in facts.voted_out for seat, _ in claim.sightings)
    return len(claim.sightings) <= facts.dawns


def _rivals_log_likelihood(worlds: PossibleWorlds, role: Role, rivals: list[PowerClaim]) -> Floats:
    """Return the log-likelihood of all claims to one power, summed over its true holders."""
    facts, priors, shown = worlds.facts, CLAIM_PRIORS[role], dict(worlds.facts.shown)
    claimants = {claim.claimant for claim in rivals}
    holders = facts.cast.count(role)
    holders -= sum(shown[seat] == role for seat in shown if seat not in claimants)
    village = sum(one not in WOLF_SIDE for one in facts.cast)
    holds_it = max(holders, 1) / max(village, 1)  # the chance for any one of the village

    score = np.zeros(worlds.good.shape[1])
    truthful = np.zeros(worlds.good.shape[1])
    for claim in rivals:
        true = is_true(worlds, claim)
        score += np.where(true, np.log(holds_it), _bluff_log_likelihood(worlds, claim, priors))
        truthful += true

    unseen_dead = [
        s for s in facts.deaths if s is not None and s not in shown and s not in claimants
    ]
    silence = min(1, priors.silence + len(unseen_dead) * holds_it)
    score += np.maximum(holders - truthful, 0) * np.log(silence)
    score += np.maximum(truthful - holders, 0) * np.log(VILLAGE_BLUFFS / holds_it)
    return score


def _bluff_log_likelihood(worlds: PossibleWorlds, claim: PowerClaim, priors: ClaimPriors) -> Floats:
    """Return the log-likelihood of a claim from a seat that lacks the power."""
    facts, werewolf = worlds.facts, worlds.werewolf[claim.claimant]
    by_a_werewolf = priors.werewolves / facts.cast.count("werewolf")
    by_the_village = MISHEARD if claim.heard else VILLAGE_BLUFFS
    by_another = np.where(worlds.traitor[claim.claimant], priors.traitor, by_the_village)
    chance = np.where(werewolf, by_a_werewolf, by_another)
    # A claim that is impossible on its face says nothing of the seats that it names.
    for seat, evil in claim.sightings if could_have_seen(facts, claim) else ():
        accuses = np.where(werewolf & worlds.werewolf[seat], ACCUSES_ITS_PACK, ACCUSES_OTHERS)
        chance *= accuses if evil else 1 - accuses
    return np.log(chance)
