"""The game tree of one proposal, for all views at once and for a batch of beliefs.

Seat 0 leads. A value is always the chance that good wins. A strategy's last two axes are
[action, view], and `reach` is the belief times the chance of the moves made so far.
"""

from collections.abc import Callable
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from playhall_bots.common.arrays import Array
from playhall_bots.games.avalon.deeprole.backend import Backend, project
from playhall_bots.games.avalon.deeprole.setup import RoleSetup
from playhall_bots.games.avalon.deeprole.stages import Stage
from playhall_games.avalon.models import TEAM_SIZES, is_approved

# Values [..., assignment] at a later stage, from the reach [..., assignment] that leads there.
Leaf = Callable[[Stage, Array], Array]

NO, YES = 0, 1  # the two actions of a vote (yes approves) and of a quest card (yes fails)


class Decisions(NamedTuple):
    """One tensor for each kind of decision."""

    propose: Array  # [batch, team, view]; only the leader's views matter
    vote: Array  # [batch, team, no or yes, view]
    card: Array  # [batch, team, passing ballot, no or yes, evil view]
    shot: Array  # [batch, team, passing ballot, target, shooter's view]; no views if none can come


class MoveProbabilities(NamedTuple):
    """The probability of each public move in each assignment, under one strategy."""

    proposal: Array  # [batch, team, 1, assignment]
    rejecting: Array  # [batch, team, rejecting ballot, assignment]
    passing: Array  # [batch, team, passing ballot, assignment]
    fails: list[Array]  # by evil player, each shaped like `passing`: that it plays a fail
    fail_cards: list[Array]  # by count, each shaped like `passing`


