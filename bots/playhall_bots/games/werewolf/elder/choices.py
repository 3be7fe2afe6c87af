"""Choosing whom to vote for by day, and whom to name at night."""

import random
from typing import Literal

from playhall_bots.games.werewolf.elder.belief import Belief
from playhall_bots.games.werewolf.elder.endgame import ALLY_MARGIN, CALL_WEIGHT, TRAITOR_WEIGHT
from playhall_bots.games.werewolf.elder.evidence import lines_since
from playhall_bots.games.werewolf.elder.perspective import Perspective
from playhall_games.werewolf.models import WOLF_SIDE, WOLVES_CHANNEL
from playhall_protocol.talk import VoteClaim

MOST_CALLS = 2.5  # beyond which a crowd is no more convincing
# Between choices with much the same chance of winning, it keeps its word, or follows its suspicion.
KEEPS_ITS_WORD = 0.02
VOTE_NOISE = 0.015
SUSPICION_WEIGHT, FEIGNED_SUSPICION_WEIGHT = 0.1, 0.01

RISKY_ATTACK_CHANCE = 0.15  # of attacking the seer while a guard may be watching
# These are on the scale of `headcount.stakes_of`, which is near to that of a chance of winning.
CLEARLY_WORSE = 0.2  # the loss at which it argues with a partner's kill
KILL_NOISE = 0.03
GUARDED_LOSS = 0.8  # in attacking a guarded seer, who lives to look again
SUSPECTS_WORTH = 0.15  # of leaving alive a seat that the village takes for a werewolf


def vote_scores(view: Perspective, belief: Belief) -> dict[int, float]:
    """Score a vote for each other living seat, as a villager with this belief would."""
    stakes = view.stakes(belief, by_night=False)
    support = dict.fromkeys(view.alive, 0.0)
    for caller, target in view.heeded.calls.items():
        support[target] += 1 - belief.evil(caller)
    scores = {}
    for seat in view.others:
        # Neither noise nor others' calls count against a seat that is almost cleared.
        doubt = min(1, 10 * belief.werewolf[seat])
        calls = min(support[seat], MOST_CALLS)
        sway = view.skill.noise_scale * view.noise[seat] + CALL_WEIGHT * calls
        scores[seat] = stakes[seat] + doubt * sway
    return scores


def claimed_suspect(view: Perspective) -> int:
    return _best(vote_scores(view, view.claimed))


def vote_to_urge(view: Perspective) -> int | None:
    """Return the vote to call for, or None if it would give the caller away."""
    scores = vote_scores(view, view.claimed)
    plausible = [seat for seat in scores if scores[seat] > max(scores.values()) - ALLY_MARGIN]
    if view.role not in WOLF_SIDE or view.confessed:
        plausible = view.others
    target = vote(view)
    return target if target in plausible else None


def vote(view: Perspective) -> int | None:
    """Return its vote. Without a plan, the wolves' side votes as if good, but spares its own."""
    belief = view.private
    if view.pack and (proposals := pack_proposals(view)):
        return list(proposals.values())[-1]
    if view.in_endgame and sum(seat in view.alive for seat in view.pack) < 2:
        return _endgame_vote(view)
    if view.role not in WOLF_SIDE:
        return _best(vote_scores(view, belief))
    if view.last_chance:
        return _vote_to_win(view)
    scores = vote_scores(view, view.claimed)
    for seat in scores:
        allied = belief.werewolf[seat] + TRAITOR_WEIGHT * belief.traitor[seat]
        scores[seat] -= ALLY_MARGIN * allied
    return _best(scores)


def win_chances(view: Perspective) -> dict[int, float]:
    """Return its chance of winning an endgame with each vote."""
    return view.for_its_side(view.endgame.after_votes(view.seat, view.private, view.heeded.calls))


def _endgame_vote(view: Perspective) -> int:
    chances, scores = win_chances(view), vote_scores(view, view.claimed)
    called = view.evidence.calls.get(view.seat)
    weight = FEIGNED_SUSPICION_WEIGHT if view.role in WOLF_SIDE else SUSPICION_WEIGHT
    for seat in chances:
        chances[seat] += weight * scores[seat] + KEEPS_ITS_WORD * (seat == called)
        chances[seat] += VOTE_NOISE * view.noise[seat]
    return _best(chances)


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
    proposals: dict[int, int] = {}
    for proposer, target in _proposed(view):
        proposals.pop(proposer, None)
        proposals[proposer] = target
    return proposals


