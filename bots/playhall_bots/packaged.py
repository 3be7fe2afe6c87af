"""The bots that packages offer in the entry point group `playhall.bots`."""

import inspect
import re
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.metadata import EntryPoint

from playhall_bots.class_offer import offer_of
from playhall_bots.kit.bot import Bot
from playhall_bots.kit.faults import BotFault
from playhall_engine.plugins import OUR_PACKAGE, load_plugins, loading, package_of
from playhall_protocol.offers import BotOffer

GROUP = "playhall.bots"
# The strongest suitable bot stands in for players. These are just above `random`, and above all.
USUAL_STRENGTH, DEFAULT_OPPONENT_STRENGTH = 1, 100


@dataclass(frozen=True)
class PackagedBots:
    points: dict[str, EntryPoint]  # by kind
    faults: list[str]  # why each of the others was left out


def find_packaged(built_in_names: Iterable[str]) -> PackagedBots:
    """Return the entry points whose names can be kinds. It imports none of them."""
    owners = dict.fromkeys(built_in_names, OUR_PACKAGE)
    points = {}

    def add(point: EntryPoint) -> None:
        if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,39}", point.name):
            raise ValueError("its name should be a letter, then up to 39 letters, digits, _ or -")
        if owner := owners.get(point.name.lower()):
            raise ValueError(f"the name {point.name} is taken by {owner}")
        points[point.name], owners[point.name.lower()] = point, package_of(point)

    return PackagedBots(points, load_plugins(GROUP, "bot", add))


def load_packaged(point: EntryPoint) -> tuple[type[Bot], BotOffer]:
    """Import a bot, and return it with its offer. A faulty one raises `LeftOut`."""
    with loading(point, "bot"):
        bot_class = point.load()
        if not (inspect.isclass(bot_class) and issubclass(bot_class, Bot)):
            raise TypeError(f"{point.value} is not a subclass of playhall.Bot")
        if inspect.isabstract(bot_class):
            raise BotFault(f"{bot_class.__name__} must define choose(self, turn)")
        is_default = getattr(bot_class, "default_opponent", False)
        if is_default and inspect.getattr_static(bot_class, "games") is vars(Bot)["games"]:
            raise BotFault(f"{bot_class.__name__} is a default_opponent, so it must name its games")
        return bot_class, offer_of(
            bot_class,
            kind=point.name,
            about=getattr(bot_class, "about", None) or None,
            level=getattr(bot_class, "level", None),
            preferred=is_default,
            strength=DEFAULT_OPPONENT_STRENGTH if is_default else USUAL_STRENGTH,
        )
