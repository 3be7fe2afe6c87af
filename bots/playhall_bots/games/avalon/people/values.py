"""The value network: the chance that good wins three quests from here, for each evil team."""

import numpy as np

from playhall_bots.common.arrays import Floats, sigmoid
from playhall_bots.common.weights import Tensors
from playhall_bots.games.avalon.people.features import columns
from playhall_bots.games.avalon.people.networks import run
from playhall_bots.games.avalon.people.public_history import PublicHistory, fail_likelihoods
from playhall_bots.games.avalon.people.roles import evil_members
from playhall_games.avalon.models import (
    EVIL_SEATS,
    MAX_REJECTIONS,
    QUESTS_TO_WIN,
    TEAM_SIZES,
    Role,
    fails_needed,
)


def value_features(
    cast: tuple[Role, ...], score: tuple[int, int], rejections: int, leader: int, chances: Floats
) -> Floats:
    """Return the features just before `leader` proposes: [..., evil team, feature].

    `score` is the successes and the failures, and `chances` [..., evil team] is the posterior from
    the fail counts.
    """
    seats, (successes, failures) = len(cast), score
    evil, evil_count, quest = evil_members(seats), EVIL_SEATS[seats], successes + failures
    suspicion = chances @ evil  # [..., seat]
    leaders = evil[:, (leader + np.arange(MAX_REJECTIONS - rejections)) % seats]  # to come
    return columns(
        chances.shape,
        (seats - 7) / 2,
        evil_count - 3,
        "merlin" in cast,
        "percival" in cast,
        "mordred" in cast,
        "oberon" in cast,
        TEAM_SIZES[seats][quest] / (seats - evil_count),
        fails_needed(seats)[quest] - 1,
        successes == 1,
        successes == 2,
        failures == 1,
        failures == 2,
        rejections / 2,
        rejections == MAX_REJECTIONS - 1,
        leaders[:, 0],
        leaders[:, -1],
        leaders.mean(axis=1),
        evil[:, (leader + 1) % seats],
        np.log(chances * len(evil) + 0.05) / 2,
        np.sqrt(chances),
        2 * suspicion @ evil.T / evil_count,  # how suspect the evil seats are
        2 * (1 - suspicion) ** 4 @ evil.T,  # whether one of them is trusted
        2 * suspicion**3 @ (1 - evil.T),  # whether a good seat is suspected
        (1 - suspicion) ** 4 @ (1 - evil.T),  # whether good seats are cleared
    )


def value_after_rejection(tensors: Tensors, public: PublicHistory, leader: int) -> Floats:
    """Return good's chance if this leader's team is rejected: [evil team]."""
    score = (public.successes, public.failures)
    return _value(tensors, public, score, public.rejections + 1, leader, public.heuristic_chances)


def value_after_quest(
    tensors: Tensors, public: PublicHistory, leader: int, teams: Floats, fails: int
) -> Floats:
    """Return good's chance if a team [..., seat] plays so many fails: [..., evil team]."""
    failed = fails >= public.fails_needed
    score = (public.successes + (not failed), public.failures + failed)
    odds = public.heuristic_chances * fail_likelihoods(teams, fails)
    chances = odds / (odds.sum(axis=-1, keepdims=True) + 1e-12)
    return _value(tensors, public, score, 0, leader, chances)


def _value(
    tensors: Tensors,
    public: PublicHistory,
    score: tuple[int, int],
    rejections: int,
    last_leader: int,
    chances: Floats,
) -> Floats:
    if QUESTS_TO_WIN in score or rejections == MAX_REJECTIONS:
        return np.full_like(chances, score[0] == QUESTS_TO_WIN)
    features = value_features(public.cast, score, rejections, last_leader + 1, chances)
    return sigmoid(run(tensors, "outlook", features)[..., 0])
