"""Choosing the table sizes, rules and opponents of the training games."""

import random
from collections.abc import Sequence
from enum import IntEnum

import torch
from torch import Tensor

from playhall_bots.games.whot.dqn.cards import MAX_SEATS
from playhall_bots.games.whot.dqn.training.batched_rules import WhotSetup
from playhall_games.whot import WHOT_GAME
from playhall_games.whot.models import SPECIALS, WhotRules
from playhall_protocol.errors import PlayhallError, quoted
from playhall_protocol.offers import Preset


class SeatPolicy(IntEnum):
    LEARNER = 0
    STREAK = 1
    RANDOM = 2
    RIVAL = 3  # a frozen network: a past self, or an exploiter


SEAT_SHARES = {2: 0.36, 3: 0.14, 4: 0.24, 5: 0.13, 6: 0.13}
DEFAULT_RULES_SHARE = 0.4  # of a run that names no presets
HOUSE_RULES_SHARE = 0.25  # of a preset's tables
CHANGE_CHANCE = 0.2  # for each option, at a table with house rules
# In the order that they fill the batch, so that the rival network need only see its first rows.
OPPONENT_SHARES = {
    SeatPolicy.RIVAL: 0.3,
    SeatPolicy.LEARNER: 0.25,
    SeatPolicy.RANDOM: 0.05,
    SeatPolicy.STREAK: 0.4,
}


def find_presets(names: Sequence[str]) -> list[Preset]:
    offered = {preset.name.lower(): preset for preset in WHOT_GAME.offer.presets}
    for name in names:
        if name.lower() not in offered:
            known = ", ".join(preset.name for preset in offered.values())
            raise PlayhallError(f"Whot! has no preset {quoted(name)}; choose from {known}")
    return [offered[name.lower()] for name in names]


def first_rules(names: Sequence[str]) -> WhotRules:
    """Return the rules of the first preset named, or else the defaults."""
    return WhotRules.model_validate(find_presets(names)[0].rules if names else {})


def varied_tables(count: int, rng: random.Random, names: Sequence[str] = ()) -> list[WhotSetup]:
    """Draw setups from the named presets, or from all. Some have a few options changed."""
    presets = find_presets(names) or WHOT_GAME.offer.presets
    places = [
        (seats, preset.rules)
        for preset in presets
        for seats in range(preset.min_seats, preset.max_seats + 1)
    ]
    tables = []
    for seats, options in rng.choices(places, [SEAT_SHARES[seats] for seats, _ in places], k=count):
        if not names and rng.random() < DEFAULT_RULES_SHARE:
            options = {}
        changes = _house_rules(rng) if rng.random() < HOUSE_RULES_SHARE else {}
        tables.append(WhotSetup(seats, WhotRules.model_validate(options | changes)))
    return tables


def _house_rules(rng: random.Random) -> dict[str, object]:
    some_specials = tuple(number for number in SPECIALS if rng.random() < 0.7)
    changes = {
        "hand_size": rng.choice([3, 4, 5, 6, 7, 8]),
        "specials": rng.choice([(), some_specials, some_specials]),
        "defence": rng.choice(["stack", "stack", "pass", "cancel", "none"]),
        "whot_blocks": True,
        "market_continues": False,
        "star_skips_two": True,
        "finish_on_special": rng.choice(["refused", "draws"]),
        "reshuffles": rng.choice([0, 0, 1, 2, None, None]),
        "knockout": True,
        "double_decking": True,
    }
    return {option: value for option, value in changes.items() if rng.random() < CHANGE_CHANCE}


def mixed_opponents(count: int) -> Tensor:
    """Return the policy of every seat but the learner's: [game]."""
    opponents = [
        policy for policy, share in OPPONENT_SHARES.items() for _ in range(int(share * count))
    ]
    return torch.tensor(opponents + [SeatPolicy.STREAK] * (count - len(opponents)))


def baselines_instead(opponents: Tensor) -> Tensor:
    return opponents.masked_fill(opponents != SeatPolicy.RANDOM, SeatPolicy.STREAK)


def own_seats(seats: Tensor) -> Tensor:
    """Return the learner's seat in each game. It takes each equally often, as deals differ."""
    return torch.arange(len(seats), device=seats.device) % seats


def seating(opponents: Tensor, seats: Tensor) -> Tensor:
    """Return the policy that plays each seat: [game, seat]."""
    players = opponents.to(seats.device)[:, None].repeat(1, MAX_SEATS)
    return players.scatter(1, own_seats(seats)[:, None], int(SeatPolicy.LEARNER))
