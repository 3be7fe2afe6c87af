"""Which bot analyses which game."""

import importlib

from playhall_games.replay import Replay
from playhall_protocol.afterwards import Analysis
from playhall_protocol.records import Record

# By game: the kind whose opinion it is, and the module that asks it. A worker imports only its own.
ANALYSTS = {
    "whot": ("dqn", "whot"),
    "avalon": ("sleuth", "avalon"),
    "rps": ("ngram", "duel"),
    "oracle": ("ngram", "duel"),
}


def analysed_by(kind: str) -> tuple[str, ...]:
    return tuple(game for game, (analyst, _) in ANALYSTS.items() if analyst == kind)


def analyse(record: Record) -> Analysis:
    module = importlib.import_module(f"{__package__}.{ANALYSTS[record.game][1]}")
    analysis: Analysis = module.analyse(Replay(record))
    return analysis
