"""The three levels of `search`, which differ in how much they think."""

import logging
from typing import Any, ClassVar

from playhall_bots.common.built_in import BuiltInBot
from playhall_bots.kit.bot import describe
from playhall_bots.search import with_its_games
from playhall_bots.search.budget import Budget
from playhall_bots.search.search import Search
from playhall_bots.search.step_cost import calls_per_step
from playhall_bots.search.values import Values
from playhall_engine.turn import AnyTurn
from playhall_protocol.offers import BotOffer

log = logging.getLogger(__name__)

LEAST_STEPS = 100

# By game and type of error, since a long run meets one bug thousands of times.
_reported: set[tuple[str, type]] = set()


class SearchBot(BuiltInBot):
    """Information-set Monte Carlo tree search, which knows nothing of any game."""

    games = ()  # `prepare` lists them
    calls: ClassVar[int] = 340_000  # of functions, for each move: about 0.13 s

    def __init__(self) -> None:
        self._values: Values | None = None
        self._steps = 0

    @classmethod
    def prepare(cls, offer: BotOffer) -> BotOffer:
        return with_its_games(offer)

    def choose(self, turn: AnyTurn) -> Any:
        if len(turn.moves) == 1:
            return turn.moves[0]
        budget = Budget(self._steps, turn.seconds_left)
        if self._values is None:
            self._values = Values(turn.seats)
            self._steps = budget.steps = max(LEAST_STEPS, self.calls // calls_per_step(turn))
        search = Search(turn, self._values, budget)
        move = search.best_move()
        if budget.ran_short:
            self.counters["moves_cut_short"] += 1
        if search.faults:
            fault = search.faults[0]
            if move is None:
                raise fault
            self.counters["sample_faults"] += len(search.faults)
            if (turn.game, type(fault)) not in _reported:
                _reported.add((turn.game, type(fault)))
                log.warning("search plays on, but a sample raised %s", describe(fault))
        return move


class PonderBot(SearchBot):
    calls = 40_000


class GlanceBot(SearchBot):
    calls = 10_000
