"""The `sleuth` bot. Each move follows from its turn alone, so it can take a seat in mid-game."""

from typing import ClassVar

from pydantic import JsonValue

from playhall_bots.common.arrays import Floats
from playhall_bots.common.built_in import FittedBot, SpectatorView
from playhall_bots.games.avalon.forecasts import forecast_entry, forecast_points
from playhall_bots.games.avalon.people.model import HumanModel, shipped_model
from playhall_bots.games.avalon.sleuth.belief import public_belief
from playhall_bots.games.avalon.sleuth.seat_beliefs import SeatBeliefs
from playhall_bots.games.avalon.sleuth.strategy import Strategy
from playhall_bots.games.avalon.talk.speaker import Speaker
from playhall_bots.social.phrases import Line
from playhall_bots.social.questions import Question
from playhall_games.avalon.models import AvalonMove, AvalonRules, AvalonTurn


class SleuthBot(FittedBot[HumanModel]):
    games = ("avalon",)
    weights = staticmethod(shipped_model)
    load = staticmethod(HumanModel.load)
    kl_weight: ClassVar[float] = 0.01  # win chance given up for each nat of divergence from people

    def __init__(self) -> None:
        self._speaker = Speaker()

    def choose(self, turn: AvalonTurn) -> AvalonMove:
        if len(turn.moves) == 1:
            return turn.moves[0]
        return Strategy(turn, self.weights(), self.kl_weight).move()

    def talk(self, turn: AvalonTurn) -> list[Line] | None:
        return self._speaker.speak(turn, self._servant_belief)

    def reply(self, turn: AvalonTurn, question: Question) -> list[Line]:
        return self._speaker.reply(turn, question, self._servant_belief)

    def _servant_belief(self, turn: AvalonTurn) -> Floats | None:
        return SeatBeliefs(turn, self.weights()).servant_belief

    @classmethod
    def forecasts(cls, view: SpectatorView) -> list[JsonValue]:
        assert isinstance(view.rules, AvalonRules)
        beliefs = (
            public_belief(view.seats, view.rules, history, cls.weights())
            for history in forecast_points(view.history)
        )
        return [forecast_entry(view.seats, belief.evil_chances()) for belief in beliefs]


class KnightBot(SleuthBot):
    """The medium level, which keeps closer to the human policy."""

    kl_weight = 0.06


class SquireBot(SleuthBot):
    """The easy level, which plays the human policy without its obvious blunders."""

    kl_weight = 10.0
