"""The networks' input features for proposals and votes, in both fitting and play.

None of them names a seat or a table, so one model serves every size and set of roles.
"""

from functools import cache, cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from playhall_bots.common.arrays import Floats, Ints, members
from playhall_bots.games.avalon.people.public_history import PublicHistory
from playhall_bots.games.avalon.people.roles import Views, evil_members
from playhall_games.avalon.models import EVIL_SEATS, MAX_REJECTIONS

# A team's composition, as its leader sees it: 0, 1 or more marked seats; the leader; the friend.
COMPOSITIONS = (3, 2, 2)
MOST_FAILS = max(EVIL_SEATS.values())


@cache
def safe_teams(seats: int, size: int, fails_needed: int) -> Floats:
    """Return 1 where a team has too few evil seats to fail its quest: [evil team, team]."""
    on_team = evil_members(seats) @ members(seats, size).T
    return (on_team < fails_needed).astype(np.float32)


def columns(shape: tuple[int, ...], *values: ArrayLike) -> Floats:
    """Stack values as columns, each broadcast to `shape`."""
    table = np.empty((*shape, len(values)), np.float32)
    for index, column in enumerate(values):
        table[..., index] = column
    return table


def stage_features(public: PublicHistory) -> list[float]:
    """Return features of the table, the score and the count of rejections."""
    seats = public.seats
    return [
        (seats - 7) / 2,
        EVIL_SEATS[seats] - 3,
        seats % 2,
        "merlin" in public.cast,
        "percival" in public.cast,
        "oberon" in public.cast,
        public.team_size / (seats - EVIL_SEATS[seats]),
        public.fails_needed - 1,
        not public.quests,
        public.successes / 2,
        public.successes == 2,
        public.failures / 2,
        public.failures == 2,
        public.rejections / 2,
        public.rejections == MAX_REJECTIONS - 1,
    ]


