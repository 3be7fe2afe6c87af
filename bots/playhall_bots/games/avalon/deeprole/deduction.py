"""The public belief: the posterior over role assignments, given the moves so far.

It averages two models of the table: that it plays the solved strategies, and that it plays as
people do. Each is weighted by how well it has predicted the moves.
"""

from collections.abc import Sequence

import numpy as np

from playhall_bots.common.arrays import Floats, normalised
from playhall_bots.games.avalon.deeprole.planner import Planner
from playhall_bots.games.avalon.deeprole.proposal import SolvedProposal
from playhall_bots.games.avalon.deeprole.setup import RoleSetup
from playhall_bots.games.avalon.deeprole.solver import BELIEF_FLOOR
from playhall_bots.games.avalon.deeprole.stages import Stage
from playhall_bots.games.avalon.people.model import HumanModel
from playhall_bots.games.avalon.people.roles import deals_of
from playhall_bots.games.avalon.sleuth.belief import public_belief
from playhall_games.avalon.models import AvalonEvent, Proposed, Quested, Voted, is_approved


class Deduction:
    """Tracks the belief through one game. It uses only public events, so all seats agree."""

    prior_log_odds = 3.0  # that the table plays the solved strategies
    min_log_odds = -12.0  # below this, that model is dropped and past moves need no solves
    human_model: HumanModel | None = None  # the shipped one, unless a benchmark fits its own

    def __init__(self, setup: RoleSetup, planner: Planner) -> None:
        self.setup, self._planner = setup, planner
        self._history: list[AvalonEvent] = []
        self._stage = Stage()
        self._proposal: SolvedProposal | None = None
        count = len(setup.assignments)
        # [assignment]: log P(the assignment, and the moves so far | the solved strategies)
        self._solver_log_joint: Floats | None = np.full(count, -np.log(count))
        deals = deals_of(tuple(setup.rules.cast(setup.seats)))
        self._people_order = np.argsort([setup.number_of[roles] for roles in deals.assignments])
        self.belief: Floats = np.full(count, 1 / count)
        self.log_odds = self.prior_log_odds

    def follow(self, history: Sequence[AvalonEvent]) -> None:
        """Update the belief with any new events. `history` begins at the start of the game."""
        for event in history[len(self._history) :]:
            self._history.append(event)
            if isinstance(event, Proposed):
                self.proposal(event.seat).team = event.team
            elif isinstance(event, Voted | Quested):
                self._observe(event)

    def evil_chances(self) -> Floats:
        """Return the probability of each of `evil_teams(seats)`."""
        return np.bincount(self.setup.evil_team_of, normalised(self.belief)).astype(np.float64)

    def proposal(self, leader: int) -> SolvedProposal:
        """Return the current proposal, or else the one that `leader` is about to make."""
        if self._proposal is None:
            self._proposal = SolvedProposal(
                self.setup, self._planner, self._stage, leader, self.belief
            )
        return self._proposal

    def _observe(self, event: Voted | Quested) -> None:
        """Update the belief, and move to the next stage if the proposal is over."""
        assert self._proposal is not None
        if isinstance(event, Voted):
            self._proposal.approvals = event.approvals
        if self._solver_log_joint is not None:
            self._solver_log_joint += _log(self._proposal.likelihood(event))
        if isinstance(event, Quested):
            self._stage, self._proposal = self._stage.after(event.fails), None
        elif not is_approved(event.approvals):
            self._stage, self._proposal = self._stage.after(None), None
        self.belief = self._posterior()

    def _posterior(self) -> Floats:
        setup = self.setup
        people = public_belief(setup.seats, setup.rules, self._history, self.human_model)
        joint = _log(people.probabilities[self._people_order]) + people.log_evidence
        if self._solver_log_joint is not None:
            evidence = np.logaddexp.reduce(self._solver_log_joint)
            self.log_odds = self.prior_log_odds + float(evidence) - people.log_evidence
            joint = np.logaddexp(joint, self.prior_log_odds + self._solver_log_joint)
            if self.log_odds < self.min_log_odds:
                self._solver_log_joint = None
        belief = np.exp(joint - np.logaddexp.reduce(joint))
        return np.where(np.isfinite(joint), belief.clip(min=BELIEF_FLOOR), 0)


def _log(chances: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log(chances.astype(np.float64))
