"""The possible worlds. A world says who the werewolves and traitors are.

Every possible pack of werewolves is there. Where packs and traitors make too many pairs, each pack
gets a sample of traitors. The village's own roles are summed out in `likelihood`.
"""

from functools import cached_property, lru_cache

import numpy as np

from playhall_bots.common.arrays import Flags, Ints, members
from playhall_bots.games.werewolf.elder.evidence import Facts
from playhall_games.werewolf.models import Role

MOST_WORLDS = 2000  # or one for each pack, if that is more: at most 6,435

Known = tuple[tuple[int, Role], ...]  # seats, each with its role


class PossibleWorlds:
    """The worlds that agree with the facts, and with the roles that one seat knows."""

    def __init__(self, facts: Facts, known: Known) -> None:
        self.facts = facts
        roles = dict(facts.shown + known)
        packs = _packs(facts, roles)
        # [seat, world]
        self.werewolf, self.traitor = _with_traitors(packs, facts.cast.count("traitor"), roles)
        self.good = ~(self.werewolf | self.traitor)
        # The same as numbers, for quick matrix products.
        self.werewolf_ones = self.werewolf.astype(np.float32)
        self.traitor_ones = self.traitor.astype(np.float32)

    @cached_property
    def living_counts(self) -> tuple[Ints, Ints]:
        """How many werewolves live, and how many traitors: [world]."""
        alive = [seat for seat in range(self.facts.seats) if seat not in self.facts.deaths]
        return self.werewolf[alive].sum(axis=0), self.traitor[alive].sum(axis=0)


worlds_of = lru_cache(maxsize=32)(PossibleWorlds)


def _packs(facts: Facts, roles: dict[int, Role]) -> Flags:
    """Return the packs that agree with the facts and the known roles: [seat, pack]."""
    packs = members(facts.seats, facts.cast.count("werewolf")).T > 0
    possible = ~packs[facts.killed].any(axis=0)
    for seat, role in roles.items():
        possible &= packs[seat] == (role == "werewolf")
    packs = packs[:, possible]

    # Had the werewolves all died, or ever been as many as the rest, the game would be over.
    living, werewolves = facts.seats, packs.sum(axis=0)
    goes_on = np.ones(packs.shape[1], dtype=np.bool_)
    for death in facts.deaths:
        if death is not None:
            living, werewolves = living - 1, werewolves - packs[death]
            goes_on &= (werewolves > 0) & (2 * werewolves < living)
    return packs[:, goes_on]


def _with_traitors(packs: Flags, traitors: int, roles: dict[int, Role]) -> tuple[Flags, Flags]:
    """Add traitors to each pack. Return who is a werewolf and who a traitor: [seat, world]."""
    seats, pack_count = packs.shape
    known_traitors = [seat for seat, role in roles.items() if role == "traitor"]
    undecided = ~packs
    undecided[list(roles)] = False
    # Each pack leaves the same number of seats undecided: [place, pack].
    free_seats = undecided.T.nonzero()[1].reshape(pack_count, -1).T
    placings = members(len(free_seats), traitors - len(known_traitors)).T  # [place, placing]

    each = min(placings.shape[1], max(1, MOST_WORLDS // pack_count))
    pack = np.repeat(np.arange(pack_count), each)  # [world]
    placing = np.tile(np.arange(each), pack_count)  # [world]
    if each < placings.shape[1]:
        # A fixed seed, so that the same evidence always gives the same belief.
        placing = np.random.default_rng(0).integers(placings.shape[1], size=len(pack))

    traitor = np.zeros((seats, len(pack)), dtype=np.bool_)
    traitor[free_seats[:, pack], np.arange(len(pack))] = placings[:, placing]
    traitor[known_traitors] = True
    return np.ascontiguousarray(packs[:, pack]), traitor