class RoundFeatures:
    """The features of one proposal and its vote, from the history before the proposal."""

    def __init__(self, public: PublicHistory, leader: int, beliefs: Floats | None = None) -> None:
        """`beliefs` replace the history's heuristic ones, for a seat that has held the Lady."""
        beliefs = public.heuristic_beliefs if beliefs is None else beliefs
        self._public = public
        self._leader = leader
        seats = public.seats
        self._place = (np.arange(seats) - leader) % seats  # turns until each seat leads
        self._suspicion = beliefs @ evil_members(seats)  # [seat, other]
        safe = safe_teams(seats, public.team_size, public.fails_needed)
        self._safety = beliefs @ safe  # [seat, team]
        self._by_pair, self._by_seat = self._history_features()
        # By team, since each voter needs the same.
        self._independent_votes: dict[int, tuple[Floats, Floats]] = {}

    def _history_features(self) -> tuple[Floats, Floats]:
        """Return features of each pair [seat, other, feature] and each seat [seat, feature]."""
        public, seats = self._public, self._public.seats
        rounds = public.rounds
        led, on_team, votes, dissent = public.voting_record()  # [round, seat]
        record = np.zeros((2, 3, seats))  # [had a fail, was on it or approved it or led it, seat]
        for sent, fails in public.quests:
            record[min(fails, 1), 0] += sent.team
            record[min(fails, 1), 1] += 2 * sent.approvals - 1
            record[min(fails, 1), 2, sent.leader] += 1
        damping = len(rounds) + 2
        last = public.quests[-1] if public.quests else None
        pairs = columns(
            (seats, seats),
            2 * self._suspicion,
            *record.reshape(-1, seats) / 2,
            last.sent.team * (1 if last.fails else -1) if last else 0,
            on_team[-1] if rounds else 0,
            votes[-1] if rounds else 0,
            2 * dissent.T @ dissent / damping,  # how alike the two have voted
            2 * dissent.T @ on_team / damping,  # how the seat has voted on teams with the other
            led.T @ on_team / 2,  # the seat has picked the other
            on_team.T @ led / 2,  # the other has picked the seat
            self._place == 1,
            self._place == MAX_REJECTIONS - 1 - public.rejections,  # would lead the fifth proposal
        )
        by_seat = columns(
            (seats,),
            *stage_features(public),
            (votes * on_team).sum(axis=0) / (on_team.sum(axis=0) + 1),
            (votes * (1 - on_team)).sum(axis=0) / ((1 - on_team).sum(axis=0) + 1),
            votes.sum() / (votes.size + seats),
            (on_team * led).sum(axis=0) - led.sum(axis=0),  # has left itself off its own teams
            self._place / seats,
            self._place + public.rejections < MAX_REJECTIONS,
            self._safety.max(axis=1),
        )
        return pairs, np.hstack([by_seat, pairs[np.arange(seats), np.arange(seats)]])

    def leader(self, views: Views) -> Floats:
        """Return the features of the leader's views: [view, feature]."""
        marked = views.marked @ self._by_pair[self._leader]
        count = views.marked.sum(axis=1, keepdims=True) / 2
        return np.hstack([views.traits, self._by_seat[views.seat], marked, count])

    @cached_property
    def teams(self) -> Floats:
        """The public features of each team that the leader could pick: [team, feature]."""
        public, seats = self._public, self._public.seats
        teams = members(seats, public.team_size)
        safety = self._safety[self._leader]
        repeats = np.zeros((3, len(teams)))  # holds all of a clean, a failed, a rejected team
        for sent, fails in public.quests:
            repeats[min(fails, 1)] += teams @ sent.team == min(sent.team.sum(), public.team_size)
        for rejected in public.rounds[len(public.rounds) - public.rejections :]:
            repeats[2] += teams @ rejected.team == public.team_size
        whole = columns(
            (len(teams),),
            np.log(safety + 0.01) / 2,
            safety / (safety.max() + 1e-6),
            *repeats,
            teams @ (self._place == 2),
            teams @ (self._place == seats - 1),
        )
        return np.hstack([teams @ self._by_pair[self._leader], whole])

    def compositions(self, views: Views) -> Ints:
        """Return each team's index into COMPOSITIONS, for the leader's views: [view, team]."""
        teams = members(self._public.seats, self._public.team_size).T
        marked = np.minimum(views.marked @ teams, COMPOSITIONS[0] - 1)
        index: Ints = (4 * marked + 2 * teams[self._leader] + views.friend @ teams).astype(int)
        return index

    def voters(self, views: Views, team_index: int, approvals: Floats | None = None) -> Floats:
        """Return [view, feature]. With `approvals`, each seat is also given the earlier votes.

        People talk before they vote, so votes are far from independent. Taking them in turn from
        the leader is the chain rule: it models that, and the ballots' chances still sum to one.
        """
        if approvals is not None:
            by_seat, secret_pairs = self._ballot(team_index, 2 * approvals - 1)
        else:
            if team_index not in self._independent_votes:
                self._independent_votes[team_index] = self._ballot(team_index, 0)
            by_seat, secret_pairs = self._independent_votes[team_index]
        team = members(self._public.seats, self._public.team_size)[team_index]
        dirty = np.minimum(views.marked @ team, 1)[:, None]
        parts = [views.traits, by_seat[views.seat], views.totals(secret_pairs), dirty]
        return np.concatenate(parts, axis=1)

    def _ballot(self, team_index: int, votes: Floats | int) -> tuple[Floats, Floats]:
        """Return features of each voter [seat, feature] and each pair [seat, other, feature]."""
        seats = self._public.seats
        team = members(seats, self._public.team_size)[team_index]
        earlier = (self._place < self._place[:, None]) * votes  # [seat, other]
        safety = self._safety[:, team_index]
        shared = columns(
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
        towards_team = np.einsum("so,sot->st", others, self._by_pair) / 2
        by_seat = np.hstack([self._by_seat, shared, towards_team, self._by_pair[:, self._leader]])
        secret_pairs = columns(
            (seats, seats),
            0.5,
            team,
            self._place == 0,
            earlier,
            self._suspicion,
            self._suspicion * team,
            (self._place > 0) & (self._place + self._public.rejections < MAX_REJECTIONS),
        )
        return by_seat, secret_pairs


round_features = lru_cache(maxsize=256)(RoundFeatures)  # shared by all the seats in a process
