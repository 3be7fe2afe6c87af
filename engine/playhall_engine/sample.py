"""A game that a bot can play ahead in: what `turn.sample()` returns."""

import copy
from collections.abc import Mapping
from typing import Any

from playhall_engine.engine import AnyEngine, Engine
from playhall_engine.installed import find_game
from playhall_engine.stream import Stream
from playhall_engine.turn import AnyTurn, turn_at
from playhall_protocol.base import Result, Wire
from playhall_protocol.codec import plain_move
from playhall_protocol.errors import PlayhallError, Refused, quoted

_SCALARS = frozenset({type(None), bool, int, float, str, bytes})


class Sample:
    """One way that a game could stand, given what a seat knows. Playing in it affects no other."""

    def __init__(self, engine: AnyEngine, origin: AnyTurn) -> None:
        self._engine = engine
        self._origin = origin

    @property
    def to_move(self) -> list[int]:
        """The seats that must move now; none once the game is over."""
        return [] if self._engine.result else list(self._engine.to_move())

    @property
    def result(self) -> Result | None:
        """None until the game ends, and then its `winners` and `reason`."""
        return self._engine.result

    def turn(self, seat: int) -> AnyTurn:
        """What this seat knows in the sample, with its legal moves."""
        self._check_seat(seat)
        origin = self._origin
        talk = [line for line in origin.talk if seat == origin.seat or line.to is None]
        return turn_at(
            self._engine, seat, origin.rng, talk=talk, names=origin.names, result=self.result
        )

    def moves(self, seat: int) -> list[Any]:
        """The same as `turn(seat).moves`, and several times quicker."""
        self._check_seat(seat)
        return list(self._engine.moves(seat))

    def play(self, seat: int, move: Wire | Mapping[str, object]) -> None:
        """Make one of the seat's moves, as a model or a dict. Any other raises `Refused`."""
        self._check_seat(seat)
        game = find_game(self._engine.game)
        model = move if isinstance(move, Wire) else game.parse_move(plain_move(move))
        game.check_move_type(model)
        self._engine.play(seat, model)

    def copy(self) -> "Sample":
        """The same position, with the same hidden parts, to be played on separately."""
        engine = self._engine
        copies: dict[int, Any] = {id(engine.events): engine.events.copy()}
        return Sample(_copied(engine, copies), self._origin)

    def _check_seat(self, seat: int) -> None:
        if not 0 <= seat < self._engine.seats:
            raise Refused("illegal_move", f"there is no seat {quoted(seat)} in this game")


def sample_of(turn: AnyTurn) -> Sample:
    game = find_game(turn.game)
    if game.engine.fill_in is Engine.fill_in:
        raise PlayhallError(
            f"{game.title} cannot be sampled: its engine, {game.engine.__name__}, "
            "does not define fill_in"
        )
    if turn.result:
        raise PlayhallError("the game is over, so there is nothing to sample")
    return Sample(game.sample(turn), turn)


def _copied(value: Any, copies: dict[int, Any]) -> Any:
    """`copy.deepcopy`, except that models are shared: they are immutable, and slow to copy.

    `copies` is its memo, by the original's id.
    """
    if id(value) in copies:
        return copies[id(value)]
    kind = type(value)
    made: Any
    if kind is list or kind is tuple:
        made = kind([item if type(item) in _SCALARS else _copied(item, copies) for item in value])
    elif kind is dict:
        made = {key: _copied(item, copies) for key, item in value.items()}
    elif kind in _SCALARS or Wire in kind.__mro__:
        return value
    elif kind is Stream or Engine in kind.__mro__:
        made = copies[id(value)] = object.__new__(kind)
        vars(made).update(_copied(vars(value), copies))
    else:
        return copy.deepcopy(value, copies)
    copies[id(value)] = made
    return made
