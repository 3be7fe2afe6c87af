"""The three levels of `search`, which differ in how much they think."""

from typing import Any, ClassVar

from playhall_bots.common.built_in import BuiltInBot
from playhall_bots.search import with_its_games
from playhall_bots.search.search import Search
from playhall_bots.search.values import Values
from playhall_engine.turn import AnyTurn
from playhall_protocol.offers import BotOffer


class SearchBot(BuiltInBot):
    """Information-set Monte Carlo tree search, which knows nothing of any game."""

    games = ()  # `prepare` lists them
    steps: ClassVar[int] = 10_000  # of the engine, for each move

    def __init__(self) -> None:
        self._values: Values | None = None

    @classmethod
    def prepare(cls, offer: BotOffer) -> BotOffer:
        return with_its_games(offer)

    def choose(self, turn: AnyTurn) -> Any:
        if len(turn.moves) == 1:
            return turn.moves[0]
        self._values = self._values or Values(turn.seats)
        return Search(turn, self._values, self.steps).best_move()


class PonderBot(SearchBot):
    steps = 1_500


class GlanceBot(SearchBot):
    steps = 300
