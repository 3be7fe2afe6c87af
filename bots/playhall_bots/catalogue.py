"""The built-in and packaged bots, and finding a bot from what a user typed."""

import hashlib
import importlib
import importlib.util
import inspect
import pkgutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType

from playhall_bots import games as game_folders
from playhall_bots import search
from playhall_bots.class_offer import offer_of, playing
from playhall_bots.common.built_in import BuiltInBot, Listing
from playhall_bots.kit import sibling_imports
from playhall_bots.kit.bot import Bot, describe
from playhall_bots.kit.faults import BotFault
from playhall_bots.llm.bot import LanguageModelBot
from playhall_bots.llm.naming import MODEL_PREFIX, model_bot
from playhall_bots.packaged import PackagedBots, find_packaged, load_packaged
from playhall_engine.installed import installed_games
from playhall_protocol.errors import PlayhallError, quoted
from playhall_protocol.offers import BotOffer

COMMAND_PREFIX = "cmd:"  # of an entrant that is a program, in an isolated arena

_FOLDERS = [
    importlib.import_module(f"{game_folders.__name__}.{folder.name}")
    for folder in pkgutil.iter_modules(game_folders.__path__)
]
_RANDOM = Listing(
    BotOffer(kind="random", games=(), about="Plays any legal move."),
    "playhall_bots.random_bot:RandomBot",
)
_LISTINGS = [_RANDOM, *(listing for folder in (*_FOLDERS, search) for listing in folder.LISTINGS)]

# By kind, weakest first.
BUILT_INS = {
    listing.offer.kind: listing
    for listing in sorted(_LISTINGS, key=lambda listing: listing.offer.strength)
}
# By game: the type of move that `random` makes only when it has no other.
LAST_RESORTS: dict[str, str] = {
    game: move for folder in _FOLDERS for game, move in getattr(folder, "LAST_RESORTS", {}).items()
}


@dataclass(frozen=True)
class Entrant:
    """A bot class, with the offer that describes it to servers."""

    bot_class: type[Bot]
    offer: BotOffer
    built_in: bool
    packaged: bool = False

    @property
    def paced(self) -> bool:
        """Whether it pauses before a move, so that people can follow."""
        return self.built_in or self.packaged


@cache
def packaged_bots() -> PackagedBots:
    return find_packaged([*BUILT_INS, COMMAND_PREFIX[:-1], MODEL_PREFIX[:-1]])


def kinds() -> list[str]:
    """Return the names of the built-in and packaged bots, without importing any."""
    return [*BUILT_INS, *packaged_bots().points]


def locate_bot(spec: str) -> tuple[Path, str]:
    """Return the file and any class name in an author's `spec`, without importing it."""
    if spec.startswith(COMMAND_PREFIX):
        raise PlayhallError(f"a {COMMAND_PREFIX} entrant plays only in `playhall arena --isolate`")
    path, name = (spec, "") if spec.endswith(".py") else spec.rpartition(":")[::2]
    if not path.endswith(".py"):
        known = ", ".join(kinds())
        unknown = f"unknown bot {quoted(spec)}; give file.py:Class, llm:MODEL or one of {known}"
        raise PlayhallError("\n".join([unknown, *packaged_bots().faults]))
    if not Path(path).is_file():
        raise PlayhallError(f"there is no file {path}")
    return Path(path), name


def load_bot(spec: str) -> Entrant:
    """Load a `kind`, `kind:weights`, `llm:MODEL`, `file.py:Class`, or a one-bot `file.py`."""
    kind, _, weights = spec.partition(":")
    if f"{kind}:" == MODEL_PREFIX:
        return Entrant(*model_bot(spec), built_in=False)
    if kind in BUILT_INS:
        return _built_in(BUILT_INS[kind], weights)
    if point := packaged_bots().points.get(kind):
        if weights:
            raise PlayhallError(f"{kind} takes no weights")
        return Entrant(*load_packaged(point), built_in=False, packaged=True)
    path, name = locate_bot(spec)
    file = path.resolve()
    sibling_imports.open_folder(file.parent)
    bot_class = _pick_class(_import_file(file), str(path), name)
    sibling_imports.note_bot(bot_class, file.parent)
    imported = (
        vars(module).get("__file__") for module in sibling_imports.modules_from(file.parent)
    )
    sources = [file, *map(Path, sorted(filter(None, imported)))]
    return entrant_of(bot_class, _fingerprint(sources))


def entrant_of(bot_class: type[Bot], fingerprint: str | None = None) -> Entrant:
    """Return the entrant of an author's class, which goes by the class's name."""
    offer = offer_of(bot_class, kind=bot_class.__name__[:40], fingerprint=fingerprint)
    return Entrant(bot_class, offer, built_in=False)


def _fingerprint(files: Sequence[Path]) -> str:
    """Return a hash of a bot's files, which is the same wherever they are."""
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:32]


def listed_offer(listing: Listing) -> BotOffer:
    """Return a built-in bot's offer, without importing the bot."""
    offer = playing(listing.offer, listing.offer.games or tuple(installed_games()))
    return pkgutil.resolve_name(listing.tables)(offer) if listing.tables else offer


def _built_in(listing: Listing, weights: str) -> Entrant:
    bot_class, offer = pkgutil.resolve_name(listing.source), listing.offer
    if issubclass(bot_class, BuiltInBot):
        if weights:
            path = Path(weights).expanduser()
            bot_class = bot_class.with_weights(path)
            files = sorted(path.glob("*.safetensors")) if path.is_dir() else [path]
            offer = offer.model_copy(update={"fingerprint": _fingerprint(files)})
        offer = bot_class.prepare(offer)
    elif weights:
        raise PlayhallError(f"{offer.kind} takes no weights")
    return Entrant(bot_class, playing(offer, offer.games or bot_class.games), built_in=True)


def _import_file(path: Path) -> ModuleType:
    # Named after its whole path, so that a bot in random.py does not replace the library's module.
    name = f"playhall_bot:{path.with_suffix('')}".replace(".", "_")
    if name in sys.modules:
        return sys.modules[name]
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        del sys.modules[name]
        raise BotFault(f"{path.name} could not be loaded: {describe(error)}") from error
    return module


def _pick_class(module: ModuleType, path: str, name: str) -> type[Bot]:
    bases = (Bot, LanguageModelBot)  # which a file imports only to subclass
    bots = {
        key: value
        for key, value in vars(module).items()
        if inspect.isclass(value) and issubclass(value, Bot) and value not in bases
    }
    if not name and len(bots) == 1:
        (name,) = bots
    if name not in bots:
        wanted = f"no subclass of Bot named {name}" if name else "no single subclass of Bot"
        raise BotFault(f"{path} has {wanted}; it has {', '.join(bots) or 'none'}")
    if inspect.isabstract(bots[name]):
        raise BotFault(f"{name} must define choose(self, turn)")
    return bots[name]
