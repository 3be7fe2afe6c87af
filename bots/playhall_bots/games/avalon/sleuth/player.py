"""The `sleuth` bot. Each move follows from its turn alone, so it can take a seat in mid-game."""

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from pydantic import JsonValue

from playhall_bots.common.built_in import BuiltInBot, Scene
from playhall_bots.games.avalon.people.model import HumanModel, shipped_model
from playhall_bots.games.avalon.sleuth import telling
from playhall_bots.games.avalon.sleuth.belief import public_belief
from playhall_bots.games.avalon.sleuth.mind import Mind
from playhall_bots.games.avalon.sleuth.strategy import Strategy
from playhall_bots.games.avalon.talk.speaker import Speaker
from playhall_bots.social.phrases import Line
from playhall_games.avalon.models import AvalonEvent, AvalonMove, AvalonRules, AvalonTurn
from playhall_protocol.offers import BotOffer


class SleuthBot(BuiltInBot):
    games = ("avalon",)
    model: ClassVar[HumanModel | None] = None  # None is the shipped one
    price: ClassVar[float] = 0.01  # in chance of winning, of each nat that it strays from people

    def __init__(self) -> None:
        self._speaker = Speaker()

    @classmethod
    def prepare(cls, offer: BotOffer) -> BotOffer:
        if cls.model is None:
            shipped_model()  # so that a damaged file is reported before any game
        return offer

    @classmethod
    def with_weights(cls, path: Path) -> type["SleuthBot"]:
        return type(cls.__name__, (cls,), {"model": HumanModel.load(path)})

    def choose(self, turn: AvalonTurn) -> AvalonMove:
        if len(turn.moves) == 1:
            return turn.moves[0]
        return Strategy(turn, self.model or shipped_model(), self.price).move()

    def talk(self, turn: AvalonTurn) -> list[Line] | None:
        return self._speaker.speak(
            turn, lambda turn: Mind(turn, self.model or shipped_model()).cover
        )

    @classmethod
    def forecasts(cls, scene: Scene) -> list[JsonValue]:
        points = telling.forecast_points(scene.history)
        return [telling.forecast_entry(cls._chances(scene, history)) for history in points]

    @classmethod
    def _chances(cls, scene: Scene, history: Sequence[AvalonEvent]) -> telling.EvilChances:
        assert isinstance(scene.rules, AvalonRules)
        return public_belief(scene.seats, scene.rules, history, cls.model).by_evil_team()


class KnightBot(SleuthBot):
    """The medium level: it keeps closer to what people do."""

    price = 0.06


class SquireBot(SleuthBot):
    """The easy level: it plays as people do, less their plain blunders."""

    price = 10.0
