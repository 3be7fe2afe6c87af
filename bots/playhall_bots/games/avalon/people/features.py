"""The numbers that the networks are given about a proposal. Fitting and playing share them.

None of them names a seat or a table, so one model serves every size and set of roles.
"""

from functools import cache, cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from playhall_bots.games.avalon.people.dossier import Dossier, Step, dossier_of
from playhall_bots.games.avalon.people.roles import Views, evil_members, members
from playhall_bots.social.arrays import Floats, Ints
from playhall_games.avalon.models import EVIL_SEATS, MAX_REJECTIONS, Role

# A team's make-up in its leader's eyes: 0, 1 or more marked seats; the leader; the friend.
MAKE_UPS = (3, 2, 2)
MOST_FAILS = max(EVIL_SEATS.values())


@cache
def safe_teams(seats: int, size: int, fails_needed: int) -> Floats:
    """1 where a team has too few evil seats to fail its quest: [evil team, team]."""
    aboard = evil_members(seats) @ members(seats, size).T
    return (aboard < fails_needed).astype(np.float32)


def columns(shape: tuple[int, ...], *values: ArrayLike) -> Floats:
    """Columns side by side, each broadcast to `shape`."""
    table = np.empty((*shape, len(values)), np.float32)
    for index, column in enumerate(values):
        table[..., index] = column
    return table


def stage_features(dossier: Dossier) -> list[float]:
    """The table, the score and the count of rejections."""
    seats = dossier.seats
    return [
        (seats - 7) / 2,
        EVIL_SEATS[seats] - 3,
        seats % 2,
        "merlin" in dossier.cast,
        "percival" in dossier.cast,
        "oberon" in dossier.cast,
        dossier.team_size / (seats - EVIL_SEATS[seats]),
        dossier.fails_needed - 1,
        not dossier.missions,
        dossier.successes / 2,
        dossier.successes == 2,
        dossier.failures / 2,
        dossier.failures == 2,
        dossier.rejections / 2,
        dossier.rejections == MAX_REJECTIONS - 1,
    ]


