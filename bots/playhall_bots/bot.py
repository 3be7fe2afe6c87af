"""What a bot author subclasses, and what the bot is told."""

import random
import traceback
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from playhall_games.engine import find
from playhall_protocol.codec import parse_move
from playhall_protocol.errors import PlayhallError, Refused, quoted
from playhall_protocol.games import GAMES, Move, avalon, duel, whot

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


WhotTurn = Turn[whot.WhotRules, whot.WhotTable, whot.WhotPrivate, whot.WhotEvent, whot.WhotMove]
AvalonTurn = Turn[
    avalon.AvalonRules,
    avalon.AvalonTable,
    avalon.AvalonPrivate,
    avalon.AvalonEvent,
    avalon.AvalonMove,
]
DuelTurn = Turn[
    duel.RpsRules | duel.OracleRules, duel.DuelTable, duel.DuelPrivate, duel.Round, duel.Throw
]
AnyTurn = Turn[Any, Any, Any, Any, Any]


class Bot(ABC):
    """A player. One instance is made, with no arguments, for each seat of each game."""

    games: ClassVar[Sequence[str]] = tuple(GAMES)

    @abstractmethod
    def choose(self, turn: AnyTurn) -> Move | Mapping[str, object]:
        """Return one of `turn.moves`, or the same move as a dict. It may take its time."""


class BotFault(PlayhallError):
    """A bot raised or broke the rules. The text is for its author."""


def make_bot(bot_class: type[Bot]) -> Bot:
    try:
        return bot_class()
    except (Exception, SystemExit) as error:
        raise BotFault(f"{bot_class.__name__}() failed: {describe(error)}") from error


def ask(bot: Bot, turn: AnyTurn) -> Move:
    """Get a legal move from a bot, or a `BotFault` that says what it did instead."""
    name = f"{type(bot).__name__}.choose"
    legal = tuple(turn.moves)  # the bot may well sort or empty its own copy
    try:
        answer = bot.choose(turn)
    except (Exception, SystemExit) as error:
        raise BotFault(f"{name} raised {describe(error)}") from error
    try:
        move = parse_move(answer)
    except Refused as refusal:
        fault = f"{quoted(answer, 80)}, which is not a move ({refusal})"
    else:
        if find(move, legal):
            return move
        fault = f"the illegal move {move.model_dump_json()}"
    listed = ", ".join(move.model_dump_json() for move in legal[:8])
    more = f" and {len(legal) - 8} more" if len(legal) > 8 else ""
    raise BotFault(f"{name} returned {fault}.\nThe legal moves were {listed}{more}.")


def describe(error: BaseException) -> str:
    """An exception with the lines of the author's code that led to it, and none of the kit's."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    places = [
        f"\n  at {frame.filename}:{frame.lineno}, in {frame.name}: {frame.line}"
        for frame in frames
        if not frame.filename.startswith("<frozen")
    ]
    return f"{type(error).__name__}: {error}{''.join(places[-5:])}"
