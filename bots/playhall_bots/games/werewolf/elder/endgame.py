"""Playing out the last days exactly, once five or fewer live.

Every ballot and every kill is enumerated in every world. The others are taken for sensible but
fallible players: each votes by what the table has seen and by its own role, and the table goes on
learning from each death. A guard's saves are left out.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from playhall_bots.common.arrays import Floats, Ints, normalised, softmax
from playhall_bots.games.werewolf.elder.belief import TRAITOR, WEREWOLF, Belief

MOST_LIVING = 5

# How the others are expected to vote. Each is in the units of a chance of being a werewolf.
TRAITOR_WEIGHT = 0.2  # a traitor votes with the wolves, but its death does not end the game
SEER_WEIGHT = 0.25  # the loss in voting out the true seer
CALL_WEIGHT = 0.1  # of a trusted seat's call for a vote, since a split vote helps the wolves
ALLY_MARGIN = 0.12  # how much more suspect an ally must look, for the wolves' side to vote for it
VOTE_TEMPERATURE = 0.06
STRAY_VOTES = 0.06  # the share of votes that follow no reason
KILL_TEMPERATURE = 0.1  # in the units of a chance of winning
UNLIKELY = 1e-6  # the least weight of a world, so that even a proven liar has a view to vote by


class Setting(NamedTuple):
    """The public things, beside the belief, that an endgame depends on."""

    alive: tuple[int, ...]
    seers: tuple[int, ...]  # those who claim to be
    reveal: bool
    tie_by_lot: bool


class Positions(NamedTuple):
    """A batch of positions with the same number of living seats."""

    werewolf: Floats  # [position, seat, world]
    traitor: Floats  # [position, seat, world]
    claims_seer: Floats  # [position, seat]
    weights: Floats  # the table's belief: [position, world]

    @property
    def good(self) -> Floats:
        return 1 - self.werewolf - self.traitor

    def expected(self, role: Floats, values: Floats) -> Floats:
        """Return the mean of each row of `values` to a seat with `role`: [position, seat, row]."""
        return normalised(role * self.weights[:, None]) @ values.swapaxes(1, 2)


class Endgame:
    """The village's chance of winning after each choice, as a seat with a given belief sees it."""

    def __init__(self, public: Belief, setting: Setting) -> None:
        self._setting = setting
        weights = public.over_roles_of(setting.alive)
        self._worlds = weights.nonzero()
        roles = np.array(self._worlds)[None]  # [1, seat, world]
        self._now = Positions(
            werewolf=1.0 * (roles == WEREWOLF),
            traitor=1.0 * (roles == TRAITOR),
            claims_seer=1.0 * np.isin(setting.alive, setting.seers)[None],
            weights=weights[self._worlds][None] + UNLIKELY,
        )
        self._after_vote: Floats | None = None

    def after_votes(self, voter: int, belief: Belief, calls: Mapping[int, int]) -> dict[int, float]:
        """Return the chance after each vote of this seat, given today's `calls` by caller."""
        alive = self._setting.alive
        if self._after_vote is None:
            self._after_vote = self._after_day(self._now)[0]
        called = np.array([[calls.get(caller) == seat for seat in alive] for caller in alive])
        votes = _likely_votes(self._now, 1.0 * called, seer_knows=False)[0]
        outs = _outs(np.delete(votes, alive.index(voter), axis=1), self._setting.tie_by_lot)
        chances = np.einsum("w,wvo,ow->v", self._weights(belief), outs, self._after_vote)
        return dict(zip(alive, chances.tolist(), strict=True))

    def after_kills(self, belief: Belief) -> dict[int, float]:
        """Return the chance after each seat's death tonight."""
        chances = self._after_deaths(self._now, by_night=True)[0] @ self._weights(belief)
        return dict(zip(self._setting.alive, chances.tolist(), strict=True))

    def _weights(self, belief: Belief) -> Floats:
        return normalised(belief.over_roles_of(self._setting.alive)[self._worlds])

    def _day(self, days: Positions) -> Floats:
        """Return the village's chance at the start of a day: [position, world]."""
        seats = days.werewolf.shape[1]
        votes = _likely_votes(days, np.zeros((seats, seats)), seer_knows=True)
        outs = _outs(votes[:, :, 1:], self._setting.tie_by_lot)
        outs = (outs * votes[:, :, 0, :, None]).sum(axis=2)  # [position, world, out]
        chances: Floats = (outs.swapaxes(1, 2) * self._after_day(days)).sum(axis=1)
        return chances

    def _after_day(self, days: Positions) -> Floats:
        """Return the chance once each seat is out, or lastly nobody: [position, out, world]."""
        nobody = np.zeros_like(days.weights)
        if days.werewolf.shape[1] <= 3:
            return np.concatenate([days.werewolf, nobody[:, None]], axis=1)
        if not self._setting.tie_by_lot:
            nobody = self._night(days)
        return np.concatenate([self._after_deaths(days, by_night=False), nobody[:, None]], axis=1)

    def _night(self, nights: Positions) -> Floats:
        """Return the village's chance at the start of a night: [position, world]."""
        werewolf = nights.werewolf
        if werewolf.shape[1] <= 3:
            return np.zeros_like(nights.weights)
        after = self._after_deaths(nights, by_night=True)  # [position, victim, world]
        pack = normalised(werewolf.swapaxes(1, 2))  # [position, world, seat]
        feared = pack @ nights.expected(werewolf, after)  # [position, world, victim]
        kills = softmax(-feared / KILL_TEMPERATURE - 100 * pack)
        chances: Floats = (kills.swapaxes(1, 2) * after).sum(axis=1)
        return chances

    def _after_deaths(self, before: Positions, *, by_night: bool) -> Floats:
        """Return the village's chance after each seat's death: [position, seat, world]."""
        seats = before.werewolf.shape[1]
        # What the table may learn of the dead seat's role: [position, dead, lesson, world].
        if self._setting.reveal:
            lessons = [before.good, before.traitor, before.werewolf][: 2 if by_night else 3]
        else:
            lessons = [1 - by_night * before.werewolf]
        werewolves = before.werewolf.sum(axis=1, keepdims=True) - before.werewolf
        goes_on = (werewolves > 0) & (2 * werewolves < seats - 1)
        agrees = np.stack(lessons, axis=2) * goes_on[:, :, None]
        weights = agrees * before.weights[:, None, None]

        chances = np.zeros_like(weights)
        position, dead, _ = possible = weights.any(axis=3).nonzero()
        if len(position):
            living = position[:, None], _survivors(seats)[dead]
            after = Positions(
                before.werewolf[living],
                before.traitor[living],
                before.claims_seer[living],
                normalised(weights[possible]),
            )
            chances[possible] = self._day(after) if by_night else self._night(after)
        total: Floats = (agrees * chances).sum(axis=2) + (werewolves == 0)
        return total


