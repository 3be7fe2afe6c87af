"""Finding and running the built-in analysis of a finished game."""

import importlib
from types import ModuleType

from playhall_bots.catalogue import BUILT_INS
from playhall_engine.records.replay import Replay
from playhall_protocol.finished_games import Analysis
from playhall_protocol.records import Record


def analyst_of(game: str) -> ModuleType | None:
    """Return the module that analyses a game, if any. It is imported only when asked for."""
    for listing in BUILT_INS.values():
        if listing.analyst and game in listing.offer.analyses:
            return importlib.import_module(listing.analyst)
    return None


def analyse(record: Record) -> Analysis | None:
    """Return a chart of the game with any advice, or None if no bot analyses such games."""
    analyst = analyst_of(record.game)
    return analyst.analyse(Replay(record)) if analyst else None
