"""Seeded random games, which show what a game's models leave open, such as its cards' names."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from playhall_engine.engine import AnyEngine
from playhall_engine.game import Game
from playhall_protocol.base import Rules

# Changing any of these changes the derived layouts, which trained policies depend on.
MOST_GAMES, FEWEST_GAMES = 400, 40
MOST_MOVES, MOST_MOVES_A_GAME = 20_000, 1_000


class Moment(NamedTuple):
    """A seat that is about to move. The engine plays on once the next moment is asked for."""

    game: int  # counting from 0
    moves_made: int
    engine: AnyEngine
    seat: int


def random_play(game: Game, seats: int, rules: Rules) -> Iterator[Moment]:
    """Yield each moment of some random games. They are the same games at every call."""
    rng, total = random.Random(0), 0
    for number in range(MOST_GAMES):
        if total >= MOST_MOVES and number >= FEWEST_GAMES:
            return
        engine = game.start(seats, rules, rng.randbytes(32))
        for moves_made in range(MOST_MOVES_A_GAME):
            if engine.result:
                break
            seat = rng.choice(list(engine.to_move()))
            yield Moment(number, moves_made, engine, seat)
            engine.apply(seat, rng.choice(list(engine.moves(seat))))
            total += 1