endgame_of = lru_cache(maxsize=32)(Endgame)


def _likely_votes(days: Positions, calls: Floats, *, seer_knows: bool) -> Floats:
    """Return the chance of each vote: [position, world, voter, target].

    `calls` is [caller, target]. On days still to come, a true seer will have found the werewolf.
    """
    werewolf, traitor, good = days.werewolf, days.traitor, days.good
    seats = werewolf.shape[1]
    # Scores by the voter's role: [position, voter, target].
    suspicion, trust = days.expected(good, werewolf), days.expected(good, good)
    as_good = suspicion + TRAITOR_WEIGHT * (1 - suspicion - trust)
    as_good += CALL_WEIGHT * np.minimum(1, 10 * suspicion) * (trust @ calls)
    as_good -= SEER_WEIGHT * trust * days.claims_seer[:, None]
    exposed = (werewolf @ days.weights[:, :, None]).swapaxes(1, 2) + CALL_WEIGHT * calls.sum(axis=0)

    # From here on: [position, world, voter, target].
    def of_voter(role: Floats) -> Floats:
        return role.swapaxes(1, 2)[..., None]

    is_werewolf = werewolf.swapaxes(1, 2)[:, :, None]
    allied = of_voter(traitor) * days.expected(traitor, werewolf)[:, None]
    allied += of_voter(werewolf) * (is_werewolf + days.expected(werewolf, traitor)[:, None] / 3)
    # The wolves' side hides among the village, until one more vote would win.
    could_win = 2 * is_werewolf.sum(axis=3, keepdims=True) >= seats - 2
    scores = np.where(
        could_win * of_voter(1 - good),
        exposed[:, None] - 3 * allied,
        as_good[:, None] - ALLY_MARGIN * allied,
    )
    if seer_knows:
        scores += of_voter(good * days.claims_seer[:, :, None]) * is_werewolf
    others = 1 - np.eye(seats)
    reasoned = softmax(scores / VOTE_TEMPERATURE - 1000 * np.eye(seats))
    votes: Floats = (1 - STRAY_VOTES) * reasoned + STRAY_VOTES * others / (seats - 1)
    return votes


def _outs(votes: Floats, tie_by_lot: bool) -> Floats:
    """Return the chance that each seat is out, or lastly nobody: [..., last vote, out].

    `votes` is [..., voter, target], for all the voters but one.
    """
    *batch, voters, seats = votes.shape
    ballots = votes[..., 0, :]
    for voter in range(1, voters):
        ballots = (ballots[..., None] * votes[..., voter, None, :]).reshape(*batch, -1)
    outs: Floats = ballots @ _results(seats, tie_by_lot).reshape(seats**voters, -1)
    return outs.reshape(*batch, seats, seats + 1)


@cache
def _results(seats: int, tie_by_lot: bool) -> Floats:
    """Return who is out after every ballot: [ballot, out]."""
    ballots = np.indices([seats] * seats).reshape(seats, -1)
    tally = np.eye(seats)[ballots].sum(axis=0)
    leads = tally == tally.max(axis=1, keepdims=True)
    undecided = (leads.sum(axis=1, keepdims=True) > 1) & (not tie_by_lot)
    return normalised(1.0 * np.concatenate([leads & ~undecided, undecided], axis=1))


@cache
def _survivors(seats: int) -> Ints:
    """Return the seats that are left after each one's death: [dead, place]."""
    return np.array([np.delete(np.arange(seats), dead) for dead in range(seats)])
