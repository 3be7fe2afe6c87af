"""What one seat knows of a game (`Turn`), and the games that agree with that (`Sample`)."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Generic, Protocol, TypeVar

from playhall_engine.copying import copy_engine
from playhall_engine.description import Description
from playhall_engine.engine import AnyEngine
from playhall_engine.installed import find_game
from playhall_protocol.base import Result, Wire
from playhall_protocol.codec import plain_move
from playhall_protocol.errors import PlayhallError, Refused, quoted
from playhall_protocol.talk import EVERYONE, Chat

RulesT = TypeVar("RulesT")
TableT = TypeVar("TableT")
PrivateT = TypeVar("PrivateT")
EventT = TypeVar("EventT")
MoveT = TypeVar("MoveT")


@dataclass(frozen=True, slots=True, kw_only=True)
class Turn(Generic[RulesT, TableT, PrivateT, EventT, MoveT]):
    """Everything that one seat knows when it must move, or may speak."""

    game: str
    seats: int
    seat: int
    rules: RulesT
    table: TableT
    private: PrivateT
    history: Sequence[EventT]  # every public event of this game so far
    moves: Sequence[MoveT]  # exactly the legal moves
    rng: random.Random  # seeded in the arena, so that a run can be repeated
    seconds_left: float | None = None
    talk: Sequence[Chat] = ()  # the lines that this seat has heard in this game
    names: Sequence[str] = ()  # by seat
    result: Result | None = None  # until the game ends
    channels: Sequence[str] = (EVERYONE,)  # where this seat may speak now
    # For a line's `at`, if it is known: how many events of `history` came before the line.
    events_at: Mapping[int, int] = field(default_factory=dict)

    def describe(self, last: int | None = None) -> str:
        """Return all that this seat knows as text: rules, log and talk, table, secrets and moves.

        The moves are numbered from 1. With `last`, the log has only that many of its latest lines.
        """
        return Description(self).text(last)

    def sample(self) -> "Sample":
        """Return a game that agrees with all that this seat knows, the rest drawn from `rng`.

        It has `to_move`, `turn(seat)`, `moves(seat)`, `play(seat, move)`, `copy()` and `result`.
        """
        game = find_game(self.game)
        if not game.can_be_sampled:
            raise PlayhallError(
                f"{game.title} cannot be sampled: its engine, {game.engine.__name__}, "
                "does not define fill_in"
            )
        if self.result:
            raise PlayhallError("the game is over, so there is nothing to sample")
        return Sample(game.sample(self), self)

    def why_illegal(self, move: Wire | Mapping[str, object]) -> str | None:
        """Return why a move would be refused, or None. It is for trying out typed text."""
        try:
            find_game(self.game).legal_in(self, move)
        except Refused as refusal:
            return refusal.message
        return None


AnyTurn = Turn[Any, Any, Any, Any, Any]


class Sample:
    """A determinization: one way that the game could stand, given what a seat knows."""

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
        """Return what this seat knows in the sample, with its legal moves."""
        self._check_seat(seat)
        origin = self._origin
        talk = [line for line in origin.talk if seat == origin.seat or line.to is None]
        return turn_at(
            self._engine,
            seat,
            origin.rng,
            talk=talk,
            events_at=origin.events_at,
            names=origin.names,
            result=self.result,
        )

    def moves(self, seat: int) -> list[Any]:
        """Return `turn(seat).moves`, several times faster."""
        self._check_seat(seat)
        return list(self._engine.moves(seat))

    def play(self, seat: int, move: Wire | Mapping[str, object]) -> None:
        """Make one of the seat's moves, as a model or a dict. Any other raises `Refused`."""
        self._check_seat(seat)
        data = move if isinstance(move, Wire) else plain_move(move)
        self._engine.play(seat, find_game(self._engine.game).parse_move(data))

    def copy(self) -> "Sample":
        """Return the same position, with the same hidden parts, to be played on separately."""
        return Sample(copy_engine(self._engine), self._origin)

    def _check_seat(self, seat: int) -> None:
        if not 0 <= seat < self._engine.seats:
            raise Refused("illegal_move", f"there is no seat {quoted(seat)} in this game")


class Position(Protocol):
    """A game in progress: an engine, or what a client has been told of one."""

    game: str
    seats: int
    rules: Any
    events: list[Any]

    def table(self) -> Any: ...

    def private(self, seat: int) -> Any: ...

    def moves(self, seat: int) -> Sequence[Any]: ...

    def channels(self, seat: int) -> Sequence[str]: ...


def turn_at(
    position: Position,
    seat: int,
    rng: random.Random,
    *,
    history: Sequence[Any] | None = None,
    seconds_left: float | None = None,
    talk: Sequence[Chat] = (),
    events_at: Mapping[int, int] | None = None,
    names: Sequence[str] = (),
    result: Result | None = None,
) -> AnyTurn:
    """Build a seat's `Turn`. `history` is for a seat that has its own copies of the events."""
    return Turn(
        game=position.game,
        seats=position.seats,
        seat=seat,
        rules=position.rules,
        table=position.table(),
        private=position.private(seat),
        history=list(position.events if history is None else history),
        moves=list(position.moves(seat)),
        rng=rng,
        seconds_left=seconds_left,
        talk=list(talk),
        names=list(names or seat_names(position.seats)),
        result=result,
        channels=tuple(position.channels(seat)),
        events_at=_for_lines(talk, events_at) if events_at else {},
    )


def _for_lines(talk: Sequence[Chat], events_at: Mapping[int, int]) -> dict[int, int]:
    """Keep the entries for these lines. Any other would show when an unheard line was said."""
    heard_at = {line.at for line in talk}
    return {at: events for at, events in events_at.items() if at in heard_at}


@cache
def seat_names(seats: int) -> tuple[str, ...]:
    """Return "Seat 0", "Seat 1" and so on, for a game whose players have no names."""
    return tuple(f"Seat {seat}" for seat in range(seats))
