"""The search for one move."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from playhall_bots.search.budget import Budget
from playhall_bots.search.playout import play_on, random_move
from playhall_bots.search.tree import Tree
from playhall_bots.search.values import TABLE_STEPS, Values
from playhall_engine.copying import copy_engine
from playhall_engine.engine import AnyEngine
from playhall_engine.installed import find_game
from playhall_engine.turn import AnyTurn

STUDY_SHARE = 0.25
HORIZON = 2
SAMPLE_STEPS, COPY_STEPS = 6, 4


@dataclass(slots=True)
class Candidate:
    move: Any
    total: float = 0.0


class Search:
    def __init__(self, turn: AnyTurn, values: Values, steps: float) -> None:
        self._turn, self._values, self._steps = turn, values, steps
        self._game = find_game(turn.game)
        self._budget = Budget(steps, turn.seconds_left)
        self._tree = Tree(turn.seat, self._budget)
        self._horizon = math.inf

    def best_move(self) -> Any:
        turn, budget = self._turn, self._budget
        cost = self._study()
        room = max(2, int(self._steps * (1 - budget.used) / cost / 6))
        moves, field = list(turn.moves), []
        while moves and len(field) < room:
            move = random_move(moves, turn.rng)
            moves = [other for other in moves if other is not move]
            field.append(Candidate(move))
        entered, began = len(field), budget.used
        while budget.has():
            sample, seed = self._sample(), turn.rng.getrandbits(32)
            values = [self._try(sample, one.move, seed) for one in field if budget.has()]
            if not budget.has():
                break
            for one, value in zip(field, values, strict=True):
                one.total += value
            field.sort(key=lambda one: -one.total)
            left = (1 - budget.used) / (1 - began)
            del field[max(2, math.ceil(entered**left)) :]
        return field[0].move

    def _sample(self) -> AnyEngine:
        self._budget.spend(SAMPLE_STEPS)
        return self._game.sample(self._turn)

    def _study(self) -> float:
        values, budget = self._values, self._budget
        horizon = HORIZON * self._turn.seats
        before, made = values.playouts, 0
        share = STUDY_SHARE if before < 300 else STUDY_SHARE / 4
        while budget.has(share):
            made += values.study(self._sample, self._turn.rng, budget)
            ended = values.playouts - before
            if ended >= 8 and made < ended * 2 * horizon:
                break
        values.fit()
        length = made / max(values.playouts - before, 1)
        if length > 2 * horizon and (values.is_informed or length > self._steps / 30):
            self._horizon = horizon
        return COPY_STEPS + 2 * min(length, self._horizon)

    def _try(self, sample: AnyEngine, move: Any, seed: int) -> float:
        budget = self._budget
        budget.spend(COPY_STEPS + TABLE_STEPS)
        engine, rng = copy_engine(sample), random.Random(seed)
        path = self._tree.descend(engine, move, rng)
        play_on(engine, self._horizon, rng, budget)
        whole = self._horizon == math.inf and engine.result is not None
        values: Sequence[float] = (self._values.exact if whole else self._values.lead)(engine)
        self._tree.back_up(path, values)
        return values[self._turn.seat]
