"""What a built-in bot can do beyond choosing a move. None of this is public."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import JsonValue

from playhall_bots.kit.bot import Bot
from playhall_protocol.base import Result, Rules
from playhall_protocol.errors import PlayhallError
from playhall_protocol.offers import BotOffer

Weights = TypeVar("Weights")


@dataclass(frozen=True)
class Listing:
    """A catalogue entry, which the server can read without importing the bot."""

    offer: BotOffer  # with no games, it is for all that the class plays
    source: str  # module:Class
    # For the games in `offer.analyses`: a module with `analyse(replay)` and its chart's `TITLE`,
    # and with `tell_forecasts(forecasts, events, names)` if bots make forecasts in them.
    analyst: str | None = None
    family: str = "quick"  # kinds of one family take turns to think, so a slow one names its own
    # module:function, which adds to the offer the tables that the bot plays, if not all.
    tables: str | None = None


@dataclass(frozen=True)
class SpectatorView:
    """The public part of a game: its rules, its events and its result."""

    game: str
    seats: int
    rules: Rules
    history: Sequence[Any]
    result: Result | None = None


class BuiltInBot(Bot):
    """A bot that may load weights or make forecasts."""

    # Whether people get its `talk` at a game's end even in a room without `bot_chat`.
    always_talks_at_end: ClassVar[bool] = False

    @classmethod
    def prepare(cls, offer: BotOffer) -> BotOffer:
        """Load what the bot needs, and return its offer with the tables that it can play."""
        return offer

    @classmethod
    def with_weights(cls, path: Path) -> type["BuiltInBot"]:
        """Return a subclass that plays from a user's own weights file."""
        raise PlayhallError("this bot takes no weights")

    @classmethod
    def forecasts(cls, view: SpectatorView) -> list[JsonValue] | None:
        """Return forecasts for `playhall review --bot`, each from earlier events, or None."""
        return None


class FittedBot(BuiltInBot, Generic[Weights]):
    """A bot that plays from one weights file. A subclass sets these two static methods."""

    weights: Callable[[], Weights]  # returns the shipped weights, loading them only once
    load: Callable[[Path], Weights]

    @classmethod
    def prepare(cls, offer: BotOffer) -> BotOffer:
        cls.weights()  # so that a damaged file is reported before any game
        return offer

    @classmethod
    def with_weights(cls, path: Path) -> type[BuiltInBot]:
        loaded = cls.load(path)
        return type(cls.__name__, (cls,), {"weights": staticmethod(lambda: loaded)})
