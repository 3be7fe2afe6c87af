"""The `Bot` base class, and `ask`, which gets a legal move from one."""

import re
import traceback
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import replace
from typing import ClassVar, cast

from playhall_bots.kit.async_methods import OnWait, awaited
from playhall_bots.kit.counters import Counters
from playhall_bots.kit.faults import BotFault, DeclaredFault, IllegalAnswer
from playhall_bots.kit.sibling_imports import use_modules_of
from playhall_engine.engine import IllegalMove, listed_but_for_text
from playhall_engine.installed import find_game, installed_games
from playhall_engine.turn import AnyTurn
from playhall_protocol.base import Wire
from playhall_protocol.codec import plain_move
from playhall_protocol.errors import Refused, quoted
from playhall_protocol.free_text import blanked

_KIT_FILES = re.compile(
    r"^<frozen|playhall_engine|playhall_bots.(arena|kit.(async_methods|bot|talk))|concurrent.futures"
)

Move = Wire | Mapping[str, object]
Lines = Sequence[Mapping[str, object]] | None


class _EveryGame:
    """The installed games' names, looked up late since a game's own module may import `Bot`."""

    def __get__(self, bot: object, bot_class: type) -> Sequence[str]:
        return tuple(installed_games())


class Bot(ABC):
    """The base class of a computer player: define `choose`.

    One instance is made, with no arguments, for each seat of each game, so it may keep notes.
    `games` names the games that it plays. By default that is every installed game.
    `only_seats = (2, 3)` and `only_rules = {"wild": False}` keep it from other tables.
    A bot in the entry point group `playhall.bots` may also set `about`, `level` and
    `default_opponent`.
    The arena reports whatever it adds to `counters`, as in `self.counters["tokens"] += 12`.
    """

    games: ClassVar[Sequence[str]] = cast("Sequence[str]", _EveryGame())
    only_seats: ClassVar[int | Sequence[int] | None] = None
    # With a list, a table must match one of its items.
    only_rules: ClassVar[Mapping[str, object] | Sequence[Mapping[str, object]] | None] = None
    counters = Counters()

    @abstractmethod
    def choose(self, turn: AnyTurn) -> Move | Awaitable[Move]:
        """Return one of `turn.moves`, or the same move as a dict, which may hold numpy's values.

        It may block while it thinks, or be an `async def`. `turn.seconds_left` is the time that
        it has, if limited.
        """

    def talk(self, turn: AnyTurn) -> Lines | Awaitable[Lines]:
        """Optional, plain or `async`: return None, or a list of `{text?, claim?, to?}` to say.

        It is called at the deal, after events, after others' lines, and at the end with
        `turn.result` set. `turn.moves` may be empty. Without `bot_chat`, only when it is asked.
        """
        return None


def make_bot(bot_class: type[Bot]) -> Bot:
    use_modules_of(bot_class)
    try:
        return bot_class()
    except DeclaredFault:
        raise
    except (Exception, SystemExit) as error:
        raise BotFault(f"{bot_class.__name__}() failed: {describe(error)}") from error


def ask(bot: Bot, turn: AnyTurn, on_wait: OnWait | None = None) -> Wire:
    """Get a legal move from a bot, or a `BotFault` that says what it did instead."""
    legal = tuple(turn.moves)  # the bot may well sort or empty its own copy
    use_modules_of(type(bot))
    return checked_move(bot, turn, legal, lambda: awaited(bot.choose(turn), on_wait))


def checked_move(
    bot: Bot, turn: AnyTurn, legal: Sequence[Wire], choose: Callable[[], object]
) -> Wire:
    """Return the legal move that `choose` gives for a bot, or raise a `BotFault`."""
    name = f"{type(bot).__name__}.choose"
    try:
        answer = choose()
    except DeclaredFault:
        raise
    except (Exception, SystemExit) as error:
        raise BotFault(f"{name} raised {describe(error)}") from error
    for move in legal:
        if move is answer:
            return move
    game = find_game(turn.game)
    try:
        return cast("Wire", game.legal_in(replace(turn, moves=legal), answer))
    except IllegalMove as refusal:
        move = game.parse_move(plain_move(answer))
        reason = f" ({refusal})" if listed_but_for_text(move, legal) else ""
        fault = f"the illegal move {blanked(move).model_dump_json()}{reason}"
    except (Refused, ValueError) as refusal:
        fault = f"{quoted(answer, 80)}, which is not a move ({refusal})"
    listed = ", ".join(move.model_dump_json() for move in legal[:8])
    more = f" and {len(legal) - 8} more" if len(legal) > 8 else ""
    raise IllegalAnswer(f"{name} returned {fault}.\nThe legal moves were {listed}{more}.")


def describe(error: BaseException) -> str:
    """Return an exception's text, with the lines of the author's code that led to it."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    places = [
        f"\n  at {frame.filename}:{frame.lineno}, in {frame.name}: {frame.line}"
        for frame in frames
        if not _KIT_FILES.search(frame.filename)
    ]
    return f"{type(error).__name__}: {error}{''.join(places[-5:])}"