class Tree:
    def __init__(self, setup: RoleSetup, stage: Stage, backend: Backend) -> None:
        self.setup, self.stage, self.backend = setup, stage, backend
        seats, floats = setup.seats, backend.floats
        size = TEAM_SIZES[seats][stage.successes + stage.fails]
        self.teams = list(combinations(range(seats), size))
        ballots = list(product((False, True), repeat=seats))
        self.passing = [ballot for ballot in ballots if is_approved(ballot)]
        self.rejecting = [ballot for ballot in ballots if not is_approved(ballot)]
        self._shooters = setup.shooter_views if stage.after(0).quests_are_won else 0

        seat_of = np.array([view.seat for view in setup.views])
        evil_seat_of = seat_of[: setup.evil_views]
        self._leads = floats(seat_of == 0)  # [view]
        self._side = floats(np.where(np.arange(len(seat_of)) < setup.evil_views, -1, 1))  # [view]
        # [team, 1, evil view]
        self._on_team = floats(np.array([[np.isin(evil_seat_of, team)] for team in self.teams]))
        # [passing ballot, no or yes × seat], and the same for the rejecting ballots
        self._passing, self._rejecting = (
            floats(np.hstack([np.logical_not(votes), votes]))
            for votes in (self.passing, self.rejecting)
        )
        self._approved = floats(np.array(self.passing)[:, evil_seat_of])  # [ballot, evil view]

        # One-hot matrices. A product with one sums assignments by view, and a product with its
        # transpose looks up each assignment's view.
        self._leader = floats(setup.holds[0])  # [assignment, view]
        self._voters = floats(np.concatenate(setup.holds))  # [seat × assignment, view]
        self._evil = [  # [assignment, evil view], for each of the two evil players
            floats(np.eye(setup.evil_views)[views]) for views in np.sort(setup.view_of, axis=0)[:2]
        ]
        self._hits = floats(setup.hits.reshape(len(setup.assignments), -1))

    def zeros(self, batch: int) -> Decisions:
        teams, ballots, views = len(self.teams), len(self.passing), len(self.setup.views)
        shapes = (
            (teams, views),
            (teams, 2, views),
            (teams, ballots, 2, self.setup.evil_views),
            (teams, ballots, self.setup.hits.shape[1] or 1, self._shooters),
        )
        xp, like = self.backend.xp, self._side
        return Decisions(
            *(xp.zeros((batch, *shape), dtype=like.dtype, device=like.device) for shape in shapes)
        )

    def chances(self, strategy: Decisions) -> MoveProbabilities:
        xp = self.backend.xp
        batch, teams, _ = strategy.propose.shape
        # A ballot's chance is a product over the seats, so a matrix product in logarithms.
        log_votes = project(xp.log(strategy.vote), self._voters.T)
        log_votes = log_votes.reshape(batch, teams, 2 * self.setup.seats, -1)
        fails_by_view = strategy.card[..., YES, :] * self._on_team
        first, second = (project(fails_by_view, player.T) for player in self._evil)
        not_first, not_second = 1 - first, 1 - second
        return MoveProbabilities(
            proposal=project(strategy.propose, self._leader.T)[:, :, None],
            rejecting=xp.exp(self._rejecting @ log_votes),
            passing=xp.exp(self._passing @ log_votes),
            fails=[first, second],
            fail_cards=[
                not_first * not_second,
                first * not_second + not_first * second,
                first * second,
            ],
        )

    def evaluate(self, belief: Array, strategy: Decisions, leaf: Leaf) -> tuple[Array, Decisions]:
        """Return the value [batch, assignment], and each action's value to the side that takes it.

        An action's value is summed over the view's assignments, each weighted by its reach. Only
        differences between the actions of one decision mean anything.
        """
        chances = self.chances(strategy)
        proposed = belief[:, None, None] * chances.proposal
        passed = proposed * chances.passing
        quest_value, card_values, shot_values = self._quest(passed, chances, strategy.shot, leaf)
        rejection_value = self._value(self.stage.after(None), proposed * chances.rejecting, leaf)

        # [batch, team, no or yes × seat, assignment]: the value, counting only that seat's vote
        by_vote = self._passing.T @ (chances.passing * quest_value)
        by_vote += self._rejecting.T @ (chances.rejecting * rejection_value)
        either_vote = (by_vote * proposed).reshape(*strategy.vote.shape[:-1], -1)
        vote_values = project(either_vote, self._voters) / strategy.vote * self._side

        team_value = by_vote[:, :, 0] + by_vote[:, :, self.setup.seats]  # seat 0 says no, or yes
        propose_values = project(belief[:, None] * team_value, self._leader) * self._side
        value = (chances.proposal[:, :, 0] * team_value).sum(1)
        return value, Decisions(propose_values, vote_values, card_values, shot_values)

    def own_reach(self, strategy: Decisions) -> Decisions:
        """Return, for each decision, the chance of the player's own earlier moves in this tree."""
        evil, shooters = self.setup.evil_views, self._shooters
        proposed = (strategy.propose * self._leads + (1 - self._leads))[:, :, None]
        votes = (proposed * strategy.vote)[:, :, None, :, :evil]
        voted = votes[..., YES, :] * self._approved + votes[..., NO, :] * (1 - self._approved)
        failed = strategy.card[..., YES, :shooters] * self._on_team[..., :shooters]
        succeeded = voted[..., :shooters] * (1 - failed)
        return Decisions(1.0, proposed, voted[..., None, :], succeeded[..., None, :])

    def _quest(
        self, passed: Array, chances: MoveProbabilities, shot: Array, leaf: Leaf
    ) -> tuple[Array, Array, Array]:
        """Return the value of each passed ballot, and the action values of cards and shots."""
        reaches = [passed * chance for chance in chances.fail_cards]
        values = [
            self._value(self.stage.after(count), reach, leaf) for count, reach in enumerate(reaches)
        ]
        shot_values = shot  # empty, unless a success leads to the shot
        if self._shooters:
            values[0] = 1 - project(shot.reshape(*passed.shape[:-1], -1), self._hits.T)
            shot_values = project(reaches[0], self._hits).reshape(shot.shape)

        # What evil gains from a fail card depends on whether it is the first or the second.
        as_first, as_second = passed * (values[0] - values[1]), passed * (values[1] - values[2])
        overlap = as_second - as_first
        gain = self._on_team * sum(
            project(as_first + partner_fails * overlap, player)
            for player, partner_fails in zip(self._evil, reversed(chances.fails), strict=True)
        )
        card_values = self.backend.xp.stack([self.backend.xp.zeros_like(gain), gain], -2)
        none, one, two = chances.fail_cards
        return none * values[0] + one * values[1] + two * values[2], card_values, shot_values

    @staticmethod
    def _value(stage: Stage, reach: Array, leaf: Leaf) -> Array:
        if stage.evil_has_won:
            return 0.0
        return 1.0 if stage.quests_are_won else leaf(stage, reach)
