"""What one seat knows of a game."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, Protocol, TypeVar

from playhall_protocol.talk import Chat

RulesT = TypeVar("RulesT")
TableT = TypeVar("TableT")
PrivateT = TypeVar("PrivateT")
EventT = TypeVar("EventT")
MoveT = TypeVar("MoveT")


@dataclass(frozen=True, slots=True, kw_only=True)
class Turn(Generic[RulesT, TableT, PrivateT, EventT, MoveT]):
    """Everything that one seat knows when it must move."""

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
        names=list(names) or _seat_names(position.seats).copy(),
    )


@cache
def _seat_names(seats: int) -> list[str]:
    return [f"Seat {seat}" for seat in range(seats)]
