"""The three levels of `search`, which differ in how far from the best move they stray."""

import logging
from typing import Any, ClassVar

from playhall_bots.common.built_in import BuiltInBot
from playhall_bots.kit.bot import describe
from playhall_bots.search import with_its_games
from playhall_bots.search.budget import Budget
from playhall_bots.search.search import RootMove, Search
from playhall_bots.search.step_cost import calls_per_step
from playhall_bots.search.values import ValueModel
from playhall_engine.turn import AnyTurn
from playhall_protocol.offers import BotOffer

log = logging.getLogger(__name__)

LEAST_STEPS = 100
KNOWN_AFTER = 4  # tries of a move
GAMBLE = 1.25  # times the best move's standard deviation

# By game and type of error, since a long run meets one bug thousands of times.
_reported: set[tuple[str, type]] = set()


class SearchBot(BuiltInBot):
    """Information-set Monte Carlo tree search, which knows nothing of any game."""

    games = ()  # `prepare` lists them
    calls: ClassVar[int] = 270_000  # of functions, for each move: about 0.15 s
    slack: ClassVar[float] = 0  # how much worse a move it may make, in standard deviations

    def __init__(self) -> None:
        self._values: ValueModel | None = None
        self._steps = 0

    @classmethod
    def prepare(cls, offer: BotOffer) -> BotOffer:
        return with_its_games(offer)

    def choose(self, turn: AnyTurn) -> Any:
        if len(turn.moves) == 1:
            return turn.moves[0]
        budget = Budget(self._steps, turn.seconds_left)
        if self._values is None:
            self._values = ValueModel(turn.seats)
            self._steps = budget.steps = max(LEAST_STEPS, self.calls // calls_per_step(turn))
        search = Search(turn, self._values, budget)
        ranked = search.ranked_moves()
        if budget.ran_short:
            self.counters["moves_cut_short"] += 1
        if search.faults:
            fault = search.faults[0]
            if not ranked:
                raise fault
            self.counters["sample_faults"] += len(search.faults)
            if (turn.game, type(fault)) not in _reported:
                _reported.add((turn.game, type(fault)))
                log.warning("search plays on, but a sample raised %s", describe(fault))
        return (
            turn.rng.choice(self._near_best(ranked)).move if ranked else turn.rng.choice(turn.moves)
        )

    def _near_best(self, ranked: list[RootMove]) -> list[RootMove]:
        """Return the moves within its slack of the best, less any that is more of a gamble."""
        best = ranked[0].values
        return ranked[:1] + [
            one
            for one in ranked[1:]
            if self.slack
            and len(one.tries) >= KNOWN_AFTER
            and one.values.mean >= best.mean - self.slack * best.deviation
            and one.values.deviation <= GAMBLE * best.deviation
        ]


# They think enough to see a blunder. With only a few tries, their moves would be absurd.
class PonderBot(SearchBot):
    calls, slack = 170_000, 0.35


class GlanceBot(SearchBot):
    calls, slack = 130_000, 0.8
