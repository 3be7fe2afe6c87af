"""The public inputs to a move: each team's value one quest ahead, and the human vote policy."""

from functools import lru_cache

import numpy as np

from playhall_bots.common.arrays import Floats, members
from playhall_bots.games.avalon.people.features import round_features
from playhall_bots.games.avalon.people.model import HumanModel
from playhall_bots.games.avalon.people.public_history import PublicHistory
from playhall_bots.games.avalon.people.roles import deals_of
from playhall_bots.games.avalon.people.values import value_after_quest, value_after_rejection


@lru_cache(maxsize=32)  # public, so the seats in a process share it
def gains(model: HumanModel, public: PublicHistory, leader: int, team: int | None) -> Floats:
    """Return good's chance of three quests if a team is sent, less that if it is rejected.

    The result is [team, evil team], for every team or for just the one with this index.
    """
    teams = members(public.seats, public.team_size)
    if team is not None:
        teams = teams[[team]]
    fails = model.fails(public, leader, teams, backers=np.ones(public.seats))
    chances = (fails[..., 0], fails[..., 1], fails[..., 2:].sum(axis=-1))  # more count as two
    sent = sum(
        chance * value_after_quest(model.tensors, public, leader, teams, count)
        for count, chance in enumerate(chances)
    )
    return sent - value_after_rejection(model.tensors, public, leader)


@lru_cache(maxsize=32)
def vote_policy(model: HumanModel, public: PublicHistory) -> Floats:
    """Return how often people approve and reject the proposal in the last step: [view, 2]."""
    features = round_features(public.previous, public.leader)
    views = deals_of(public.cast).views.as_shown
    approving = model.policy.approving(features, views, public.team_index)
    return np.column_stack([approving, 1 - approving])
