"""Choosing whom to vote for by day, and whom to name at night."""

import random

from playhall_bots.games.werewolf.elder.belief import Belief
from playhall_bots.games.werewolf.elder.evidence import lines_since
from playhall_bots.games.werewolf.elder.perspective import Perspective
from playhall_games.werewolf.models import WOLF_SIDE, WOLVES_CHANNEL
from playhall_protocol.talk import VoteClaim

# Each is in the units of a seat's chance of being a werewolf.
TRAITOR_WEIGHT = 0.2  # a traitor votes with the wolves, but its death does not end the game
POWER_WEIGHT = 0.25  # the loss in voting out a seat whose claim to a power is true
CALL_WEIGHT = 0.1  # of a trusted seat's call for a vote, since a split vote helps the wolves
MOST_CALLS = 2.5  # beyond which a crowd is no more convincing
ALLY_MARGIN = 0.12  # how much more suspect an ally must look, for the wolves' side to vote for it

RISKY_ATTACK_CHANCE = 0.15  # of attacking the seer while a guard may be watching


def vote_scores(view: Perspective, belief: Belief) -> dict[int, float]:
    """Score a vote for each other living seat, as a villager with this belief would."""
    evidence, werewolf, traitor = view.evidence, belief.werewolf, belief.traitor
    support = dict.fromkeys(view.alive, 0.0)
    for caller, target in evidence.calls.items():
        support[target] += 1 - belief.evil(caller)
    scores = {}
    for seat in view.others:
        # Neither noise nor others' calls count against a seat that is almost cleared.
        doubt = min(1, 10 * werewolf[seat])
        calls = min(support[seat], MOST_CALLS)
        sway = view.skill.noise_scale * view.noise[seat] + CALL_WEIGHT * calls
        scores[seat] = werewolf[seat] + TRAITOR_WEIGHT * traitor[seat] + doubt * sway
        if claim := evidence.power_claims.get(seat):
            scores[seat] -= POWER_WEIGHT * belief.chance_true(claim)
    return scores


def claimed_suspect(view: Perspective) -> int:
    return _best(vote_scores(view, view.claimed))


def vote_to_urge(view: Perspective) -> int | None:
    """Return its vote, if a villager with its claimed belief might also cast it."""
    scores, target = vote_scores(view, view.claimed), vote(view)
    is_plausible = target is not None and scores[target] > max(scores.values()) - ALLY_MARGIN
    return target if is_plausible else None


def vote(view: Perspective) -> int | None:
    """Return its vote. Without a plan, the wolves' side votes as if good, but spares its own."""
    belief = view.private
    if view.role not in WOLF_SIDE:
        return _best(vote_scores(view, belief))
    if view.pack and (proposals := pack_proposals(view)):
        return list(proposals.values())[-1]
    if view.last_chance:
        return _vote_to_win(view)
    scores = vote_scores(view, view.claimed)
    for seat in scores:
        allied = belief.werewolf[seat] + TRAITOR_WEIGHT * belief.traitor[seat]
        scores[seat] -= ALLY_MARGIN * allied
    return _best(scores)


def _vote_to_win(view: Perspective) -> int | None:
    """Return a vote that could win the game. It uses no noise, so that the pack votes as one."""
    belief, calls = view.private, list(view.evidence.calls.values())
    target = _best(
        {
            seat: CALL_WEIGHT * calls.count(seat)
            + view.public.werewolf[seat]
            - 3 * belief.werewolf[seat]
            - belief.traitor[seat]
            for seat in _outsiders(view)
        }
    )
    # If the pack can tie the vote alone, the night wins, and a traitor's guess could only spoil it.
    tie_wins = view.turn.rules.tie == "nobody" and 2 * view.werewolves_left >= len(view.alive) - 1
    return None if tie_wins and belief.werewolf[target] > 0.1 else target


def night_target(view: Perspective) -> int:
    if view.role == "werewolf":
        return victim(view)
    if view.role == "guard":
        return _seat_to_guard(view)
    if view.role == "seer":
        seen = [one.seat for one in view.turn.private.inspected]
        return seat_to_inspect(view, view.private, seen)
    return view.rng.choice(view.others)  # it has no effect


def seat_to_inspect(view: Perspective, belief: Belief, seen: list[int]) -> int:
    """Return the likeliest werewolf that is still in doubt. A rival seer counts for less."""
    rivals, werewolf = view.evidence.claimants("seer"), belief.werewolf
    return _best(
        {
            seat: werewolf[seat] / (2 if seat in rivals else 1)
            + view.skill.noise_scale * view.noise[seat]
            - 2 * (not 0.01 < werewolf[seat] < 0.95)
            - 4 * (seat in seen)
            for seat in view.others
        }
    )


def pack_proposals(view: Perspective) -> dict[int, int]:
    """Return whom each werewolf has proposed to the pack since the last dawn, in order.

    The pack votes for that seat by day, and kills it by night if it still lives.
    """
    prey = _outsiders(view)
    proposals: dict[int, int] = {}
    for line in lines_since(view.turn, phases_back=view.turn.table.phase == "night"):
        claim = line.claim
        if line.to != WOLVES_CHANNEL or line.seat is None:
            continue
        if isinstance(claim, VoteClaim) and claim.seat in prey:
            proposals.pop(line.seat, None)
            proposals[line.seat] = claim.seat
    return proposals


def victim(view: Perspective) -> int:
    """Return the pack's latest proposal, or else the seat that is most use to the village."""
    if proposals := pack_proposals(view):
        return list(proposals.values())[-1]
    # Every bot of the pack draws the same numbers, and so they agree even when they cannot talk.
    shared = random.Random(repr((sorted(view.pack), view.facts, view.turn.names)))
    value = {seat: 0.3 * shared.random() for seat in _outsiders(view)}
    just_foiled = view.facts.dawns > 1 and view.facts.deaths[2 * view.facts.dawns - 2] is None
    daring = view.unchallenged or (shared.random() < RISKY_ATTACK_CHANCE and not just_foiled)
    wary = view.skill.plans_nights and view.may_live("guard") and not daring
    for seat in value:
        if view.skill.plans_nights:  # leave the suspects, and the traitor, to the day
            value[seat] -= view.public.werewolf[seat] + 1.5 * view.private.traitor[seat]
        if claim := view.evidence.power_claims.get(seat):
            bonus = {"seer": -1 if wary else 2, "guard": 3}.get(claim.role, 0.5)
            value[seat] += bonus * view.private.chance_true(claim)
    return _best(value)


def _seat_to_guard(view: Perspective) -> int:
    """Return the likely seer, or else a seat so trusted that the wolves would attack it."""
    belief = view.private
    value = {seat: (0.2 + view.skill.noise_scale) * view.noise[seat] for seat in view.others}
    for seat in value:
        value[seat] -= belief.evil(seat)
        if claim := view.evidence.power_claims.get(seat):
            bonus = 2 if claim.role == "seer" and view.skill.plans_nights else 0.5
            value[seat] += bonus * belief.chance_true(claim)
    return _best(value)


def _outsiders(view: Perspective) -> list[int]:
    return [seat for seat in view.others if seat not in view.pack]


def _best(value: dict[int, float]) -> int:
    return max(value, key=value.__getitem__)
