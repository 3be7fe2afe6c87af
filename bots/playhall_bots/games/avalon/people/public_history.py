"""The public history of a game: its proposals, votes and fail counts."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from math import comb
from typing import NamedTuple

import numpy as np

from playhall_bots.common.arrays import Floats, groups, members, normalised
from playhall_bots.games.avalon.people.roles import evil_members
from playhall_games.avalon.models import (
    EVIL_SEATS,
    TEAM_SIZES,
    AvalonEvent,
    AvalonRules,
    Role,
    fails_needed,
    is_approved,
)

# The chance that an evil player fails a quest. It approximates the players' own reasoning.
_HEURISTIC_FAIL_CHANCE = 0.7


class ProposalStep(NamedTuple):
    leader: int
    team: tuple[int, ...]


class VoteStep(NamedTuple):
    approvals: tuple[bool, ...]


class QuestStep(NamedTuple):
    fails: int


Step = ProposalStep | VoteStep | QuestStep


def steps_of(history: Sequence[AvalonEvent]) -> tuple[Step, ...]:
    """Return the events that count as evidence, in a form that can be a cache's key."""
    steps: list[Step] = []
    for event in history:
        if event.type == "proposed":
            steps.append(ProposalStep(event.seat, tuple(event.team)))
        elif event.type == "voted":
            steps.append(VoteStep(tuple(event.approvals)))
        elif event.type == "quested":
            steps.append(QuestStep(event.fails))
    return tuple(steps)


class Round(NamedTuple):
    """A proposal that has been voted on. The arrays are 0 or 1 by seat."""

    leader: int
    team: Floats
    approvals: Floats


class PlayedQuest(NamedTuple):
    sent: Round
    fails: int


@dataclass(frozen=True)
class PublicHistory:
    """Two histories are equal if their casts and steps are, so one can be a cache's key."""

    cast: tuple[Role, ...]
    steps: tuple[Step, ...] = ()
    rounds: tuple[Round, ...] = field(default=(), compare=False)
    quests: tuple[PlayedQuest, ...] = field(default=(), compare=False)
    proposal: ProposalStep | None = None  # the latest
    rejections: int = 0
    failures: int = 0

    def after(self, step: Step) -> "PublicHistory":
        later = partial(replace, self, steps=(*self.steps, step))
        if isinstance(step, ProposalStep):
            return later(proposal=step)
        if isinstance(step, VoteStep):
            voted = Round(self.leader, self.team, np.array(step.approvals, np.float32))
            rejections = self.rejections + (not is_approved(step.approvals))
            return later(rounds=(*self.rounds, voted), rejections=rejections)
        quests = (*self.quests, PlayedQuest(self.rounds[-1], step.fails))
        failures = self.failures + (step.fails >= self.fails_needed)
        return later(quests=quests, failures=failures, rejections=0)

    @property
    def previous(self) -> "PublicHistory":
        """The history before the last step."""
        return _history(self.cast, self.steps[:-1])

    @property
    def seats(self) -> int:
        return len(self.cast)

    @property
    def successes(self) -> int:
        return len(self.quests) - self.failures

    @property
    def team_size(self) -> int:
        return TEAM_SIZES[self.seats][len(self.quests)]

    @property
    def fails_needed(self) -> int:
        return fails_needed(self.seats)[len(self.quests)]

    @property
    def leader(self) -> int:
        """The seat that made the latest proposal."""
        assert self.proposal is not None
        return self.proposal.leader

    @cached_property
    def team_index(self) -> int:
        """The latest proposal's index in `groups`. It is valid until that quest is over."""
        assert self.proposal is not None
        return groups(self.seats, self.team_size).index(self.proposal.team)

    @property
    def team(self) -> Floats:
        """The latest proposal's team, as 0 or 1 for each seat."""
        team: Floats = members(self.seats, self.team_size)[self.team_index]
        return team

    def voting_record(self) -> tuple[Floats, Floats, Floats, Floats]:
        """Return who led, who was on the team, each vote as ±1, and each vote less the mean.

        Each array is [round, seat].
        """
        led = np.eye(self.seats)[[one.leader for one in self.rounds]]
        on_team = np.array([one.team for one in self.rounds]).reshape(-1, self.seats)
        votes = np.array([2 * one.approvals - 1 for one in self.rounds]).reshape(-1, self.seats)
        return led, on_team, votes, votes - votes.mean(axis=1, keepdims=True)

    @cached_property
    def heuristic_chances(self) -> Floats:
        """A spectator's posterior from the fail counts alone: [evil team]."""
        odds = np.ones(len(evil_members(self.seats)), np.float32)
        for sent, fails in self.quests:
            odds *= fail_likelihoods(sent.team, fails)
        return normalised(odds)

    @cached_property
    def heuristic_beliefs(self) -> Floats:
        """Each seat's posterior from the fail counts, if it is good: [seat, evil team]."""
        return beliefs_if_good(self.seats, self.heuristic_chances)


def fail_likelihoods(teams: Floats, fails: int) -> Floats:
    """Return the heuristic likelihood of so many fails on teams [..., seat]: [..., evil team]."""
    seats = teams.shape[-1]
    by_count = [
        comb(on_team, fails) * (1 - _HEURISTIC_FAIL_CHANCE) ** (on_team - fails)
        for on_team in range(EVIL_SEATS[seats] + 1)
    ]
    likelihoods: Floats = np.array(by_count, np.float32)[
        (teams @ evil_members(seats).T).astype(int)
    ]
    return likelihoods


def beliefs_if_good(seats: int, chances: Floats) -> Floats:
    """Condition chances [evil team] on each seat in turn being good: [seat, evil team]."""
    # A seat that is known to be evil still needs a row, hence the small constant.
    beliefs = (1 - evil_members(seats).T) * (chances / chances.sum() + 1e-6)
    return normalised(beliefs).astype(np.float32)


def public_history(seats: int, rules: AvalonRules, events: Sequence[AvalonEvent]) -> PublicHistory:
    """Return the history after these events. All the seats in a process share the cache."""
    return _history(tuple(rules.cast(seats)), steps_of(events))


@lru_cache(maxsize=1024)
def _history(cast: tuple[Role, ...], steps: tuple[Step, ...]) -> PublicHistory:
    return _history(cast, steps[:-1]).after(steps[-1]) if steps else PublicHistory(cast)
