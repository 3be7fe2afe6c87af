"""One seat's posterior, and the posterior that a servant in its place would have."""

from functools import cached_property

import numpy as np

from playhall_bots.common.arrays import Floats, Ints
from playhall_bots.games.avalon.people.model import HumanModel
from playhall_bots.games.avalon.people.public_history import public_history
from playhall_bots.games.avalon.people.roles import ROLES, consistent_teams, deals_of, evil_members
from playhall_bots.games.avalon.sleuth.belief import BeliefMixture, belief_mixture
from playhall_bots.games.avalon.sleuth.claim_likelihood import ClaimLikelihood, claim_likelihood
from playhall_bots.games.avalon.sleuth.shot import corrected, finder_inputs
from playhall_bots.games.avalon.talk.lady import claimed_inspections, lady_reports
from playhall_bots.social.claims import claims_made
from playhall_games.avalon.deduction import fails_by_others
from playhall_games.avalon.models import EVIL_ROLES, AvalonTurn

_MERLIN = ROLES.index("merlin")


class SeatBeliefs:
    """One seat's beliefs. Each is over `evil_teams(seats)` unless it says otherwise."""

    def __init__(self, turn: AvalonTurn, model: HumanModel) -> None:
        self.evil = turn.private.role in EVIL_ROLES
        self._turn = turn
        self._model = model
        self.public = public_history(turn.seats, turn.rules, turn.history)
        self.deals = deals_of(self.public.cast)

    @cached_property
    def _mixture(self) -> BeliefMixture:
        return belief_mixture(self._model, self.public)

    @cached_property
    def _claims(self) -> ClaimLikelihood:
        turn = self._turn
        return claim_likelihood(turn.seats, claims_made(turn.talk), lady_reports(turn))

    def _odds(self, among: Ints) -> Floats:
        """Return the odds of the deals `among`, leaving out this seat's own moves and claims."""
        seat = self._turn.seat
        moves = sum(weight * one.without_own_moves(seat, among) for weight, one in self._mixture)
        return moves * self._claims.odds(self.deals, among, ignoring=seat)

    @cached_property
    def _possible(self) -> Ints:
        """The deals that fit its role, what it sees, what the Lady showed it, and its cards."""
        turn = self._turn
        shown = {seen.seat: seen.evil for seen in turn.private.inspected}
        agrees = consistent_teams(turn.seats, shown)
        for others, fails in fails_by_others(turn):
            agrees &= evil_members(turn.seats)[:, others].sum(axis=1) >= fails
        dealt = self.deals.with_role(turn.seat, turn.private.role, tuple(turn.private.sees))
        possible: Ints = dealt[agrees[self.deals.evil_team_of[dealt]]]
        return possible

    @cached_property
    def posterior(self) -> Floats:
        return self.deals.by_evil_team(self._odds(self._possible), self._possible)

    @cached_property
    def servant_belief(self) -> Floats | None:
        """What a servant in this seat would believe, had it made the same reports of the Lady.

        Speaking from it gives nothing away. It is None once the fail counts disprove it.
        """
        turn, deals = self._turn, self.deals
        among = deals.with_role(turn.seat, "servant")
        agrees = consistent_teams(turn.seats, claimed_inspections(turn))
        odds = self._odds(among) * agrees[deals.evil_team_of[among]]
        return deals.by_evil_team(odds, among) if odds.any() else None

    def view_as(self, servant: bool) -> int:
        """Return the index in `deals.shown_to[seat]` of its own view, or of a servant's."""
        seat = self._turn.seat
        deal = (self.deals.with_role(seat, "servant") if servant else self._possible)[0]
        return int(self.deals.view_of[seat, deal] - self.deals.views.span(seat).start)

    def suspicion(self, belief: Floats) -> Floats:
        """Return the chance that each seat is evil: [seat]."""
        return belief @ evil_members(self._turn.seats)

    def merlin_chances(self) -> Floats:
        """Return the chance that each seat is Merlin, given all that this one knows: [seat]."""
        seat, own, odds = self._turn.seat, self._turn.private, self._odds(self._possible)
        chances = (self.deals.roles[:, self._possible] == _MERLIN) @ odds / odds.sum()
        features, _ = finder_inputs(self._model, self.public, seat, own.role, tuple(own.sees))
        return corrected(self._model, features, chances)

    def spectator_joint(self) -> Floats:
        """Return a spectator's joint posterior, from the moves: [evil team, this seat's view]."""
        deals, seat = self.deals, self._turn.seat
        span = deals.views.span(seat)
        shape = (len(evil_members(deals.seats)), span.stop - span.start)
        cells = np.ravel_multi_index((deals.evil_team_of, deals.view_of[seat] - span.start), shape)
        chances = sum(weight * belief.probabilities for weight, belief in self._mixture)
        return np.bincount(cells, chances, shape[0] * shape[1]).reshape(shape)
