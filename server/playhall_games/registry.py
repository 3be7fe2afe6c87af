"""Which engine plays which game."""

from collections.abc import Callable, Mapping
from typing import Any

from playhall_games.avalon import Avalon
from playhall_games.duel import Duel
from playhall_games.engine import Engine
from playhall_games.stream import ZERO_SEED
from playhall_games.whot.engine import Whot
from playhall_protocol.base import Rules

# Stored with every game. A fix that changes how any game plays out takes a new revision, and
# keeps the old behaviour for games of the old one.
REVISION = 1

# Each engine takes its own game's rules, which `parse_rules` gives for the same name.
_ENGINES: dict[str, Callable[[int, Any, bytes, Mapping[str, object] | None], Engine]] = {
    "whot": Whot,
    "avalon": Avalon,
    "rps": Duel,
    "oracle": Duel,
}


def new_game(
    game: str,
    seats: int,
    rules: Rules,
    seed: bytes = ZERO_SEED,
    deal: Mapping[str, object] | None = None,
) -> Engine:
    """Deal a game from a 32-byte seed, or from a fixed opening."""
    return _ENGINES[game](seats, rules, seed, deal)
