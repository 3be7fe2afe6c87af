"""Conversions between a duel's events and moves and the models' numbered choices."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from pydantic import JsonValue

from playhall_bots.common.arrays import Floats
from playhall_games.duel.models import CHOICES, Round, Throw, round_winner


def rounds_of(game: str, history: Iterable[Round], seat: int) -> list[tuple[int, int]]:
    """Return each round as the choice of `seat` and then the other seat's."""
    index = CHOICES[game].index
    return [(index(event.choices[seat]), index(event.choices[1 - seat])) for event in history]


@cache
def payoffs(game: str, seat: int) -> Floats:
    """Return 1, 0 or -1 as `seat` wins, draws or loses: [its choice, the other's]."""
    worth = {seat: 1.0, None: 0.0, 1 - seat: -1.0}
    choices = CHOICES[game]
    by_seat = np.array([[worth[round_winner(one, two)] for two in choices] for one in choices])
    return by_seat if seat == 0 else by_seat.T


def best_reply(game: str, seat: int, expected: int) -> int:
    return int(payoffs(game, seat)[:, expected].argmax())


def throw(game: str, choice: int) -> Throw:
    return Throw(choice=CHOICES[game][choice])


def as_forecast(game: str, chances: Floats) -> JsonValue:
    return dict(zip(CHOICES[game], chances.tolist(), strict=True))
