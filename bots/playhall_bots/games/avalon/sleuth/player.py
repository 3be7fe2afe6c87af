"""The `sleuth` bot. Each move follows from its turn alone, so it can take a seat in mid-game."""

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from pydantic import JsonValue

from playhall_bots.built_in import BuiltInBot, Scene
from playhall_bots.games.avalon.sleuth import telling
from playhall_bots.games.avalon.sleuth.belief import public_belief
from playhall_bots.games.avalon.sleuth.mind import Mind
from playhall_bots.games.avalon.sleuth.model import HumanModel, shipped_model
from playhall_bots.games.avalon.sleuth.strategy import Strategy
from playhall_games.avalon.models import AvalonEvent, AvalonMove, AvalonRules, AvalonTurn
from playhall_protocol.offers import BotOffer


class SleuthBot(BuiltInBot):
    games = ("avalon",)
    model: ClassVar[HumanModel | None] = None  # None is the shipped one

    def __init__(self) -> None:
        self._spoke_after = 0  # events; a seat that has fallen behind is shown one scene twice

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
        public = public_belief(turn.seats, turn.rules, turn.history, self.model)
        return Strategy(turn, Mind(turn, public)).move()

    @classmethod
    def forecasts(cls, scene: Scene) -> list[JsonValue]:
        points = telling.forecast_points(scene.history)
        return [telling.forecast_entry(cls._chances(scene, history)) for history in points]

    def remark(self, scene: Scene, seat: int, names: Sequence[str]) -> str | None:
        if len(scene.history) == self._spoke_after or not telling.has_the_floor(scene, seat):
            return None
        self._spoke_after = len(scene.history)
        return telling.suspicion_line(self._chances(scene, scene.history), seat, names)

    @classmethod
    def _chances(cls, scene: Scene, history: Sequence[AvalonEvent]) -> telling.EvilChances:
        assert isinstance(scene.rules, AvalonRules)
        return public_belief(scene.seats, scene.rules, history, cls.model).by_evil_team()
