"""What one seat knows of a game."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from playhall_protocol.base import Result
from playhall_protocol.talk import Chat

if TYPE_CHECKING:
    from playhall_engine.sample import Sample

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

    def sample(self) -> "Sample":
        """A game that agrees with all that this seat knows, with the rest drawn from `rng`.

        It has `to_move`, `turn(seat)`, `moves(seat)`, `play(seat, move)`, `copy()` and `result`.
        """
        from playhall_engine.sample import sample_of  # it needs the games, which need this module

        return sample_of(self)


AnyTurn = Turn[Any, Any, Any, Any, Any]


class Position(Protocol):
    """A game as it stands: an engine, or what a client has been told of one."""

    game: str
    seats: int
    rules: Any
    events: list[Any]

    def table(self) -> Any: ...

    def private(self, seat: int) -> Any: ...

    def moves(self, seat: int) -> Sequence[Any]: ...


def turn_at(
    position: Position,
    seat: int,
    rng: random.Random,
    *,
    history: Sequence[Any] | None = None,
    seconds_left: float | None = None,
    talk: Sequence[Chat] = (),
    names: Sequence[str] = (),
    result: Result | None = None,
) -> AnyTurn:
    """The one way to build a `Turn`. `history` is for a seat that has its own copies of events."""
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
    )


@cache
def seat_names(seats: int) -> tuple[str, ...]:
    """For a game whose players have no names."""
    return tuple(f"Seat {seat}" for seat in range(seats))
