"""What one seat believes, and what it would have the table think that it believes."""

from functools import cached_property

import numpy as np

from playhall_bots.games.avalon.people.dossier import dossier_of, steps_of
from playhall_bots.games.avalon.people.model import HumanModel
from playhall_bots.games.avalon.people.roles import ROLES, agreeing, deals_of, evil_members
from playhall_bots.games.avalon.sleuth.belief import Readings, readings_after
from playhall_bots.games.avalon.sleuth.testimony import (
    Testimony,
    testimony_of,
)
from playhall_bots.games.avalon.talk.lady import claimed_inspections, lady_reports
from playhall_bots.social.arrays import Floats, Ints
from playhall_bots.social.claims import claims_made
from playhall_games.avalon.deduction import fails_by_others
from playhall_games.avalon.models import EVIL_ROLES, AvalonTurn

_MERLIN = ROLES.index("merlin")


class Mind:
    """Beliefs are chances over `evil_teams(seats)` unless they say otherwise."""

    def __init__(self, turn: AvalonTurn, model: HumanModel) -> None:
        self.evil = turn.private.role in EVIL_ROLES
        self._turn = turn
        self._model = model
        self.steps, cast = steps_of(turn.history), tuple(turn.rules.cast(turn.seats))
        self.deals, self.dossier = deals_of(cast), dossier_of(cast, self.steps)

    @cached_property
    def _readings(self) -> Readings:
        return readings_after(self._model, self.deals.cast, self.steps)

    @cached_property
    def _testimony(self) -> Testimony:
        turn = self._turn
        return testimony_of(turn.seats, claims_made(turn.talk), lady_reports(turn))

    def _odds(self, among: Ints) -> Floats:
        """Of the deals `among`. A seat learns nothing from its own moves and words."""
        seat = self._turn.seat
        moves = sum(trust * reading.held_by(seat, among) for trust, reading in self._readings)
        return moves * self._testimony.odds(self.deals, among, ignoring=seat)

    @cached_property
    def _possible(self) -> Ints:
        """The deals that fit its role, what it sees, what the Lady showed it, and its cards."""
        turn = self._turn
        shown = {seen.seat: seen.evil for seen in turn.private.inspected}
        agrees = agreeing(turn.seats, shown)
        for others, fails in fails_by_others(turn):
            agrees &= evil_members(turn.seats)[:, others].sum(axis=1) >= fails
        dealt = self.deals.giving(turn.seat, turn.private.role, tuple(turn.private.sees))
        possible: Ints = dealt[agrees[self.deals.evil_team_of[dealt]]]
        return possible

    @cached_property
    def knows(self) -> Floats:
        return self.deals.by_evil_team(self._odds(self._possible), self._possible)

    @cached_property
    def cover(self) -> Floats | None:
        """What a servant in this seat, with its story of the Lady, would believe.

        Speaking from it gives nothing away. None once the fail counts have proved that false.
        """
        turn, deals = self._turn, self.deals
        among = deals.giving(turn.seat, "servant")
        agrees = agreeing(turn.seats, claimed_inspections(turn))
        odds = self._odds(among) * agrees[deals.evil_team_of[among]]
        return deals.by_evil_team(odds, among) if odds.any() else None

    def view_as(self, servant: bool) -> int:
        """Which of `deals.shown_to[seat]` is its own view, or else a servant's."""
        seat = self._turn.seat
        deal = (self.deals.giving(seat, "servant") if servant else self._possible)[0]
        return int(self.deals.view_of[seat, deal] - self.deals.views.span(seat).start)

    def suspicion(self, belief: Floats) -> Floats:
        """The chance that each seat is evil: [seat]."""
        return belief @ evil_members(self._turn.seats)

    def merlin_chances(self) -> Floats:
        """The chance that each seat is Merlin, given all that this one knows: [seat]."""
        odds = self._odds(self._possible)
        chances: Floats = (self.deals.roles[:, self._possible] == _MERLIN) @ odds / odds.sum()
        return chances

    def as_others_see_it(self) -> Floats:
        """A spectator's chances, from the moves, of [evil team, this seat's view]."""
        deals, seat = self.deals, self._turn.seat
        span = deals.views.span(seat)
        shape = (len(evil_members(deals.seats)), span.stop - span.start)
        cells = np.ravel_multi_index((deals.evil_team_of, deals.view_of[seat] - span.start), shape)
        chances = sum(trust * reading.probabilities for trust, reading in self._readings)
        return np.bincount(cells, chances, shape[0] * shape[1]).reshape(shape)
