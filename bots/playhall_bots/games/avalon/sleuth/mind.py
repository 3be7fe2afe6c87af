"""What one seat believes, and what it would have the table think that it believes."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from playhall_bots.games.avalon.sleuth.belief import PublicBelief
from playhall_bots.games.avalon.sleuth.roles import ROLES, Floats, evil_members
from playhall_games.avalon.models import EVIL_ROLES, AvalonTurn

_MERLIN = ROLES.index("merlin")


class Mind:
    """Beliefs are chances over `evil_teams(seats)` unless they say otherwise."""

    def __init__(self, turn: AvalonTurn, public: PublicBelief) -> None:
        self.public = public
        self.evil = turn.private.role in EVIL_ROLES
        self._turn = turn
        deals = public.deals
        dealt = deals.giving(turn.seat, turn.private.role, turn.private.sees)
        self._possible = dealt[self._agrees_with_secrets()[deals.evil_team_of[dealt]]]
        self._odds = public.held_by(turn.seat, self._possible)
        self.knows = deals.by_evil_team(self._odds, self._possible)

    def _agrees_with_secrets(self) -> NDArray[np.bool_]:
        """Which evil teams fit what the Lady showed it, and the cards that it played."""
        turn, evil = self._turn, evil_members(self._turn.seats)
        agrees = np.ones(len(evil), bool)
        for seen in turn.private.inspected:
            agrees &= evil[:, seen.seat] == seen.evil
        sailed = [quest for quest in turn.table.quests if turn.seat in quest.team]
        for quest, success in zip(sailed, turn.private.quest_cards, strict=False):
            others = [seat for seat in quest.team if seat != turn.seat]
            agrees &= evil[:, others].sum(axis=1) >= quest.fails - (not success)
        return agrees

    @cached_property
    def cover(self) -> Floats:
        """What a servant in this seat would believe. Acting on it gives nothing away."""
        seat, public = self._turn.seat, self.public
        deals = public.deals.giving(seat, "servant")
        odds = public.held_by(seat, deals)
        if not odds.any():  # the fail counts have proved it evil, so there is no cover to keep
            return public.evil_chances()
        return public.deals.by_evil_team(odds, deals)

    def suspicion(self, belief: Floats) -> Floats:
        """The chance that each seat is evil: [seat]."""
        return belief @ evil_members(self._turn.seats)

    def merlin_chances(self) -> Floats:
        """The chance that each seat is Merlin, given all that this one knows: [seat]."""
        is_merlin = self.public.deals.roles[:, self._possible] == _MERLIN
        chances: Floats = is_merlin @ self._odds / self._odds.sum()
        return chances

    def exposure(self) -> float:
        """The chance that evil, reading the table as this bot does, gives it of being Merlin."""
        deals, public = self.public.deals, self.public
        as_merlin = deals.roles[self._turn.seat] == _MERLIN
        jointly = np.bincount(deals.evil_team_of, public.probabilities * as_merlin)  # [evil team]
        possible = self.knows > 0
        return float(self.knows[possible] @ (jointly[possible] / public.evil_chances()[possible]))
