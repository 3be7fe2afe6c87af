"""Playing a sample onward."""

import random
from collections.abc import Sequence
from typing import Any

from playhall_bots.search.budget import Budget
from playhall_engine.engine import AnyEngine
from playhall_engine.installed import find_game

MOVES_PER_STEP = 16  # listing this many moves costs about as much as making one


class Playout:
    """One line of play in a sample, paid for from a budget."""

    def __init__(self, engine: AnyEngine, rng: random.Random, budget: Budget) -> None:
        self.engine, self.rng, self._budget = engine, rng, budget

    def has_ended(self) -> bool:
        return self.engine.result is not None

    def can_go_on(self) -> bool:
        return not self.has_ended() and self._budget.remains()

    def next_prompt(self) -> tuple[int, Sequence[Any]]:
        """Return a seat that must move, and its moves. Of several, any may be the quickest."""
        seats = self.engine.to_move()
        if not seats:
            raise RuntimeError("the game has no result, and nobody to move")
        seat = seats[int(self.rng.random() * len(seats))]
        moves = self.engine.moves(seat)
        if not moves:
            raise RuntimeError(f"seat {seat} is to move, and has no moves")
        self._budget.spent += 1 + len(moves) / MOVES_PER_STEP
        return seat, moves

    def play(self, seat: int, move: Any) -> list[Any]:
        """Make a legal move, and return its events."""
        seen = len(self.engine.events)
        self.engine.apply(seat, move)
        return self.engine.events[seen:]

    def play_on(self, most: float) -> int:
        """Make up to this many random moves, and return how many."""
        made = 0
        while made < most and self.can_go_on():
            seat, moves = self.next_prompt()
            self.play(seat, random_move(moves, self.rng))
            made += 1
        return made


class PlayoutOfOneDeal(Playout):
    """Stops at a new deal, since all that follows one is luck as far as this move goes.

    A new deal is a move that reveals something and changes both this seat's secrets and another's.
    """

    def __init__(self, engine: AnyEngine, rng: random.Random, budget: Budget, seat: int) -> None:
        super().__init__(engine, rng, budget)
        self._reveals = tuple(find_game(engine.game).reveals)
        self._seat, self._other = seat, (seat + 1) % engine.seats
        self._dealt = False

    def has_ended(self) -> bool:
        return self._dealt or super().has_ended()

    def play(self, seat: int, move: Any) -> list[Any]:
        private = self.engine.private
        # If this seat is not the mover, the mover is sure to be another that is still playing.
        self._other = self._other if seat == self._seat else seat
        before = vars(private(self._seat)), vars(private(self._other))
        events = super().play(seat, move)
        if any(isinstance(event, self._reveals) for event in events):
            self._dealt = before[0] != vars(private(self._seat)) and before[1] != vars(
                private(self._other)
            )
        return events


def random_move(moves: Sequence[Any], rng: random.Random) -> Any:
    """Draw a type of move and then a move, so that one challenge is not lost among fifty bids."""
    if len(moves) > 2:
        types = list(dict.fromkeys(map(type, moves)))
        if len(types) > 1:
            drawn = types[int(rng.random() * len(types))]
            moves = [move for move in moves if type(move) is drawn]
    return moves[int(rng.random() * len(moves))]
