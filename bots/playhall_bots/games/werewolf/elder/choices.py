"""Whom to vote for by day, and whom to name at night."""

import random

from playhall_bots.games.werewolf.elder.belief import Belief
from playhall_bots.games.werewolf.elder.evidence import lines_since
from playhall_bots.games.werewolf.elder.mind import Mind
from playhall_games.werewolf.models import WOLF_SIDE, WOLVES_CHANNEL
from playhall_protocol.talk import VoteClaim

# Each is in the units of a seat's chance of being a werewolf.
TRAITOR_WORTH = 0.2  # a traitor votes with the wolves, but its death does not end the game
POWER_WORTH = 0.25  # the loss in voting out a seat whose claim to a power is true
CALL_WORTH = 0.1  # of a trusted seat's call for a vote, since a split vote helps the wolves
MOST_CALLS = 2.5  # beyond which a crowd is no more convincing
LOYALTY = 0.12  # how much more suspect an ally must look, for the wolves' side to vote for it

CHALLENGES_THE_GUARD = 0.15  # the chance of attacking the seer while a guard may be watching


def case_against(mind: Mind, belief: Belief) -> dict[int, float]:
    """How good a vote each other living seat is, for one of the village who has this belief."""
    evidence, werewolf, traitor = mind.evidence, belief.werewolf, belief.traitor
    support = dict.fromkeys(mind.alive, 0.0)
    for caller, target in evidence.calls.items():
        support[target] += 1 - belief.evil(caller)
    case = {}
    for seat in mind.others:
        # No hunch or crowd can make a case against a seat that is all but cleared.
        doubt = min(1, 10 * werewolf[seat])
        sway = mind.skill.whim * mind.hunches[seat] + CALL_WORTH * min(support[seat], MOST_CALLS)
        case[seat] = werewolf[seat] + TRAITOR_WORTH * traitor[seat] + doubt * sway
        if story := evidence.stories.get(seat):
            case[seat] -= POWER_WORTH * belief.credence(story)
    return case


def professed_suspect(mind: Mind) -> int:
    return _best(case_against(mind, mind.professed))


def vote_to_urge(mind: Mind) -> int | None:
    """Its vote, if one of the village who had its professed belief might well cast that too."""
    case, target = case_against(mind, mind.professed), vote(mind)
    return target if target is not None and case[target] > max(case.values()) - LOYALTY else None


def vote(mind: Mind) -> int | None:
    """Unless the pack has a plan, the wolves' side votes as if it were good, but spares its own."""
    belief = mind.private
    if mind.role not in WOLF_SIDE:
        return _best(case_against(mind, belief))
    if mind.pack and (proposals := pack_proposals(mind)):
        return list(proposals.values())[-1]
    if mind.last_chance:
        return _vote_to_win(mind)
    case = case_against(mind, mind.professed)
    for seat in case:
        case[seat] -= LOYALTY * (belief.werewolf[seat] + TRAITOR_WORTH * belief.traitor[seat])
    return _best(case)


def _vote_to_win(mind: Mind) -> int | None:
    """With no hunches, so that the pack's votes are not split."""
    belief, calls = mind.private, list(mind.evidence.calls.values())
    target = _best(
        {
            seat: CALL_WORTH * calls.count(seat)
            + mind.public.werewolf[seat]
            - 3 * belief.werewolf[seat]
            - belief.traitor[seat]
            for seat in _outsiders(mind)
        }
    )
    # If the pack can tie the vote alone, the night wins, and a traitor's guess could only spoil it.
    tie_wins = mind.turn.rules.tie == "nobody" and 2 * mind.werewolves_left >= len(mind.alive) - 1
    return None if tie_wins and belief.werewolf[target] > 0.1 else target


def night_target(mind: Mind) -> int:
    if mind.role == "werewolf":
        return victim(mind)
    if mind.role == "guard":
        return _ward(mind)
    if mind.role == "seer":
        return worth_a_look(mind, mind.private, [one.seat for one in mind.turn.private.inspected])
    return mind.rng.choice(mind.others)  # it has no effect


def worth_a_look(mind: Mind, belief: Belief, seen: list[int]) -> int:
    """The likeliest werewolf whose case is still open. A rival seer is known for a liar anyway."""
    rivals, werewolf = mind.evidence.claimants("seer"), belief.werewolf
    return _best(
        {
            seat: werewolf[seat] / (2 if seat in rivals else 1)
            + mind.skill.whim * mind.hunches[seat]
            - 2 * (not 0.01 < werewolf[seat] < 0.95)
            - 4 * (seat in seen)
            for seat in mind.others
        }
    )


def pack_proposals(mind: Mind) -> dict[int, int]:
    """By werewolf, in order: whom it has proposed to the pack since the last dawn.

    The pack votes for that seat by day, and kills it by night if it still lives.
    """
    prey = _outsiders(mind)
    proposals: dict[int, int] = {}
    for line in lines_since(mind.turn, phases_back=mind.turn.table.phase == "night"):
        claim = line.claim
        if line.to != WOLVES_CHANNEL or line.seat is None:
            continue
        if isinstance(claim, VoteClaim) and claim.seat in prey:
            proposals.pop(line.seat, None)
            proposals[line.seat] = claim.seat
    return proposals


def victim(mind: Mind) -> int:
    """The pack's latest proposal, or else the seat that is most use to the village."""
    if proposals := pack_proposals(mind):
        return list(proposals.values())[-1]
    # Every bot of the pack draws the same numbers, and so they agree even when they cannot talk.
    shared = random.Random(repr((sorted(mind.pack), mind.facts, mind.turn.names)))
    worth = {seat: 0.3 * shared.random() for seat in _outsiders(mind)}
    just_foiled = mind.facts.dawns > 1 and mind.facts.deaths[2 * mind.facts.dawns - 2] is None
    daring = mind.unchallenged or (shared.random() < CHALLENGES_THE_GUARD and not just_foiled)
    wary = mind.skill.plans_nights and mind.may_live("guard") and not daring
    for seat in worth:
        if mind.skill.plans_nights:  # leave the suspects, and the traitor, to the day
            worth[seat] -= mind.public.werewolf[seat] + 1.5 * mind.private.traitor[seat]
        if story := mind.evidence.stories.get(seat):
            prize = {"seer": -1 if wary else 2, "guard": 3}.get(story.role, 0.5)
            worth[seat] += prize * mind.private.credence(story)
    return _best(worth)


def _ward(mind: Mind) -> int:
    """The likely seer, or else a seat so trusted that the wolves would want it gone."""
    belief = mind.private
    worth = {seat: (0.2 + mind.skill.whim) * mind.hunches[seat] for seat in mind.others}
    for seat in worth:
        worth[seat] -= belief.evil(seat)
        if story := mind.evidence.stories.get(seat):
            prize = 2 if story.role == "seer" and mind.skill.plans_nights else 0.5
            worth[seat] += prize * belief.credence(story)
    return _best(worth)


def _outsiders(mind: Mind) -> list[int]:
    return [seat for seat in mind.others if seat not in mind.pack]


def _best(worth: dict[int, float]) -> int:
    return max(worth, key=worth.__getitem__)
