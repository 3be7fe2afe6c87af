"""Playing a large village out to the end, by the count of each role among the living.

This tells what a death is worth: a werewolf's, a traitor's, the seer's or the guard's.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from playhall_bots.common.arrays import Floats
from playhall_bots.games.werewolf.elder.belief import Belief
from playhall_bots.games.werewolf.elder.evidence import PowerClaim
from playhall_games.werewolf.models import MOST_SEATS

# The odds on a werewolf being voted out, against any other seat, by whether the seer lives.
DETECTION = {True: 3.0, False: 1.6}
SEER_IS_KILLED = {True: 0.1, False: 0.6}  # in a night, by whether the guard lives


class Headcount(NamedTuple):
    living: int
    werewolves: int
    traitors: int
    seer: bool
    guard: bool

    def without(self, role: str) -> "Headcount":
        """Return the count after the death of a seat with this role."""
        return Headcount(
            self.living - 1,
            self.werewolves - (role == "werewolf"),
            self.traitors - (role == "traitor"),
            self.seer and role != "seer",
            self.guard and role != "guard",
        )


def stakes_of(
    belief: Belief,
    claims: Iterable[PowerClaim],
    living: int,
    *,
    seer: bool,
    guard: bool,
    by_night: bool,
) -> list[float]:
    """Return the village's chance of winning if each seat dies, to a seat with this belief.

    It is scaled from 0 for a plain villager's death to 1 for a werewolf's. `seer` and `guard` say
    whether those may still live.
    """
    after = {
        role: _chances_after(role, living, seer=seer, guard=guard, by_night=by_night)
        for role in ("villager", "werewolf", "traitor", "seer", "guard")
    }
    villager, werewolf = belief.mean(after["villager"]), belief.mean(after["werewolf"])
    if_dead = belief.mean_by_seat(after["villager"], after["werewolf"], after["traitor"])
    for claim in claims:
        if claim.role in after:
            loss = villager - belief.mean(after[claim.role])
            if_dead[claim.claimant] -= belief.chance_true(claim) * loss
    stakes: list[float] = ((if_dead - villager) / max(werewolf - villager, 1e-3)).tolist()
    return stakes


@cache
def _village_chance(count: Headcount, *, by_night: bool) -> float:
    """Return the village's chance of winning from the start of a night or a day."""
    living, werewolves, traitors, seer, guard = count
    village = living - werewolves - traitors
    if werewolves <= 0 or 2 * werewolves >= living or village <= 0:
        return float(werewolves <= 0)
    plain = max(village - seer - guard, 0)
    odds: dict[str, float] = {"villager": plain, "guard": guard, "traitor": max(traitors, 0) / 2}
    if by_night:
        killed = SEER_IS_KILLED[guard]
        odds["seer"] = seer * max(sum(odds.values()), 1) * killed / (1 - killed)
    else:  # the more votes the wolves' side has, the better it shields its own
        odds["werewolf"] = werewolves * DETECTION[seer] * (village / living) ** 2
    return sum(
        odd * _village_chance(count.without(role), by_night=not by_night)
        for role, odd in odds.items()
        if odd
    ) / sum(odds.values())


@cache
def _chances_after(role: str, living: int, *, seer: bool, guard: bool, by_night: bool) -> Floats:
    """Return the village's chance once a seat with this role dies, by night or by day.

    It is by the living before that death: [werewolves, traitors].
    """
    counts = range(MOST_SEATS)
    chances = np.zeros((len(counts), len(counts)), dtype=np.float32)
    for werewolves in counts[: (living + 1) // 2]:
        for traitors in counts[: living - werewolves + 1]:
            after = Headcount(living, werewolves, traitors, seer, guard).without(role)
            chances[werewolves, traitors] = _village_chance(after, by_night=not by_night)
    return chances
