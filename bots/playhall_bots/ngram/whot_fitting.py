"""Fitting the Whot! reader's prior. No games by people are to hand, so it watches the baselines."""

import random

import numpy as np

from playhall_bots.arena.game import play_game
from playhall_bots.baselines.streak import StreakBot
from playhall_bots.baselines.uniform import RandomBot
from playhall_bots.ngram.counts import Floats
from playhall_bots.ngram.whot_reader import SHIFTS, TableReader
from playhall_games.whot.engine import Whot
from playhall_protocol.games.whot import WhotRules

_FIRST_RATE = 0.04


def fit_whot(games: int, seed: int) -> Floats:
    """Learn as in play, but with one set of shifts for every seat of every game."""
    rng, rules = random.Random(seed), WhotRules()
    shifts = [0.0] * SHIFTS
    for number in range(games):
        seats, deal = rng.choice((2, 2, 3, 4)), rng.randbytes(32)
        bots = [rng.choice((StreakBot, RandomBot))() for _ in range(seats)]
        engine = Whot(seats, rules, deal)
        for seat, move in play_game("whot", rules, bots, deal, [rng] * seats).moves:
            engine.play(seat, move)
        reader = TableReader(seats, rules, shifts, _FIRST_RATE * (1 - number / games))
        for opponent in reader.opponents:
            opponent.shifts = shifts
        reader.catch_up(engine.events)
    return np.array(shifts)
