"""The base class of a game's rules: one instance is one game in progress."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from playhall_engine.special_names import awaited_seats
from playhall_engine.stream import Stream
from playhall_protocol.base import Result, Rules, Wire
from playhall_protocol.codec import plain
from playhall_protocol.errors import Refused
from playhall_protocol.free_text import blanked, free_text_of
from playhall_protocol.talk import EVERYONE

RulesT = TypeVar("RulesT", bound=Rules)
MoveT = TypeVar("MoveT", bound=Wire)


@dataclass(frozen=True, slots=True)
class Setup(Generic[RulesT]):
    """The table, rules and randomness that an engine deals a game from."""

    game: str
    seats: int
    rules: RulesT
    random: Stream  # the only randomness that an engine may use
    revision: int  # of the rules: older than the game's own when an old game is replayed
    deal: Any = None  # a record's fixed opening, as the game's `deal` model


class IllegalMove(Refused):
    """A well-formed move that may not be made now."""


class Engine(ABC, Generic[RulesT]):
    """One game in progress. It uses no I/O, no clock, and no randomness but `self.random`.

    Every game deals in `__init__`, and defines `to_move`, `moves`, `apply`, `table` and `private`.
    Add `fill_in` to get the `search` bot and the checks for leaks. The rest have defaults.

    Everyone sees `table`, `events` and `result`. One seat sees `private`, `moves` and its
    refusals. Build each view field by field, never by blanking a copy of the state.
    """

    def __init__(self, setup: Setup[RulesT]) -> None:
        """Deal. Raise ValueError, with the reason, if `setup.deal` is impossible."""
        self.game = setup.game
        self.seats = setup.seats
        self.rules = setup.rules
        self.random = setup.random
        self.revision = setup.revision
        self.events: list[Any] = []
        self.result: Result | None = None

    # What every game defines

    @abstractmethod
    def to_move(self) -> Sequence[int]:
        """Return the seats that must move now, or none at the end. Each learns only of itself."""

    @abstractmethod
    def moves(self, seat: int) -> Sequence[Any]:
        """Return exactly the legal moves of this seat, or none if it is not to move."""

    @abstractmethod
    def apply(self, seat: int, move: Any) -> None:
        """Make a legal move: append to `self.events`, and set `self.result` if it ends the game."""

    @abstractmethod
    def table(self) -> Any:
        """Return what everyone can see now."""

    @abstractmethod
    def private(self, seat: int) -> Any:
        """Return what only this seat can see now."""

    # What gives a game an opponent

    def fill_in(self, turn: Any) -> None:
        """Turn this freshly dealt game into one that `turn`'s seat could not tell from its own.

        Copy what the `Turn` shows, and draw what it hides from `self.random`. `self.events` is
        already its history. `search`, `turn.sample()` and `check_game` use this.
        """
        raise NotImplementedError(f"{type(self).__name__} does not define fill_in")

    # What a game may change

    def why_illegal(self, seat: int, move: Any) -> str:
        """Say what is wrong with a well-formed move, using only what the seat may know."""
        return "that is not one of your legal moves"

    def judge_text(self, seat: int, move: Any) -> str | None:
        """Return why the text typed in a move is refused, or None to accept it.

        It is asked of a move with a `FreeText` field whose other fields are legal.
        Use only what the seat may know.
        """
        return None

    def mild_move(self, seat: int) -> Any | None:
        """Return the move to make for a seat that is out of time, or None for a random one."""
        return None

    def phase(self) -> Hashable:
        """Return a key that changes whenever the seats still to move face a new question.

        Their prompts and clocks then start afresh. Otherwise a prompt lasts until it is answered.
        """
        return None

    def seconds(self, clock: float | None) -> float | None:
        """Return the time for a move in this phase, given the room's clock. None is no limit."""
        return clock

    def hides_turn(self) -> bool:
        """Return whether it is a secret who must move now: by default, if the table names nobody.

        If it is, a room's notices treat all seats alike when a clock runs out.
        """
        return not awaited_seats(self.plain_table())

    def sides(self) -> Mapping[str, Sequence[int]]:
        """Return the seats that win or lose together, by side. Any other seat plays alone."""
        return {}

    def channels(self, seat: int | None) -> Sequence[str]:
        """Return where a seat, or a spectator (None), may speak now. The first is the default.

        Everyone hears "all". Another channel is heard by those who may speak on it.
        """
        return (EVERYONE,)

    def roles_in_play(self) -> Sequence[str]:
        """Return the roles that a seat may claim. Everyone is told them."""
        return ()

    def plain_table(self) -> dict[str, object]:
        """Return `table` as dicts and lists. Override this only for speed."""
        return plain(self.table())

    def plain_private(self, seat: int) -> dict[str, object]:
        """Return `private` as dicts and lists, which later moves must not change."""
        return plain(self.private(seat))

    # What callers use

    def play(self, seat: int, move: Wire) -> list[Any]:
        """Make a move and return its events. An illegal one raises `Refused`, changing nothing."""
        before = len(self.events)
        self.apply(seat, legal_move(self, seat, move))
        return self.events[before:]


AnyEngine = Engine[Any]


def legal_move(engine: AnyEngine, seat: int, move: MoveT) -> MoveT:
    """Return a legal move, or raise `IllegalMove`. This is where legality is decided.

    A listed move comes back as the engine's own copy, which a log can share.
    """
    legal = engine.moves(seat)
    if not legal:
        reason = "the game is over" if engine.result else f"seat {seat} has no move to make now"
        raise IllegalMove("illegal_move", reason)
    if (listed := find_move(move, legal)) is not None:
        return listed
    if not listed_but_for_text(move, legal):
        raise IllegalMove("illegal_move", engine.why_illegal(seat, move))
    if refusal := engine.judge_text(seat, move):
        raise IllegalMove("illegal_move", refusal)
    return move


def listed_but_for_text(move: Wire, legal: Sequence[Wire]) -> bool:
    """Return whether a move has typed fields, and equals one of `legal` in all its others."""
    return bool(free_text_of(type(move))) and blanked(move) in map(blanked, legal)


def find_move(move: MoveT, legal: Sequence[MoveT]) -> MoveT | None:
    """Return the equal of `move` in `legal`, several times faster than by comparing models."""
    fields = move.__dict__
    for candidate in legal:
        if candidate is move or candidate.__dict__ == fields:
            return candidate
    return None


def group_by_side(seats: Iterable[int], sides: Mapping[str, Sequence[int]]) -> list[set[int]]:
    """Return these seats grouped by side. A seat on no side is a group of its own."""
    given = set(seats)
    groups = [group for side in sides.values() if (group := given.intersection(side))]
    return groups + [{seat} for seat in sorted(given.difference(*groups))]