class RoundFeatures:
    """One proposal and its vote, seen from the `dossier` as it stood before the proposal."""

    def __init__(self, dossier: Dossier, leader: int, beliefs: Floats | None = None) -> None:
        """`beliefs` replace the dossier's rough ones, for a seat that has held the Lady."""
        beliefs = dossier.rough_beliefs if beliefs is None else beliefs
        self._dossier = dossier
        self._leader = leader
        seats = dossier.seats
        self._place = (np.arange(seats) - leader) % seats  # turns until each seat leads
        self._suspicion = beliefs @ evil_members(seats)  # [seat, other]
        safe = safe_teams(seats, dossier.team_size, dossier.fails_needed)
        self._safety = beliefs @ safe  # [seat, team]
        self._ties, self._habits = self._read_the_past()
        self._unheard: dict[int, tuple[Floats, Floats]] = {}  # by team; each voter needs the same

    def _read_the_past(self) -> tuple[Floats, Floats]:
        """What each seat has seen of each other [seat, other, tie], and its own [seat, habit]."""
        dossier, seats = self._dossier, self._dossier.seats
        rounds = dossier.rounds
        led, aboard, leaning, dissent = dossier.voting_record()  # [round, seat]
        record = np.zeros((2, 3, seats))  # [had a fail, sailed or backed or led, seat]
        for sent, fails in dossier.missions:
            record[min(fails, 1), 0] += sent.team
            record[min(fails, 1), 1] += 2 * sent.approvals - 1
            record[min(fails, 1), 2, sent.leader] += 1
        damping = len(rounds) + 2
        last = dossier.missions[-1] if dossier.missions else None
        ties = columns(
            (seats, seats),
            2 * self._suspicion,
            *record.reshape(-1, seats) / 2,
            last.sent.team * (1 if last.fails else -1) if last else 0,
            aboard[-1] if rounds else 0,
            leaning[-1] if rounds else 0,
            2 * dissent.T @ dissent / damping,  # how alike the two have voted
            2 * dissent.T @ aboard / damping,  # how the seat has voted on teams with the other
            led.T @ aboard / 2,  # the seat has picked the other
            aboard.T @ led / 2,  # the other has picked the seat
            self._place == 1,
            self._place == MAX_REJECTIONS - 1 - dossier.rejections,  # would lead the last chance
        )
        habits = columns(
            (seats,),
            *stage_features(dossier),
            (leaning * aboard).sum(axis=0) / (aboard.sum(axis=0) + 1),
            (leaning * (1 - aboard)).sum(axis=0) / ((1 - aboard).sum(axis=0) + 1),
            leaning.sum() / (leaning.size + seats),
            (aboard * led).sum(axis=0) - led.sum(axis=0),  # has left itself off its own teams
            self._place / seats,
            self._place + dossier.rejections < MAX_REJECTIONS,
            self._safety.max(axis=1),
        )
        return ties, np.hstack([habits, ties[np.arange(seats), np.arange(seats)]])

    def leader(self, views: Views) -> Floats:
        """For the leader's views: [view, feature]."""
        marked = views.marked @ self._ties[self._leader]
        count = views.marked.sum(axis=1, keepdims=True) / 2
        return np.hstack([views.traits, self._habits[views.seat], marked, count])

    @cached_property
    def teams(self) -> Floats:
        """What is public about each team that the leader could pick: [team, feature]."""
        dossier, seats = self._dossier, self._dossier.seats
        teams = members(seats, dossier.team_size)
        safety = self._safety[self._leader]
        repeats = np.zeros((3, len(teams)))  # holds all of a clean, a failed, a rejected team
        for sent, fails in dossier.missions:
            repeats[min(fails, 1)] += teams @ sent.team == min(sent.team.sum(), dossier.team_size)
        for rejected in dossier.rounds[len(dossier.rounds) - dossier.rejections :]:
            repeats[2] += teams @ rejected.team == dossier.team_size
        whole = columns(
            (len(teams),),
            np.log(safety + 0.01) / 2,
            safety / (safety.max() + 1e-6),
            *repeats,
            teams @ (self._place == 2),
            teams @ (self._place == seats - 1),
        )
        return np.hstack([teams @ self._ties[self._leader], whole])

    def make_ups(self, views: Views) -> Ints:
        """Each team's index into MAKE_UPS, for the leader's views: [view, team]."""
        teams = members(self._dossier.seats, self._dossier.team_size).T
        marked = np.minimum(views.marked @ teams, MAKE_UPS[0] - 1)
        make_ups: Ints = (4 * marked + 2 * teams[self._leader] + views.friend @ teams).astype(int)
        return make_ups

    def voters(self, views: Views, team_index: int, approvals: Floats | None = None) -> Floats:
        """[view, feature]. With `approvals`, a seat sees the votes from the leader's to its own.

        People talk before they vote, so votes are far from independent. Taking them in turn is
        the chain rule: it models that, and the chances of all the ballots still add up to one.
        """
        if approvals is not None:
            by_seat, secret_ties = self._ballot(team_index, 2 * approvals - 1)
        else:
            if team_index not in self._unheard:
                self._unheard[team_index] = self._ballot(team_index, 0)
            by_seat, secret_ties = self._unheard[team_index]
        team = members(self._dossier.seats, self._dossier.team_size)[team_index]
        dirty = np.minimum(views.marked @ team, 1)[:, None]
        parts = [views.traits, by_seat[views.seat], views.totals(secret_ties), dirty]
        return np.concatenate(parts, axis=1)

    def _ballot(self, team_index: int, leaning: Floats | int) -> tuple[Floats, Floats]:
        """What is public to each voter [seat, feature], and its ties [seat, other, tie]."""
        seats = self._dossier.seats
        team = members(seats, self._dossier.team_size)[team_index]
        earlier = (self._place < self._place[:, None]) * leaning  # [seat, other]
        safety = self._safety[:, team_index]
        public = columns(
            (seats,),
            team,
            self._place == 0,
            team[self._leader],
            np.log(safety + 0.01) / 2,
            safety / (self._safety.max(axis=1) + 1e-6),
            earlier @ team / 2,
            earlier @ (1 - team) / 2,
            (self._place < self._place[:, None]) @ team / 2,
            earlier[:, self._leader],
        )
        others = team * (1 - np.eye(seats, dtype=np.float32))  # [seat, other]
        towards_team = np.einsum("so,sot->st", others, self._ties) / 2
        by_seat = np.hstack([self._habits, public, towards_team, self._ties[:, self._leader]])
        secret_ties = columns(
            (seats, seats),
            0.5,
            team,
            self._place == 0,
            earlier,
            self._suspicion,
            self._suspicion * team,
            (self._place > 0) & (self._place + self._dossier.rejections < MAX_REJECTIONS),
        )
        return by_seat, secret_ties


@lru_cache(maxsize=256)
def round_of(cast: tuple[Role, ...], steps: tuple[Step, ...], leader: int) -> RoundFeatures:
    """The round that follows these steps, shared by all the seats in a process."""
    return RoundFeatures(dossier_of(cast, steps), leader)
