"""What every game's engine offers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TypeVar

from pydantic import ValidationError

from playhall_protocol.base import Result, Wire
from playhall_protocol.codec import plain
from playhall_protocol.errors import Refused, explain
from playhall_protocol.games import Event, Move, Private, Table

Deal = TypeVar("Deal", bound=Wire)


class Engine(ABC):
    """One game in progress.

    `table`, `events` and `result` are public. `private` and `moves` are for one seat, and `actors`
    is for the referee alone. Each view is built field by field, never by blanking a copy.
    """

    def __init__(self, seats: int) -> None:
        self.seats = seats
        self.events: list[Event] = []
        self.result: Result | None = None

    @abstractmethod
    def actors(self) -> Sequence[int]:
        """The seats that must move now, in order. This can be a secret."""

    @abstractmethod
    def moves(self, seat: int) -> Sequence[Move]:
        """Exactly the moves that `play` accepts from this seat; none if it is not to move."""

    @abstractmethod
    def table(self) -> Table: ...

    @abstractmethod
    def private(self, seat: int) -> Private: ...

    def plain_table(self) -> dict[str, object]:
        """`table` as it goes on the wire. An engine may save the server the cost of the model."""
        return plain(self.table())

    def plain_private(self, seat: int) -> dict[str, object]:
        """The same for `private`. Later moves do not change what it returns."""
        return plain(self.private(seat))

    def mild_move(self, seat: int) -> Move | None:
        """The move to make for a seat that is out of time, or None if any will do."""
        return None

    def checked(self, seat: int, move: Move) -> Move:
        """The engine's own copy of a legal move, which costs a log nothing to keep."""
        legal = self.moves(seat)
        if not legal:
            reason = "the game is over" if self.result else f"seat {seat} has no move to make now"
            raise Refused("illegal_move", reason)
        listed = find(move, legal)
        if listed is None:
            raise Refused("illegal_move", self._why_illegal(seat, move))
        return listed

    def play(self, seat: int, move: Move) -> list[Event]:
        """Make a move and return what it caused. An illegal one changes nothing."""
        return self.play_checked(seat, self.checked(seat, move))

    def play_checked(self, seat: int, move: Move) -> list[Event]:
        """`play`, for what `checked` has just returned."""
        before = len(self.events)
        self._apply(seat, move)
        return self.events[before:]

    @abstractmethod
    def _apply(self, seat: int, move: Move) -> None:
        """Make a move that is known to be legal."""

    @abstractmethod
    def _why_illegal(self, seat: int, move: Move) -> str:
        """Say what is wrong with a move, using only what the seat may know."""


def find(move: Move, legal: Sequence[Move]) -> Move | None:
    """The equal of `move` in `legal`. This is several times quicker than comparing models."""
    fields = move.__dict__
    for candidate in legal:
        if candidate is move or candidate.__dict__ == fields:
            return candidate
    return None


def parse_deal(model: type[Deal], deal: Mapping[str, object]) -> Deal:
    try:
        return model.model_validate(deal)
    except ValidationError as error:
        raise bad_deal(explain(error)) from None


def bad_deal(reason: str) -> Refused:
    return Refused("bad_record", f"deal: {reason}")
