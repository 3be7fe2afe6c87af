"""The built-in bots, and finding a bot from what a user typed."""

import importlib
import importlib.util
import inspect
import sys
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from playhall_bots.bot import Bot, BotFault, describe
from playhall_protocol.errors import PlayhallError, quoted
from playhall_protocol.games import GAMES
from playhall_protocol.offers import BotOffer


@dataclass(frozen=True)
class BuiltIn:
    offer: BotOffer
    source: str  # module:Class, imported only when the bot is wanted
    process: str = "quick"  # a slow thinker names its own worker, so that it delays no other kind


BUILT_INS = {
    built_in.offer.kind: built_in
    for built_in in (
        BuiltIn(
            BotOffer(
                kind="random",
                games=tuple(GAMES),
                about="Plays any legal move.",
                level="easy",
            ),
            "playhall_bots.baselines.uniform:RandomBot",
        ),
        BuiltIn(
            BotOffer(
                kind="streak",
                games=("whot",),
                about="Plays its longest run of cards, and always defends.",
                level="medium",
                strength=10,
            ),
            "playhall_bots.baselines.streak:StreakBot",
        ),
        BuiltIn(
            BotOffer(
                kind="logic",
                games=("avalon",),
                about="Rules out what is impossible, and guesses the rest.",
                level="medium",
                strength=10,
            ),
            "playhall_bots.baselines.logic:LogicBot",
        ),
    )
}


@dataclass(frozen=True)
class Entrant:
    """A bot class, with how it presents itself."""

    bot_class: type[Bot]
    offer: BotOffer
    built_in: bool


def load_bot(spec: str) -> Entrant:
    """`spec` is a built-in kind, `file.py:Class`, or `file.py` if that holds just one bot."""
    if spec in BUILT_INS:
        module, _, name = BUILT_INS[spec].source.partition(":")
        return Entrant(getattr(importlib.import_module(module), name), BUILT_INS[spec].offer, True)
    path, name = (spec, "") if spec.endswith(".py") else spec.rpartition(":")[::2]
    if not path.endswith(".py"):
        kinds = ", ".join(BUILT_INS)
        raise PlayhallError(f"unknown bot {quoted(spec)}; give file.py:Class or one of {kinds}")
    bot_class = _pick_class(_import_file(Path(path)), path, name)
    games = (bot_class.games,) if isinstance(bot_class.games, str) else tuple(bot_class.games)
    for game in games:
        if game not in GAMES:
            known = ", ".join(GAMES)
            raise BotFault(f"{bot_class.__name__}.games names {quoted(game)}; choose from {known}")
    return Entrant(bot_class, BotOffer(kind=bot_class.__name__[:40], games=games), False)


def _import_file(path: Path) -> ModuleType:
    if not path.is_file():
        raise PlayhallError(f"there is no file {path}")
    path = path.resolve()
    # Named after its whole path, so that a bot in random.py does not replace the library's module.
    name = f"playhall_bot:{path.with_suffix('')}".replace(".", "_")
    if name in sys.modules:
        return sys.modules[name]
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    sys.path.append(str(path.parent))  # so that it can import its neighbours
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        del sys.modules[name]
        raise BotFault(f"{path.name} could not be loaded: {describe(error)}") from error
    return module


def _pick_class(module: ModuleType, path: str, name: str) -> type[Bot]:
    bots = {
        key: value
        for key, value in vars(module).items()
        if inspect.isclass(value) and issubclass(value, Bot) and value is not Bot
    }
    if not name and len(bots) == 1:
        (name,) = bots
    if name not in bots:
        wanted = f"no subclass of Bot named {name}" if name else "no single subclass of Bot"
        raise BotFault(f"{path} has {wanted}; it has {', '.join(bots) or 'none'}")
    if inspect.isabstract(bots[name]):
        raise BotFault(f"{name} must define choose(self, turn)")
    if inspect.iscoroutinefunction(bots[name].choose):
        raise BotFault(f"{name}.choose must be a plain def, not async: it gets a thread of its own")
    return bots[name]
