"""The search for one move.

It first studies a few whole playouts. Then it tries all its moves in the same samples, with the
same luck, and drops the worst as it goes: sequential halving, with a tree below the moves.
"""

import math
import random
from dataclasses import dataclass
from typing import Any

from playhall_bots.search.budget import Budget
from playhall_bots.search.playout import Playout, PlayoutOfOneDeal, random_move
from playhall_bots.search.sampler import COPY_STEPS, Sampler
from playhall_bots.search.spread import Spread
from playhall_bots.search.tree import Tree
from playhall_bots.search.values import TABLE_STEPS, Values
from playhall_engine.engine import AnyEngine
from playhall_engine.turn import AnyTurn

STUDY_SHARE = 0.25  # of the steps
WELL_STUDIED = 300  # playouts, after which a quarter of that share will do
HORIZON = 4  # moves for each seat, from the tree's end to an estimate
LEAST_TRIES = 30  # that the budget must hold, or else playouts are cut short
TRIES_A_MOVE = 6  # on average. If the budget has fewer, only some moves are tried
FAULT_STEPS = 50
SHORT = 1.5  # moves for each seat, within which a game is simply played out


@dataclass(slots=True)
class Candidate:
    move: Any
    values: Spread


class Search:
    """Call `best_move` once. `faults` then holds whatever the game's code raised in samples."""

    def __init__(self, turn: AnyTurn, values: Values, budget: Budget) -> None:
        self._turn, self._values, self._budget = turn, values, budget
        self._sampler = Sampler(turn, budget)
        self._tree = Tree(turn.seat, budget)
        self._horizon = HORIZON * turn.seats
        self._stops_early = False
        self.faults: list[Exception] = []

    def best_move(self) -> Any:
        """Return the move that did best, or None if every try ended in a fault."""
        budget = self._budget
        length = self._study()
        self._stops_early = (
            self._values.is_informed and length > SHORT * self._turn.seats
        ) or length > budget.steps / LEAST_TRIES
        steps = budget.steps - budget.spent
        cost = COPY_STEPS + 2 * (self._horizon if self._stops_early else length)
        field = self._candidates(max(2, int(steps / cost / TRIES_A_MOVE)))
        entered, rounds = len(field), 0
        while budget.remains():
            values = self._try_each(field)
            known = [value for value in values if value is not None]
            if not known or (rounds and not budget.remains()):
                continue
            rounds, worst = rounds + 1, min(known)
            for candidate, value in zip(field, values, strict=True):
                candidate.values.add(worst if value is None else value)
            # Less its standard error, or else a wild gamble would often look best by luck.
            field.sort(key=lambda one: one.values.deviation / math.sqrt(rounds) - one.values.mean)
            del field[max(2, math.ceil(entered ** ((budget.steps - budget.spent) / steps))) :]
        return None if self.faults and not rounds else field[0].move

    def _study(self) -> float:
        """Learn from whole playouts, and return how many moves they took on average."""
        values, budget, sampler = self._values, self._budget, self._sampler
        before, made = values.playouts, 0
        share = STUDY_SHARE if before < WELL_STUDIED else STUDY_SHARE / 4
        while budget.spent < share * budget.steps:
            if budget.time_used() > 2 * STUDY_SHARE:
                budget.shrink_to_fit()
                break
            try:
                made += values.study(lambda: sampler.copy(sampler.draw()), self._turn.rng, budget)
            except Exception as fault:
                self._note(fault)
            ended = values.playouts - before
            if ended >= 8 and made < ended * SHORT * self._turn.seats:
                break  # the end is so near that no estimate is needed
        values.fit()
        return made / max(values.playouts - before, 1)

    def _candidates(self, most: int) -> list[Candidate]:
        """Return up to this many of the moves, in a random order, with some of every type."""
        moves, field = list(self._turn.moves), list[Candidate]()
        while moves and len(field) < most:
            field.append(Candidate(random_move(moves, self._turn.rng), Spread()))
            moves = [move for move in moves if move is not field[-1].move]
        return field

    def _try_each(self, field: list[Candidate]) -> list[float | None]:
        """Return each move's value in one sample, or None if it had a fault or no time."""
        values: list[float | None] = [None] * len(field)
        try:
            sample, seed = self._sampler.draw(), self._turn.rng.getrandbits(32)
        except Exception as fault:
            self._note(fault)
            return values
        for index, candidate in enumerate(field):
            if not self._budget.remains():
                break
            try:
                engine = self._sampler.copy(sample)
                values[index] = self._try(engine, candidate.move, random.Random(seed))
            except Exception as fault:
                self._note(fault)
        return values

    def _try(self, engine: AnyEngine, move: Any, rng: random.Random) -> float | None:
        budget, seat = self._budget, self._turn.seat
        if self._stops_early:
            playout = PlayoutOfOneDeal(engine, rng, budget, seat)
            path = self._tree.descend(playout, move)
            playout.play_on(self._horizon)
            budget.spent += TABLE_STEPS
            values = self._values.lead(engine)
        else:
            whole = Playout(engine, rng, budget)
            path = self._tree.descend(whole, move)
            whole.play_on(math.inf)
            if engine.result is None:
                return None
            values = self._values.exact(engine)
        self._tree.back_up(path, values)
        return values[seat]

    def _note(self, fault: Exception) -> None:
        self._budget.spent += FAULT_STEPS
        self.faults.append(fault)
