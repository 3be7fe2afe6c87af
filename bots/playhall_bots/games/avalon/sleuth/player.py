"""The `sleuth` bot. Each move follows from its turn alone, so it can take a seat in mid-game."""

from typing import ClassVar

from pydantic import JsonValue

from playhall_bots.common.built_in import FittedBot, Scene
from playhall_bots.games.avalon.forecasts import forecast_entry, forecast_points
from playhall_bots.games.avalon.people.model import HumanModel, shipped_model
from playhall_bots.games.avalon.sleuth.belief import public_belief
from playhall_bots.games.avalon.sleuth.mind import Mind
from playhall_bots.games.avalon.sleuth.strategy import Strategy
from playhall_bots.games.avalon.talk.speaker import Speaker
from playhall_bots.social.phrases import Line
from playhall_games.avalon.models import AvalonMove, AvalonRules, AvalonTurn


class SleuthBot(FittedBot[HumanModel]):
    games = ("avalon",)
    weights = staticmethod(shipped_model)
    load = staticmethod(HumanModel.load)
    price: ClassVar[float] = 0.01  # in chance of winning, of each nat that it strays from people

    def __init__(self) -> None:
        self._speaker = Speaker()

    def choose(self, turn: AvalonTurn) -> AvalonMove:
        if len(turn.moves) == 1:
            return turn.moves[0]
        return Strategy(turn, self.weights(), self.price).move()

    def talk(self, turn: AvalonTurn) -> list[Line] | None:
        return self._speaker.speak(turn, lambda turn: Mind(turn, self.weights()).cover)

    @classmethod
    def forecasts(cls, scene: Scene) -> list[JsonValue]:
        assert isinstance(scene.rules, AvalonRules)
        beliefs = (
            public_belief(scene.seats, scene.rules, history, cls.weights())
            for history in forecast_points(scene.history)
        )
        return [forecast_entry(scene.seats, belief.evil_chances()) for belief in beliefs]


class KnightBot(SleuthBot):
    """The medium level: it keeps closer to what people do."""

    price = 0.06


class SquireBot(SleuthBot):
    """The easy level: it plays as people do, less their plain blunders."""

    price = 10.0
