"""The PettingZoo environment of any installed game."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from playhall_bots.common.env import GameEnv
from playhall_bots.envs.actions import derive_moves
from playhall_bots.envs.observations import LIMIT, DerivedObservation
from playhall_bots.games.avalon.env import AvalonEnv
from playhall_bots.games.whot.env import WhotEnv
from playhall_engine.game import Game
from playhall_engine.installed import find_game
from playhall_engine.turn import AnyTurn
from playhall_protocol.base import Wire

_BY_HAND = {"whot": WhotEnv, "avalon": AvalonEnv}


def make(
    game: str,
    seats: int | None = None,
    rules: Mapping[str, object] | None = None,
    render_mode: str | None = None,
) -> GameEnv:
    """Return an installed game as a PettingZoo AEC environment, by default at its usual size."""
    seats = find_game(game).offer.usual_seats if seats is None else seats
    if game in _BY_HAND:
        return _BY_HAND[game](seats, rules, render_mode)
    return AnyGameEnv(game, seats, rules, render_mode)


class AnyGameEnv(GameEnv):
    """Takes its actions and observations from the game's hooks, and derives those that it lacks."""

    def __init__(
        self, game: str, seats: int, rules: Mapping[str, object] | None, render_mode: str | None
    ) -> None:
        definition = find_game(game)
        self.game = game
        self.highest = float(np.finfo(np.float32).max) if definition.observation else LIMIT
        self.lowest = -self.highest
        self._rules_json = definition.parse_rules(seats, rules).model_dump_json()
        super().__init__(seats, rules, render_mode)

    def _all_moves(self) -> Sequence[Wire]:
        game = find_game(self.game)
        if game.all_moves:
            return tuple(map(game.parse_move, game.all_moves(self.seats, self.rules)))
        return _derived_moves(game, self.seats, self._rules_json)

    def _encode(self, turn: AnyTurn) -> Iterable[ArrayLike]:
        game = find_game(self.game)
        if game.observation:
            return game.observation(turn)
        return [_derived_observation(game, self.seats, self._rules_json)(turn)]


# Deriving takes seconds, and a trainer makes many copies of an environment. The rules come as JSON
# since a model that holds a list cannot be a key.


@cache
def _derived_moves(game: Game, seats: int, rules: str) -> Sequence[Wire]:
    return tuple(derive_moves(game, seats, game.rules.model_validate_json(rules)))


@cache
def _derived_observation(game: Game, seats: int, rules: str) -> DerivedObservation:
    return DerivedObservation(game, seats, game.rules.model_validate_json(rules))
