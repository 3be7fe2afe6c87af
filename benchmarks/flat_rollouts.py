"""The baseline for `search`, which is never tuned. It plays any game that defines `fill_in`.

playhall arena liars_dice search benchmarks/flat_rollouts.py
"""

from playhall import Bot
from playhall_engine.installed import find_game
from playhall_engine.turn import AnyTurn
from playhall_protocol.base import Wire

PLAYOUTS = 12


class FlatRollouts(Bot):
    """Plays each legal move out at random in twelve samples, and makes the best on average."""

    def choose(self, turn: AnyTurn) -> Wire:
        moves = turn.rng.sample(turn.moves, len(turn.moves))  # so that ties fall at random
        if len(moves) == 1:
            return moves[0]
        return max(moves, key=lambda move: sum(playout(turn, move) for _ in range(PLAYOUTS)))


def playout(turn: AnyTurn, move: Wire) -> float:
    """Return the seat's score at the end, or in a game without scores whether it won."""
    engine = find_game(turn.game).sample(turn)
    engine.apply(turn.seat, move)
    while engine.result is None:
        seat = turn.rng.choice(engine.to_move())
        engine.apply(seat, turn.rng.choice(engine.moves(seat)))
    result = engine.result
    return result.scores[turn.seat] if result.scores else turn.seat in result.winners
