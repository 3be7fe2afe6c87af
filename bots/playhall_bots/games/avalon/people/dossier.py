"""What a spectator has noted of a game so far."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from playhall_bots.games.avalon.people.roles import evil_members, groups, members
from playhall_bots.social.arrays import Floats
from playhall_games.avalon.models import (
    EVIL_SEATS,
    TEAM_SIZES,
    AvalonEvent,
    Role,
    fails_needed,
    is_approved,
)

# A plain rule of thumb, for the suspicion that the players themselves can be expected to hold.
_ROUGH_FAIL_CHANCE = 0.7


class Proposal(NamedTuple):
    leader: int
    team: tuple[int, ...]


class Ballot(NamedTuple):
    approvals: tuple[bool, ...]


class Cards(NamedTuple):
    fails: int


Step = Proposal | Ballot | Cards


def steps_of(history: Sequence[AvalonEvent]) -> tuple[Step, ...]:
    """The events that count as evidence, in a form that can be a cache's key."""
    steps: list[Step] = []
    for event in history:
        if event.type == "proposed":
            steps.append(Proposal(event.seat, tuple(event.team)))
        elif event.type == "voted":
            steps.append(Ballot(tuple(event.approvals)))
        elif event.type == "quested":
            steps.append(Cards(event.fails))
    return tuple(steps)


class Round(NamedTuple):
    """A proposal that has been voted on. The arrays are 0 or 1 by seat."""

    leader: int
    team: Floats
    approvals: Floats


class Mission(NamedTuple):
    sent: Round
    fails: int


@dataclass(frozen=True)
class Dossier:
    cast: tuple[Role, ...]
    rounds: tuple[Round, ...] = ()
    missions: tuple[Mission, ...] = ()
    proposal: Proposal | None = None  # the latest
    rejections: int = 0
    failures: int = 0

    def after(self, step: Step) -> "Dossier":
        if isinstance(step, Proposal):
            return replace(self, proposal=step)
        if isinstance(step, Ballot):
            voted = Round(self.leader, self.team, np.array(step.approvals, np.float32))
            rejections = self.rejections + (not is_approved(step.approvals))
            return replace(self, rounds=(*self.rounds, voted), rejections=rejections)
        missions = (*self.missions, Mission(self.rounds[-1], step.fails))
        failures = self.failures + (step.fails >= self.fails_needed)
        return replace(self, missions=missions, failures=failures, rejections=0)

    @property
    def seats(self) -> int:
        return len(self.cast)

    @property
    def successes(self) -> int:
        return len(self.missions) - self.failures

    @property
    def team_size(self) -> int:
        return TEAM_SIZES[self.seats][len(self.missions)]

    @property
    def fails_needed(self) -> int:
        return fails_needed(self.seats)[len(self.missions)]

    @property
    def leader(self) -> int:
        """Who made the latest proposal."""
        assert self.proposal is not None
        return self.proposal.leader

    @cached_property
    def team_index(self) -> int:
        """Which of the `groups` the latest proposal is, until its quest is over."""
        assert self.proposal is not None
        return groups(self.seats, self.team_size).index(self.proposal.team)

    @property
    def team(self) -> Floats:
        """1 for each seat of that team."""
        team: Floats = members(self.seats, self.team_size)[self.team_index]
        return team

    def voting_record(self) -> tuple[Floats, Floats, Floats, Floats]:
        """Return who led, who was on the team, each vote as ±1, and each vote less the mean.

        Each array is [round, seat].
        """
        led = np.eye(self.seats)[[one.leader for one in self.rounds]]
        aboard = np.array([one.team for one in self.rounds]).reshape(-1, self.seats)
        leaning = np.array([2 * one.approvals - 1 for one in self.rounds]).reshape(-1, self.seats)
        return led, aboard, leaning, leaning - leaning.mean(axis=1, keepdims=True)

    @cached_property
    def rough_chances(self) -> Floats:
        """What a spectator would believe from the fail counts alone: [evil team]."""
        odds = np.ones(len(evil_members(self.seats)), np.float32)
        for sent, fails in self.missions:
            odds *= fail_likelihoods(sent.team, fails)
        chances: Floats = odds / odds.sum()
        return chances

    @cached_property
    def rough_beliefs(self) -> Floats:
        """What each seat would believe from the fail counts, were it good: [seat, evil team]."""
        return beliefs_if_good(self.seats, self.rough_chances)


def fail_likelihoods(teams: Floats, fails: int) -> Floats:
    """By the rule of thumb, the odds of so many fails on teams [..., seat]: [..., evil team]."""
    seats = teams.shape[-1]
    by_count = [
        comb(aboard, fails) * (1 - _ROUGH_FAIL_CHANCE) ** (aboard - fails)
        for aboard in range(EVIL_SEATS[seats] + 1)
    ]
    likelihoods: Floats = np.array(by_count, np.float32)[
        (teams @ evil_members(seats).T).astype(int)
    ]
    return likelihoods


def beliefs_if_good(seats: int, chances: Floats) -> Floats:
    """From chances [evil team], what each seat makes of them if it is good: [seat, evil team]."""
    # A seat that is known to be evil still needs a row, hence the small constant.
    beliefs = (1 - evil_members(seats).T) * (chances / chances.sum() + 1e-6)
    normalised: Floats = (beliefs / beliefs.sum(axis=1, keepdims=True)).astype(np.float32)
    return normalised


@lru_cache(maxsize=1024)
def dossier_of(cast: tuple[Role, ...], steps: tuple[Step, ...]) -> Dossier:
    """Shared by all the seats in a process, and built on the one before the last step."""
    return dossier_of(cast, steps[:-1]).after(steps[-1]) if steps else Dossier(cast)
