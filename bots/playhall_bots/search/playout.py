"""Playing a sample onward at random."""

import random
from collections.abc import Sequence
from typing import Any

from playhall_bots.search.budget import Budget
from playhall_engine.engine import AnyEngine

MOVES_PER_STEP = 16  # listing this many moves costs about as much as making one


def next_prompt(engine: AnyEngine, rng: random.Random, budget: Budget) -> tuple[int, Sequence[Any]]:
    """Return a seat that must move, and its moves. Of several, any may be the quickest."""
    seats = engine.to_move()
    if not seats:
        raise RuntimeError("the game has no result, and nobody to move")
    seat = seats[int(rng.random() * len(seats))]
    moves = engine.moves(seat)
    if not moves:
        raise RuntimeError(f"seat {seat} is to move, and has no moves")
    budget.spent += 1 + len(moves) / MOVES_PER_STEP
    return seat, moves


def random_move(moves: Sequence[Any], rng: random.Random) -> Any:
    """Draw a type of move and then a move, so that one challenge is not lost among fifty bids."""
    if len(moves) > 2:
        types = list(dict.fromkeys(map(type, moves)))
        if len(types) > 1:
            drawn = types[int(rng.random() * len(types))]
            moves = [move for move in moves if type(move) is drawn]
    return moves[int(rng.random() * len(moves))]


def play_on(engine: AnyEngine, steps: float, rng: random.Random, budget: Budget) -> int:
    """Make up to this many random moves, while the game and the budget last. Return how many."""
    made = 0
    while made < steps and engine.result is None and budget.remains():
        seat, moves = next_prompt(engine, rng, budget)
        engine.apply(seat, random_move(moves, rng))
        made += 1
    return made
