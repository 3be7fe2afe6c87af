"""The games that are installed: every package's entries in the group `playhall.games`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import EntryPoint

from playhall_engine.game import Game
from playhall_engine.plugins import load_plugins, package_of
from playhall_protocol.errors import Refused, quoted
from playhall_protocol.to_client import AnyState, State

GROUP = "playhall.games"


class UnknownGame(Refused):
    """No installed package offers a game of this name."""


@dataclass
class Installed:
    """The games that loaded, and the reasons why the others did not."""

    games: dict[str, Game] = field(default_factory=dict)
    packages: dict[str, str] = field(default_factory=dict)  # by game: where it came from
    faults: list[str] = field(default_factory=list)  # why each of the others was left out


@cache
def installed() -> Installed:
    """Load every game once. A faulty one is left out, and does not stop the others."""
    found = Installed()

    def add(point: EntryPoint) -> None:
        game = _load(point)
        if game.name in found.games:
            raise ValueError(f"the name {game.name} is taken by {found.packages[game.name]}")
        found.games[game.name], found.packages[game.name] = game, package_of(point)

    found.faults = load_plugins(GROUP, "game", add)
    found.games = dict(sorted(found.games.items(), key=lambda item: (item[1].order, item[0])))
    return found


def _load(point: EntryPoint) -> Game:
    game = point.load()
    if not isinstance(game, Game):
        raise TypeError(f"{point.value} is not a playhall.Game")
    # Worked out now, so that a faulty definition shows at the start and not in someone's room.
    _ = game.offer, game.move_adapter
    return game


def installed_games() -> Mapping[str, Game]:
    """Return the games by name, in the order to list them."""
    return installed().games


def find_game(name: str) -> Game:
    """Return the installed game of this name, or raise `UnknownGame`."""
    games = installed().games
    if name not in games:
        message = f"unknown game {quoted(name)}: it is not installed, or failed to load"
        raise UnknownGame("bad_rules", f"{message}; choose from {', '.join(games)}")
    return games[name]


def state_model(name: str) -> type[AnyState]:
    """Return the model of a game's `state` messages, or an untyped one if it is not installed."""
    game = installed().games.get(name)
    return game.state if game else State
