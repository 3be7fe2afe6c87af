"""Playing and describing duels, for the n-gram tests."""

import random

from playhall_bots.arena.game import play_game
from playhall_bots.common.built_in import SpectatorView
from playhall_bots.kit.bot import Bot
from playhall_engine.installed import find_game
from playhall_games.duel.models import CHOICES, Round, Throw, round_winner
from playhall_protocol.base import Result

EVERY_SEAT = [(game, seat) for game in CHOICES for seat in (0, 1)]


class Script(Bot):
    def __init__(self, choices):
        self.choices = choices

    def choose(self, turn):
        return Throw(choice=self.choices[turn.table.round % len(self.choices)])


def duel(game, seat, bot, other, rounds, seed=0):
    """The choices of each round by seat, with `bot` in `seat`."""
    bots = [bot, other] if seat == 0 else [other, bot]
    rules = find_game(game).parse_rules(2, {"rounds": rounds})
    rngs = [random.Random(f"{seed}/{place}") for place in (0, 1)]
    events = play_game(game, rules, bots, bytes(32), rngs).referee.engine.events
    return [tuple(event.choices) for event in events]


def won(rounds, seat):
    return sum(round_winner(*choices) == seat for choices in rounds)


def scene_of(game, rounds, over=True):
    history = [Round(choices=list(choices)) for choices in rounds]
    result = Result(winners=(0,), reason="score") if over else None
    return SpectatorView(game, 2, find_game(game).parse_rules(2), history, result)


def noise(game, rounds, seed=0):
    rng = random.Random(seed)
    return [tuple(rng.choices(CHOICES[game], k=2)) for _ in range(rounds)]


def predicted(forecasts, rounds):
    pairs = zip(forecasts, rounds, strict=True)
    return sum(max(chances, key=chances.get) == first for chances, (first, _) in pairs)
