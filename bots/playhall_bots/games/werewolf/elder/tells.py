"""What a practised player reads in a contest between seers, beyond the claims themselves."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from playhall_bots.common.arrays import Floats
from playhall_bots.games.werewolf.elder.evidence import PowerClaim
from playhall_bots.games.werewolf.elder.likelihood import is_true, sightings_hold
from playhall_bots.games.werewolf.elder.worlds import PossibleWorlds

# Once the seer has a rival: the chance that no traitor has claimed, and that no werewolf has.
TRAITORS_KEEP_QUIET, WEREWOLVES_KEEP_QUIET = 0.25, 0.8
# Each of these multiplies the odds on a world.
CORNERED = 2.5  # a werewolf claims once a rival has named it
TAILORED = 2.5  # a bluffer accuses a rival, or a seat that the rival has cleared
KILLS_A_KNOWN_LIAR = 0.2  # the wolves kill a seer whom they know to be false


@lru_cache(maxsize=32)
def tells_log_likelihood(worlds: PossibleWorlds, claims: tuple[PowerClaim, ...]) -> Floats:
    """Return the log-likelihood of when the seers claimed, who kept quiet and who was killed."""
    seers = [claim for claim in claims if claim.role == "seer"]
    score = np.zeros(worlds.good.shape[1])
    for place, claim in enumerate(seers):
        score += _answer_log_likelihood(worlds, claim, seers[:place])
        if claim.claimant in worlds.facts.killed:
            score += ~sightings_hold(worlds, claim) * np.log(KILLS_A_KNOWN_LIAR)
    # A lone claim says nothing of the others, who may not have had their turn to speak.
    if len(seers) > worlds.facts.cast.count("seer"):
        claimants = [claim.claimant for claim in seers]
        score += ~worlds.traitor[claimants].any(axis=0) * np.log(TRAITORS_KEEP_QUIET)
        score += ~worlds.werewolf[claimants].any(axis=0) * np.log(WEREWOLVES_KEEP_QUIET)
    return score


def _answer_log_likelihood(
    worlds: PossibleWorlds, claim: PowerClaim, earlier: Sequence[PowerClaim]
) -> Floats:
    """Return the log-likelihood of a claim's fitting so well with those made before it."""
    told = {sighting for rival in earlier for sighting in rival.sightings}
    cornered = (claim.claimant, True) in told
    # A true seer chose its first seat before anyone spoke, but a bluffer picks one to suit.
    suited = {rival.claimant for rival in earlier} | {seat for seat, evil in told if not evil}
    tailored = any(evil and seat in suited for seat, evil in claim.sightings[:1])
    score: Floats = cornered * np.log(CORNERED) * worlds.werewolf[claim.claimant]
    score += tailored * np.log(TAILORED) * ~is_true(worlds, claim)
    return score
