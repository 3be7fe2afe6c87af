"""Turning beliefs into a move, by piKL (Jacob et al. 2022).

A move's chance is in proportion to `habit * exp(worth / price)`: `habit` is how often people make
it, and `worth` what it adds to this side's chance of winning. That is the best play for one who
pays `price` for each nat by which it strays from people.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from playhall_bots.games.avalon.crowd import habits
from playhall_bots.games.avalon.people.features import round_of, safe_teams
from playhall_bots.games.avalon.people.model import HumanModel
from playhall_bots.games.avalon.people.outlook import after_quest
from playhall_bots.games.avalon.people.roles import members
from playhall_bots.games.avalon.sleuth.lookahead import gains, vote_habits
from playhall_bots.games.avalon.sleuth.mind import Mind
from playhall_bots.social.arrays import Flags, Floats, softmax
from playhall_games.avalon.models import (
    MAX_REJECTIONS,
    Assassinate,
    AvalonMove,
    AvalonTurn,
    Inspect,
    Quest,
    Vote,
)

PASSING = 0.5  # the chance that a proposal is carried
SWAY = 0.3  # the chance that one vote decides
STEERING = 0.5  # the weight that Merlin gives to what he sees, beside what a servant would believe
HIDING = 0.25  # what Merlin loses by each point of exposure
SEEMING_GOOD = 0.45  # what an evil seat loses by each point of suspicion
LEARNING = 0.4  # what the Lady is worth, for each point of variance in a seat's side
WORTH_A_FAIL = 0.4  # the least chance of enough evil aboard for which it shows a fail
LONG_SHOT = 0.05  # the same, when the quest could end the game
CERTAINTY = 1e-9  # a chance this near to 0 or 1 is that, but for rounding


class Strategy:
    def __init__(self, turn: AvalonTurn, model: HumanModel, price: float) -> None:
        self._turn, self._model, self._price = turn, model, price
        self._mind = Mind(turn, model)
        self._dossier = self._mind.dossier
        self._is_merlin = turn.private.role == "merlin"
        self._side = -1 if self._mind.evil else 1  # worths are reckoned for good
        self._decisive = 2 in (self._dossier.successes, self._dossier.failures)

    def move(self) -> AvalonMove:
        turn = self._turn
        if (plain := self._plain_move()) is not None:
            return plain
        phase = turn.table.phase
        if phase in ("propose", "vote"):
            # Merlin keeps a servant's habits, so that straying from them is what he pays for.
            moves, habit = turn.moves, self._habits[self._mind.view_as(servant=self._is_merlin)]
            worth = self._worth_of_teams() if phase == "propose" else self._worth_of_votes()
        else:
            moves, listed = habits(self._model.policy, turn)
            habit = np.array(listed)
            worth = self._worth_of_cards() if phase == "quest" else self._worth_of_aims(moves)
        chances = softmax(np.log(habit + 1e-6) + worth / self._price)
        return turn.rng.choices(moves, chances.tolist())[0]

    @cached_property
    def _habits(self) -> Floats:
        """How often people make each proposal or vote, by this seat's view: [view, move]."""
        seat, deals, steps = self._turn.seat, self._mind.deals, self._mind.steps
        if self._turn.table.phase == "vote":
            return vote_habits(self._model, deals.cast, steps)[deals.views.span(seat)]
        return self._model.policy.proposals(round_of(deals.cast, steps, seat), deals.shown_to[seat])

    def _plain_move(self) -> AvalonMove | None:
        """The move, where any other would look silly at any price."""
        if self._turn.table.phase == "vote":
            approves = self._plain_vote()
            return None if approves is None else Vote(approve=approves)
        if self._turn.table.phase == "quest":
            fails = self._plain_fail()
            return None if fails is None else Quest(success=not fails)
        return None

    def _plain_vote(self) -> bool | None:
        dossier, evil = self._dossier, self._mind.evil
        if self._turn.seat == dossier.leader:
            return True
        last_chance = dossier.rejections == MAX_REJECTIONS - 1
        losing = evil and dossier.successes == 2  # one more success, and only the shot is left
        if last_chance and not losing:
            return True
        safety = self._safety(self._mind.knows)[dossier.team_index]
        doomed = bool(safety < CERTAINTY)
        if losing and (last_chance or safety > 1 - CERTAINTY):
            return doomed
        if doomed and dossier.failures == 2:
            return evil
        return False if not evil and self._seen_to_be_doomed()[dossier.team_index] else None

    def _plain_fail(self) -> bool | None:
        turn, dossier = self._turn, self._dossier
        enough_aboard = 1 - self._safety(self._mind.knows)[dossier.team_index]
        if self._decisive:
            return bool(enough_aboard > LONG_SHOT)  # too much is at stake to count on a partner
        # Partners cannot confer, so the duty goes round the table from whoever picked the team.
        partners = {turn.seat, *turn.private.sees}.intersection(turn.table.team)
        in_turn = sorted(partners, key=lambda seat: (seat - dossier.leader) % turn.seats)
        on_duty = turn.seat in in_turn[: dossier.fails_needed]
        return None if on_duty and enough_aboard >= WORTH_A_FAIL else False

    def _safety(self, belief: Floats) -> Floats:
        """The chance that each team has too few evil seats to fail this quest: [team]."""
        dossier = self._dossier
        return belief @ safe_teams(dossier.seats, dossier.team_size, dossier.fails_needed)

    def _seen_to_be_doomed(self) -> Flags:
        """Whether it can prove that evil can fail each team, without giving itself away: [team]."""
        return self._safety(self._shown_belief) < CERTAINTY

    @property
    def _shown_belief(self) -> Floats:
        """Its cover if it has something to hide and that still holds, or else what it knows."""
        cover = self._mind.cover if self._is_merlin or self._mind.evil else None
        return self._mind.knows if cover is None else cover

    def _gains(self, team: int | None) -> Floats:
        """What this side gains if each team sails, or just the one: [team]."""
        mind, belief = self._mind, self._mind.knows
        if self._is_merlin and mind.cover is not None:
            belief = STEERING * belief + (1 - STEERING) * mind.cover
        by_evil_team = gains(
            self._model, mind.deals.cast, mind.steps, self._turn.table.leader, team
        )
        return self._side * by_evil_team @ belief

    def _worth_of_teams(self) -> Floats:
        worth = PASSING * self._gains(None) - self._cost_of_looks()
        for silly in self._silly_teams():
            if np.isfinite(worth[~silly]).any():
                worth = np.where(silly, -np.inf, worth)
        return worth

    def _silly_teams(self) -> Iterator[Flags]:
        """Kinds of team that it proposes only if there is no other, worst first: each [team]."""
        turn, dossier, safety = self._turn, self._dossier, self._safety(self._mind.knows)
        if not self._mind.evil:
            yield self._seen_to_be_doomed()
            if dossier.failures == 2:
                yield safety < CERTAINTY
            return
        yield safety > 1 - CERTAINTY  # it votes for its own team, so evil must be able to fail it
        if not self._decisive:
            yield self._seen_to_be_doomed()
            partners = members(turn.seats, dossier.team_size)[:, [turn.seat, *turn.private.sees]]
            yield partners.sum(axis=1) > dossier.fails_needed  # a spare one is only exposed

    def _worth_of_votes(self) -> Floats:
        """Of approving, and of rejecting."""
        (gain,) = self._gains(self._dossier.team_index)
        worth: Floats = np.array([SWAY * gain, 0]) - self._cost_of_looks()
        return worth

    def _worth_of_cards(self) -> Floats:
        """Of a success, and of a fail."""
        dossier = self._dossier
        outlooks = [
            after_quest(self._model.tensors, dossier, dossier.leader, dossier.team, fails)
            for fails in (0, dossier.fails_needed)
        ]
        return -np.array(outlooks) @ self._mind.knows

    def _cost_of_looks(self) -> Floats | float:
        """What each proposal or vote would give away to those who read it as this bot does."""
        if not (self._is_merlin or self._mind.evil):
            return 0.0
        views, chances = self._mind.deals.shown_to[self._turn.seat], self._habits + 1e-6
        seen = self._mind.as_others_see_it()  # [evil team, view]
        if self._mind.evil:
            seen = seen.sum(axis=0)
            suspicion: Floats = ((seen * views.evil) @ chances) / (seen @ chances)  # [move]
            return SEEMING_GOOD * suspicion
        possible = self._mind.knows > 0
        seen = seen[possible]
        as_merlin = seen * views.holds("merlin")
        exposure = (as_merlin @ chances) / (seen @ chances)  # [evil team, move]
        return HIDING * self._mind.knows[possible] @ exposure

    def _worth_of_aims(self, moves: Sequence[AvalonMove]) -> Floats:
        targets = [move.target for move in moves if isinstance(move, Inspect | Assassinate)]
        if self._turn.table.phase == "inspect":
            return self._worth_of_inspecting()[targets]
        chances = self._mind.merlin_chances()[targets]
        return np.where(chances > 0, chances, -np.inf)  # never a seat that it knows is evil

    def _worth_of_inspecting(self) -> Floats:
        """[seat]. It asks where a servant would be least sure; evil also favours its own."""
        mind = self._mind
        seeming = mind.suspicion(self._shown_belief)
        worth: Floats = LEARNING * seeming * (1 - seeming)
        return worth + LEARNING / 10 * mind.suspicion(mind.knows) if mind.evil else worth
