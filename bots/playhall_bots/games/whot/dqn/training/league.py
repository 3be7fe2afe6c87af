"""Which tables training plays at, and against whom."""

import random
from enum import IntEnum

import torch
from torch import Tensor

from playhall_bots.games.whot.dqn.cards import MOST_SEATS
from playhall_bots.games.whot.dqn.training.tables import Table
from playhall_games.whot.models import SPECIALS, WhotRules


class Player(IntEnum):
    LEARNER = 0
    STREAK = 1
    RANDOM = 2
    RIVAL = 3  # a frozen network


SEAT_SHARES = {2: 0.36, 3: 0.14, 4: 0.24, 5: 0.13, 6: 0.13}
DEFAULT_RULES_SHARE = 0.55
CHANGE_CHANCE = 0.2  # of each option, at the other tables
# In the order that they fill the batch, so that the rival network need only see its first rows.
OPPONENT_SHARES = {Player.RIVAL: 0.15, Player.LEARNER: 0.2, Player.RANDOM: 0.1, Player.STREAK: 0.55}


def varied_tables(count: int, rng: random.Random) -> list[Table]:
    seats = rng.choices(list(SEAT_SHARES), list(SEAT_SHARES.values()), k=count)
    default = WhotRules()
    return [
        Table(size, default if rng.random() < DEFAULT_RULES_SHARE else _house_rules(rng))
        for size in seats
    ]


def _house_rules(rng: random.Random) -> WhotRules:
    some_specials = tuple(number for number in SPECIALS if rng.random() < 0.7)
    changes = {
        "hand_size": rng.choice([3, 4, 5, 7, 8]),
        "specials": rng.choice([(), some_specials, some_specials]),
        "defence": rng.choice(["pass", "cancel", "none"]),
        "whot_blocks": True,
        "market_continues": False,
        "star_skips_two": True,
        "finish_on_special": rng.choice(["refused", "draws"]),
        "reshuffles": rng.choice([1, 2, None, None, None]),  # no limit changes play the most
        "knockout": True,
    }
    chosen = {option: value for option, value in changes.items() if rng.random() < CHANGE_CHANCE}
    return WhotRules.model_validate(chosen)


def mixed_opponents(count: int) -> Tensor:
    """[game]: who holds every seat but the learner's."""
    opponents = torch.full((count,), Player.STREAK)
    start = 0
    for player, share in OPPONENT_SHARES.items():
        end = start + int(share * count)
        opponents[start:end] = player
        start = end
    return opponents


def baselines_instead(opponents: Tensor) -> Tensor:
    return opponents.masked_fill(opponents != Player.RANDOM, Player.STREAK)


def own_seats(seats: Tensor) -> Tensor:
    """[game]: the learner takes each seat equally often, since they are not dealt alike."""
    return torch.arange(len(seats), device=seats.device) % seats


def seating(opponents: Tensor, seats: Tensor) -> Tensor:
    """[game, seat]: who plays there."""
    players = opponents.to(seats.device)[:, None].repeat(1, MOST_SEATS)
    return players.scatter(1, own_seats(seats)[:, None], int(Player.LEARNER))
