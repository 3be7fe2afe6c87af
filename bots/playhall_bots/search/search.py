"""The search for one move.

It first studies a few whole playouts. Then it tries all its moves in the same samples, with the
same luck, and drops the worst as it goes: sequential halving, with a tree below the moves.
"""

import itertools
import math
import random
from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from playhall_bots.search.budget import Budget
from playhall_bots.search.inference import Inference
from playhall_bots.search.playout import Playout, PlayoutOfOneDeal
from playhall_bots.search.sampler import Sampler
from playhall_bots.search.spread import Spread
from playhall_bots.search.tree import InformationSetTree
from playhall_bots.search.values import TABLE_STEPS, ValueModel
from playhall_engine.engine import AnyEngine
from playhall_engine.turn import AnyTurn

STUDY_SHARE = 0.25  # of the steps
WELL_STUDIED = 100  # playouts, after which a quarter of that share will do
FIRST_ROUND_SHARE = 1 / 3  # of the steps left. Any move that it does not reach is never tried
NEAR_END = 1.5  # moves for each seat, within which no estimate is needed
LEAST_TRIES = 30  # whole playouts that the budget must hold, or else they stop early
FEW_MOVES = 10
CAUTION_WITH_SCORES = 0.25  # with more, a sure small loss such as a fold beats most good bets
TRIAL_DEALS = 7
FAULT_STEPS = 50


class Horizon(Enum):
    """How far a playout goes beyond the tree, as the most moves for each seat."""

    NEAR = 1.5  # enough for a move's first effects. Each random move after that adds noise
    DEAL = 8  # to the next deal, if that is close, since the table does not show a hand's worth
    GAME = math.inf


@dataclass(slots=True)
class RootMove:
    """One of the seat's moves, and how it has done."""

    move: Any
    caution: float  # in standard errors
    tries: list[float] = field(default_factory=list)  # what it was worth, by round
    values: Spread = field(default_factory=Spread)

    def merit(self) -> float:
        """Return its mean less its caution, or a wild gamble would often look best."""
        return self.values.mean - self.caution * self.values.deviation / math.sqrt(len(self.tries))


