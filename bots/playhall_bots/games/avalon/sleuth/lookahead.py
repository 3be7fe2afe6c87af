"""What people would do now, and what a team is worth if they play the rest of the game."""

from functools import lru_cache

import numpy as np

from playhall_bots.games.avalon.people.dossier import Step, dossier_of
from playhall_bots.games.avalon.people.features import round_of
from playhall_bots.games.avalon.people.model import HumanModel
from playhall_bots.games.avalon.people.outlook import after_quest, after_rejection
from playhall_bots.games.avalon.people.roles import deals_of, members
from playhall_bots.social.arrays import Floats
from playhall_games.avalon.models import Role


@lru_cache(maxsize=32)  # public, so the seats in a process share it
def gains(
    model: HumanModel,
    cast: tuple[Role, ...],
    steps: tuple[Step, ...],
    leader: int,
    team: int | None,
) -> Floats:
    """Good's chance of three quests if a team sails, less that if it is rejected.

    Gives [team, evil team], for every team or for just the one with this index.
    """
    dossier = dossier_of(cast, steps)
    teams = members(dossier.seats, dossier.team_size)
    if team is not None:
        teams = teams[[team]]
    fails = model.fails_if_sent(dossier, leader, teams, backers=np.ones(dossier.seats))
    chances = (fails[..., 0], fails[..., 1], fails[..., 2:].sum(axis=-1))  # more count as two
    sent = sum(
        chance * after_quest(model.tensors, dossier, leader, teams, count)
        for count, chance in enumerate(chances)
    )
    return sent - after_rejection(model.tensors, dossier, leader)


@lru_cache(maxsize=32)
def vote_habits(model: HumanModel, cast: tuple[Role, ...], steps: tuple[Step, ...]) -> Floats:
    """How often people approve, and reject, the proposal that is the last step: [view, 2]."""
    dossier = dossier_of(cast, steps)
    features, views = round_of(cast, steps[:-1], dossier.leader), deals_of(cast).views.as_shown
    approving = model.policy.approving(features, views, dossier.team_index)
    return np.column_stack([approving, 1 - approving])
