"""How each role turns its beliefs into a move."""

from functools import cached_property

import numpy as np

from playhall_bots.games.avalon.sleuth.features import safe_teams
from playhall_bots.games.avalon.sleuth.mind import Mind
from playhall_bots.games.avalon.sleuth.roles import Floats, evil_members, groups, members
from playhall_games.avalon.models import (
    EVIL_SEATS,
    MAX_REJECTIONS,
    Assassinate,
    AvalonMove,
    AvalonTurn,
    Inspect,
    Propose,
    Quest,
    Vote,
)

STEERING = 0.3  # the weight that Merlin gives to what he sees, while nobody suspects him
LAST_STAND = 0.8  # and at the least, once one more failure loses the game
TOO_EXPOSED = 0.3  # he stops steering when he looks this much more like Merlin than his share
NEAR_BEST = 0.8  # a team this close to the best that it could pick itself will always do
PASS_CHANCE = 0.3  # that a later proposal that this seat likes is carried
BIAS = 1.25  # evil leans its votes its own way by this factor, which only decides the close ones
LIE_LOW = 0.5  # how often evil lets a first quest of two succeed
WORTH_A_FAIL = 0.4  # the least chance of enough evil aboard for which it shows a fail
LONG_SHOT = 0.05  # the same, when the quest could end the game


class Strategy:
    def __init__(self, turn: AvalonTurn, mind: Mind) -> None:
        self._turn = turn
        self._mind = mind
        self._dossier = mind.public.dossier
        self._evil_must_stop_it = self._dossier.successes == 2
        self._evil_can_win_it = self._dossier.failures == 2

    def move(self) -> AvalonMove:
        match self._turn.table.phase:
            case "propose":
                return self._propose()
            case "vote":
                return Vote(approve=self._approves())
            case "quest":
                return Quest(success=not (self._mind.evil and self._fails()))
            case "inspect":
                return Inspect(target=self._target(self._worth_inspecting()))
        return Assassinate(target=self._target(self._mind.merlin_chances()))

    @cached_property
    def _acts_on(self) -> Floats:
        """The belief behind its public moves. Merlin and evil hide behind a servant's."""
        mind = self._mind
        if mind.evil:
            return mind.cover
        if self._turn.private.role != "merlin":
            return mind.knows
        fair_share = 1 / (self._turn.seats - EVIL_SEATS[self._turn.seats])
        daring = float(np.clip(1 - (mind.exposure() - fair_share) / TOO_EXPOSED, 0, 1))
        weight = LAST_STAND if self._evil_can_win_it else STEERING * daring
        return weight * mind.knows + (1 - weight) * mind.cover

    def _safety(self, belief: Floats) -> Floats:
        """The chance that each team has too few evil seats to fail this quest: [..., team]."""
        dossier = self._dossier
        return belief @ safe_teams(dossier.seats, dossier.team_size, dossier.fails_needed)

    def _propose(self) -> Propose:
        seats, size = self._turn.seats, self._dossier.team_size
        appeal = self._safety(self._acts_on)
        if self._mind.evil:
            # The most plausible team that it can fail, with no more of its side than that takes.
            aboard = members(seats, size) @ self._mind.suspicion(self._mind.knows)
            spare = np.maximum(aboard - self._dossier.fails_needed, 0)
            appeal = (appeal + 1e-3) * (1 - self._safety(self._mind.knows)) / (1 + 4 * spare)
        return Propose(team=groups(seats, size)[self._best(appeal)])

    def _approves(self) -> bool:
        team = self._dossier.team_index
        last_chance = self._dossier.rejections == MAX_REJECTIONS - 1
        patience = 1.0
        if self._mind.evil:
            can_fail = bool(self._safety(self._mind.knows)[team] < 0.5)
            if self._evil_must_stop_it and not can_fail:
                return False
            if self._evil_can_win_it and can_fail:
                return True
            patience = 1 / BIAS if can_fail else BIAS
        if last_chance or self._turn.seat == self._turn.table.leader:
            return True
        safety = self._safety(self._acts_on)
        wanted = min(patience * self._worth_of_waiting(safety), NEAR_BEST * safety.max())
        return bool(safety[team] >= wanted)

    def _worth_of_waiting(self, safety: Floats) -> float:
        """The safety to expect after a rejection, if each leader picks as a good one would."""
        turn = self._turn
        turns_left = range(1, MAX_REJECTIONS - turn.table.rejections)
        leaders = [(turn.table.leader + later) % turn.seats for later in turns_left]
        if_good = (1 - evil_members(turn.seats).T[leaders]) * self._mind.public.evil_chances()
        theirs = self._safety(if_good)  # [leader, team]
        favourites = theirs >= 0.9 * theirs.max(axis=1, keepdims=True)
        offers = favourites @ safety / favourites.sum(axis=1)  # [leader]
        offers[np.equal(leaders, turn.seat)] = safety.max()
        worth = float(offers[-1])  # the last proposal cannot be refused
        for offer in offers[-2::-1]:
            worth += PASS_CHANCE * max(offer - worth, 0)
        return worth

    def _fails(self) -> bool:
        turn, dossier = self._turn, self._dossier
        enough_aboard = 1 - float(self._safety(self._mind.knows)[dossier.team_index])
        if self._evil_can_win_it or self._evil_must_stop_it:
            return enough_aboard > LONG_SHOT  # too much is at stake to count on a partner
        if enough_aboard < WORTH_A_FAIL:
            return False
        if not dossier.missions and dossier.team_size == 2 and turn.rng.random() < LIE_LOW:
            return False
        # Partners cannot confer, so the duty goes round the table from whoever picked the team.
        partners = {turn.seat, *turn.private.sees}.intersection(turn.table.team)
        in_turn = sorted(partners, key=lambda seat: (seat - dossier.leader) % turn.seats)
        return turn.seat in in_turn[: dossier.fails_needed]

    def _worth_inspecting(self) -> Floats:
        """[seat]. Good asks where it is least sure; evil keeps the Lady out of good hands."""
        mind = self._mind
        suspicion = mind.suspicion(mind.knows)
        if mind.evil:
            return suspicion
        # Merlin may have nothing left to learn, and then asks what a servant would.
        seeming = mind.suspicion(mind.cover)
        doubt: Floats = suspicion * (1 - suspicion) + 0.1 * seeming * (1 - seeming)
        return doubt

    def _target(self, appeal: Floats) -> int:
        legal = [
            move.target for move in self._turn.moves if isinstance(move, Inspect | Assassinate)
        ]
        return legal[self._best(appeal[legal])]

    def _best(self, appeal: Floats) -> int:
        """Ties go by lot, or seat numbers would show in its choices."""
        return self._turn.rng.choice(np.flatnonzero(appeal >= appeal.max() * (1 - 1e-6)).tolist())