class Search:
    """Call `ranked_moves` once. `faults` then holds whatever the game's code raised in samples."""

    def __init__(self, turn: AnyTurn, values: ValueModel, budget: Budget) -> None:
        self._turn, self._values, self._budget = turn, values, budget
        self._sampler = Sampler(turn, budget)
        self._tree = InformationSetTree(turn.seat, budget)
        self._inference = Inference(turn)
        self._horizon = Horizon.GAME
        self.faults: list[Exception] = []

    def ranked_moves(self) -> list[RootMove]:
        """Return the moves that were tried, with the best first. Faults or time may leave none."""
        budget = self._budget
        self._study()
        steps = budget.steps - budget.spent
        moves = self._shuffled_moves()
        caution = CAUTION_WITH_SCORES if self._values.has_scores else 1
        tried: list[RootMove] = []
        while not tried and budget.remains():
            until = budget.spent + steps * FIRST_ROUND_SHARE
            tried = self._play_round([RootMove(move, caution) for move in moves], until)
        entered = tried
        while len(tried) > 1 and budget.remains():
            tried = _survivors(tried, len(entered), (budget.steps - budget.spent) / steps)
            tried = self._play_round(tried) or tried
        weights = self._inference.weights()
        for candidate in entered:
            candidate.values = Spread.of(candidate.tries, weights)
        tried.sort(key=RootMove.merit, reverse=True)
        return tried[:1] + [one for one in entered if one is not tried[0]]

    def _study(self) -> None:
        """Learn from whole playouts, and decide how far the search's own should go."""
        values, budget, sampler = self._values, self._budget, self._sampler
        near_end = NEAR_END * self._turn.seats
        share = STUDY_SHARE if values.playouts < WELL_STUDIED else STUDY_SHARE / 4
        before, made = values.playouts, 0
        while budget.spent < share * budget.steps:
            if budget.time_used() > 2 * STUDY_SHARE:
                budget.shrink_to_fit()
                break
            try:
                made += values.study(lambda: sampler.copy(sampler.draw()), self._turn.rng, budget)
            except Exception as fault:
                self._note(fault)
            ended = values.playouts - before
            if ended >= 8 and made < ended * near_end:
                break
        values.fit()
        length = made / max(values.playouts - before, 1)
        too_long = length > budget.steps / LEAST_TRIES
        if too_long or (values.is_informed and length > near_end):
            if values.deals_are_short is None:
                values.deals_are_short = self._deal_ends_soon()
            self._horizon = Horizon.DEAL if values.deals_are_short else Horizon.NEAR

    def _deal_ends_soon(self) -> bool:
        """Return whether most playouts reach a new deal or the end in half of `Horizon.DEAL`."""
        turn, sampler, ended = self._turn, self._sampler, 0
        most = Horizon.DEAL.value * turn.seats / 2
        for _ in range(TRIAL_DEALS):
            try:
                engine = sampler.copy(sampler.draw())
                playout = PlayoutOfOneDeal(engine, turn.rng, self._budget, turn.seat)
                playout.play_on(most)
                ended += playout.has_ended()
            except Exception as fault:
                self._note(fault)
        return ended > TRIAL_DEALS / 2

    def _shuffled_moves(self) -> list[Any]:
        """Return the moves in a random order, with the types taking turns."""
        by_type = defaultdict[type, list[Any]](list)
        for move in self._turn.rng.sample(self._turn.moves, len(self._turn.moves)):
            by_type[type(move)].append(move)
        rows = itertools.zip_longest(*by_type.values())
        return [move for row in rows for move in row if move is not None]

    def _play_round(self, candidates: list[RootMove], until: float = math.inf) -> list[RootMove]:
        """Try the moves in one sample. Return those that it reached, best first, if any worked.

        A move whose try had a fault counts as the round's worst.
        """
        budget, seed = self._budget, self._turn.rng.getrandbits(32)
        try:
            sample = self._sampler.draw()
        except Exception as fault:
            self._note(fault)
            return []
        values: list[list[float] | None] = []
        for candidate in candidates:
            if not budget.remains() or (len(values) > 1 and budget.spent > until):
                break
            # Shared luck makes a few moves easier to compare. But many get only a try or two,
            # and would all be judged by the same accident.
            seed += len(candidates) > FEW_MOVES
            try:
                values.append(self._try(self._sampler.copy(sample), candidate.move, seed))
            except Exception as fault:
                self._note(fault)
                values.append(None)
        known = [value for value in values if value is not None]
        if not known or (candidates[0].tries and not budget.remains()):
            return []  # a round that was cut short would favour the moves that had it
        try:
            self._inference.note(sample, known)
        except Exception as fault:
            self._note(fault)
            return []
        budget.spent += TABLE_STEPS * len(self._inference.seats)
        seat = self._turn.seat
        worst = min(value[seat] for value in known)
        for candidate, value in zip(candidates, values, strict=False):
            candidate.tries.append(worst if value is None else value[seat])
            candidate.values.add(candidate.tries[-1])
        return sorted(candidates[: len(values)], key=RootMove.merit, reverse=True)

    def _try(self, engine: AnyEngine, move: Any, seed: int) -> list[float] | None:
        """Play on from a move, and return each seat's value, or None if the budget ran out."""
        budget, seat, rng = self._budget, self._turn.seat, random.Random(seed)
        playout = (
            PlayoutOfOneDeal(engine, rng, budget, seat)
            if self._horizon == Horizon.DEAL
            else Playout(engine, rng, budget)
        )
        path = self._tree.descend(playout, move)
        playout.play_on(self._horizon.value * engine.seats)
        if self._horizon != Horizon.GAME:
            budget.spent += TABLE_STEPS
            values = self._values.lead(engine)
        elif engine.result:
            values = self._values.exact(engine)
        else:
            return None
        self._tree.back_up(path, values)
        return values

    def _note(self, fault: Exception) -> None:
        self._budget.spent += FAULT_STEPS
        self.faults.append(fault)


def _survivors(ranked: list[RootMove], entered: int, share_left: float) -> list[RootMove]:
    """Return the best, whose number falls by a steady ratio to two as the budget is spent.

    The best of each type stays for the first half, or one bad sample could rule out a challenge.
    """
    kept = max(2, math.ceil(entered**share_left))
    leaders = {type(one.move): one for one in reversed(ranked)} if share_left > 1 / 2 else {}
    return ranked[:kept] + [one for one in ranked[kept:] if leaders.get(type(one.move)) is one]