def _proposed(view: Perspective) -> list[tuple[int, int]]:
    """Return every proposal to the pack since the last dawn: its maker, and its target."""
    prey = _outsiders(view)
    return [
        (line.seat, claim.seat)
        for line in lines_since(view.turn, phases_back=view.turn.table.phase == "night")
        if line.to == WOLVES_CHANNEL and line.seat is not None
        for claim in line.claims
        if isinstance(claim, VoteClaim) and claim.seat in prey
    ]


def victim(view: Perspective) -> int:
    """Return the pack's latest proposal, unless it is clearly worse than its own choice.

    It gives way to one that is made twice, since a split would go to a lot.
    """
    values, proposed = _kill_values(view), _proposed(view)
    own = _best(values)
    if not proposed:
        return own
    proposer, target = proposed[-1]
    settled = proposer == view.seat or sum(seat == target for _, seat in proposed) > 1
    return target if settled or values[target] > values[own] - CLEARLY_WORSE else own


def why_victim(view: Perspective, seat: int) -> Literal["power", "trusted", "plain"]:
    """Return the best reason to kill a seat."""
    claim = view.evidence.power_claims.get(seat)
    if claim and view.private.chance_true(claim) > 0.4:
        return "power"
    return "trusted" if view.public.werewolf[seat] < _mean_suspicion(view) / 2 else "plain"


def why_spare(view: Perspective, seat: int) -> Literal["ally", "guarded", "suspect", "plain"]:
    """Return the best reason not to kill a seat."""
    if view.private.traitor[seat] > 0.5:
        return "ally"
    if seat in view.evidence.claimants("seer") and view.may_live("guard"):
        return "guarded"
    return "suspect" if view.public.werewolf[seat] > 1.3 * _mean_suspicion(view) else "plain"


def _mean_suspicion(view: Perspective) -> float:
    return sum(view.public.werewolf[seat] for seat in view.alive) / len(view.alive)


def _kill_values(view: Perspective) -> dict[int, float]:
    """Return what each seat's death adds to the wolves' chance of winning, less some constant."""
    # Every bot of the pack draws the same numbers, and so they agree even when they cannot talk.
    shared = random.Random(repr((sorted(view.pack), view.facts, view.turn.names)))
    noise = {seat: KILL_NOISE * shared.random() for seat in _outsiders(view)}
    if view.in_endgame and not view.may_live("guard"):
        chances = view.for_its_side(view.endgame.after_kills(view.private))
        return {seat: chances[seat] + noise[seat] / 5 for seat in noise}
    claims, belief = view.evidence.power_claims, view.private
    if not view.skill.plans_nights:
        return {seat: noise[seat] + KILL_NOISE * (seat in claims) for seat in noise}
    stakes = view.stakes(belief, by_night=True)
    just_foiled = view.facts.dawns > 1 and view.facts.deaths[2 * view.facts.dawns - 2] is None
    gambles = shared.random() < RISKY_ATTACK_CHANCE and not just_foiled
    # A gamble of its own is no reason to argue with a partner.
    daring = (view.unchallenged or gambles) and not _proposed(view)
    values = {}
    for seat in noise:
        suspected = view.public.werewolf[seat]
        values[seat] = noise[seat] - stakes[seat] - SUSPECTS_WORTH * suspected
        if seat in view.evidence.claimants("seer") and view.may_live("guard") and not daring:
            values[seat] -= GUARDED_LOSS * belief.chance_true(claims[seat])
    return values


def _seat_to_guard(view: Perspective) -> int:
    """Return the seat whose death would cost the village most, such as the likely seer."""
    stakes = view.stakes(view.private, by_night=True)
    noise_scale = 0.1 + view.skill.noise_scale
    return _best({seat: noise_scale * view.noise[seat] - stakes[seat] for seat in view.others})


def _outsiders(view: Perspective) -> list[int]:
    return [seat for seat in view.others if seat not in view.pack]


def _best(value: dict[int, float]) -> int:
    return max(value, key=value.__getitem__)
