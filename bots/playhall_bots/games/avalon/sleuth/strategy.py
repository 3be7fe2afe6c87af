"""Choosing a move by piKL (Jacob et al. 2022).

A move's chance is in proportion to `prior * exp(value / kl_weight)`. The prior is the human policy,
and the value is what the move adds to this side's chance of winning. That maximises the expected
value, less `kl_weight` times the KL divergence from the human policy.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from playhall_bots.common.arrays import Flags, Floats, members, softmax
from playhall_bots.games.avalon.crowd import move_probabilities
from playhall_bots.games.avalon.people.features import round_features, safe_teams
from playhall_bots.games.avalon.people.model import HumanModel
from playhall_bots.games.avalon.people.values import value_after_quest
from playhall_bots.games.avalon.sleuth.lookahead import gains, vote_policy
from playhall_bots.games.avalon.sleuth.seat_beliefs import SeatBeliefs
from playhall_games.avalon.models import (
    MAX_REJECTIONS,
    Assassinate,
    AvalonMove,
    AvalonTurn,
    Inspect,
    Quest,
    Vote,
)

PASS_CHANCE = 0.5  # that a proposal is approved
PIVOTAL_CHANCE = 0.3  # that one vote decides the outcome
MERLIN_WEIGHT = 0.5  # of what Merlin sees, mixed with a servant's belief
MERLIN_EXPOSURE_COST = 0.25  # to Merlin, for each point of chance that he is identified
SUSPICION_COST = 0.45  # to an evil seat, for each point of suspicion
INSPECTION_VALUE = 0.4  # of using the Lady, for each point of variance in a seat's side
FAIL_THRESHOLD = 0.4  # it plays a fail only with this chance that the team has enough evil seats
DECISIVE_FAIL_THRESHOLD = 0.05  # the same, when the quest could end the game
EPSILON = 1e-9  # a chance this close to 0 or 1 is treated as certain


class Strategy:
    def __init__(self, turn: AvalonTurn, model: HumanModel, kl_weight: float) -> None:
        self._turn, self._model, self._kl_weight = turn, model, kl_weight
        self._beliefs = SeatBeliefs(turn, model)
        self._public = self._beliefs.public
        self._is_merlin = turn.private.role == "merlin"
        self._side = -1 if self._beliefs.evil else 1  # values are computed for good
        self._decisive = 2 in (self._public.successes, self._public.failures)

    def move(self) -> AvalonMove:
        turn = self._turn
        if (forced := self._forced_move()) is not None:
            return forced
        phase = turn.table.phase
        if phase in ("propose", "vote"):
            # Merlin's prior is a servant's policy, so that he pays for acting on what he sees.
            moves, prior = turn.moves, self._policy[self._beliefs.view_as(servant=self._is_merlin)]
            value = self._team_values() if phase == "propose" else self._vote_values()
        else:
            moves, listed = move_probabilities(self._model.policy, turn)
            prior = np.array(listed)
            value = self._card_values() if phase == "quest" else self._target_values(moves)
        chances = softmax(np.log(prior + 1e-6) + value / self._kl_weight)
        return turn.rng.choices(moves, chances.tolist())[0]

    @cached_property
    def _policy(self) -> Floats:
        """The human policy for proposals or votes, for each view of this seat: [view, move]."""
        seat, deals, public = self._turn.seat, self._beliefs.deals, self._public
        if self._turn.table.phase == "vote":
            return vote_policy(self._model, public)[deals.views.span(seat)]
        return self._model.policy.proposals(round_features(public, seat), deals.shown_to[seat])

    def _forced_move(self) -> AvalonMove | None:
        """Return the move if every other would be an obvious blunder, or else None."""
        if self._turn.table.phase == "vote":
            approves = self._forced_vote()
            return None if approves is None else Vote(approve=approves)
        if self._turn.table.phase == "quest":
            fails = self._forced_fail()
            return None if fails is None else Quest(success=not fails)
        return None

    def _forced_vote(self) -> bool | None:
        public, evil = self._public, self._beliefs.evil
        if self._turn.seat == public.leader:
            return True
        last_chance = public.rejections == MAX_REJECTIONS - 1
        losing = evil and public.successes == 2  # one more success, and only the shot is left
        if last_chance and not losing:
            return True
        safety = self._safety(self._beliefs.posterior)[public.team_index]
        unsafe = bool(safety < EPSILON)
        if losing and (last_chance or safety > 1 - EPSILON):
            return unsafe
        if unsafe and public.failures == 2:
            return evil
        return False if not evil and self._provably_unsafe()[public.team_index] else None

    def _forced_fail(self) -> bool | None:
        turn, public = self._turn, self._public
        can_fail = 1 - self._safety(self._beliefs.posterior)[public.team_index]
        if self._decisive:  # too much is at stake to count on a partner
            return bool(can_fail > DECISIVE_FAIL_THRESHOLD)
        # Partners cannot confer, so the duty goes round the table from whoever picked the team.
        partners = {turn.seat, *turn.private.sees}.intersection(turn.table.team)
        in_turn = sorted(partners, key=lambda seat: (seat - public.leader) % turn.seats)
        on_duty = turn.seat in in_turn[: public.fails_needed]
        return None if on_duty and can_fail >= FAIL_THRESHOLD else False

    def _safety(self, belief: Floats) -> Floats:
        """Return the chance that each team has too few evil seats to fail this quest: [team]."""
        public = self._public
        return belief @ safe_teams(public.seats, public.team_size, public.fails_needed)

    def _provably_unsafe(self) -> Flags:
        """Return whether it can prove, revealing nothing, that evil can fail each team: [team]."""
        return self._safety(self._apparent_belief) < EPSILON

    @property
    def _apparent_belief(self) -> Floats:
        """A servant's belief if it has a role to hide and still can, or else its own posterior."""
        beliefs = self._beliefs
        pretended = beliefs.servant_belief if self._is_merlin or beliefs.evil else None
        return beliefs.posterior if pretended is None else pretended

    def _gains(self, team: int | None) -> Floats:
        """Return what this side gains if each team is sent, or just the one given: [team]."""
        beliefs, belief = self._beliefs, self._beliefs.posterior
        if self._is_merlin and beliefs.servant_belief is not None:
            belief = MERLIN_WEIGHT * belief + (1 - MERLIN_WEIGHT) * beliefs.servant_belief
        by_evil_team = gains(self._model, self._public, self._turn.table.leader, team)
        return self._side * by_evil_team @ belief

    def _team_values(self) -> Floats:
        value = PASS_CHANCE * self._gains(None) - self._disclosure_cost()
        for excluded in self._excluded_teams():
            if np.isfinite(value[~excluded]).any():
                value = np.where(excluded, -np.inf, value)
        return value

    def _excluded_teams(self) -> Iterator[Flags]:
        """Yield masks [team] of teams to propose only if there is no other, worst first."""
        turn, public, safety = self._turn, self._public, self._safety(self._beliefs.posterior)
        if not self._beliefs.evil:
            yield self._provably_unsafe()
            if public.failures == 2:
                yield safety < EPSILON
            return
        yield safety > 1 - EPSILON  # it votes for its own team, so evil must be able to fail it
        if not self._decisive:
            yield self._provably_unsafe()
            partners = members(turn.seats, public.team_size)[:, [turn.seat, *turn.private.sees]]
            yield partners.sum(axis=1) > public.fails_needed  # a spare one is only exposed

    def _vote_values(self) -> Floats:
        """Return the values of approving and of rejecting."""
        (gain,) = self._gains(self._public.team_index)
        value: Floats = np.array([PIVOTAL_CHANCE * gain, 0]) - self._disclosure_cost()
        return value

    def _card_values(self) -> Floats:
        """Return the values of a success and of a fail."""
        public = self._public
        values = [
            value_after_quest(self._model.tensors, public, public.leader, public.team, fails)
            for fails in (0, public.fails_needed)
        ]
        return -np.array(values) @ self._beliefs.posterior

    def _disclosure_cost(self) -> Floats | float:
        """Return the cost of what each proposal or vote reveals to one who reasons as it does."""
        if not (self._is_merlin or self._beliefs.evil):
            return 0.0
        views, chances = self._beliefs.deals.shown_to[self._turn.seat], self._policy + 1e-6
        seen = self._beliefs.spectator_joint()  # [evil team, view]
        if self._beliefs.evil:
            seen = seen.sum(axis=0)
            suspicion: Floats = ((seen * views.evil) @ chances) / (seen @ chances)  # [move]
            return SUSPICION_COST * suspicion
        possible = self._beliefs.posterior > 0
        seen = seen[possible]
        as_merlin = seen * views.holds("merlin")
        exposure = (as_merlin @ chances) / (seen @ chances)  # [evil team, move]
        return MERLIN_EXPOSURE_COST * self._beliefs.posterior[possible] @ exposure

    def _target_values(self, moves: Sequence[AvalonMove]) -> Floats:
        targets = [move.target for move in moves if isinstance(move, Inspect | Assassinate)]
        if self._turn.table.phase == "inspect":
            return self._inspection_values()[targets]
        chances = self._beliefs.merlin_chances()[targets]
        return np.where(chances > 0, chances, -np.inf)  # never a seat that it knows is evil

    def _inspection_values(self) -> Floats:
        """Return [seat]. It prefers a seat that a servant is unsure of, and evil also its own."""
        beliefs = self._beliefs
        apparent = beliefs.suspicion(self._apparent_belief)
        value: Floats = INSPECTION_VALUE * apparent * (1 - apparent)
        if beliefs.evil:
            value += INSPECTION_VALUE / 10 * beliefs.suspicion(beliefs.posterior)
        return value
