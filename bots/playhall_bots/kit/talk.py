"""Calling a bot's `talk`, within limits that are the same at a server and in the arena."""

import logging
from collections.abc import Callable, Mapping
from functools import lru_cache

from playhall_bots.kit.async_methods import OnWait, awaited
from playhall_bots.kit.bot import Bot, describe
from playhall_bots.kit.faults import GameFailed, RunFailed
from playhall_bots.kit.sibling_imports import use_modules_of
from playhall_engine.turn import AnyTurn
from playhall_protocol.base import MAX_SEATS, printable
from playhall_protocol.codec import parse_request, plain_move
from playhall_protocol.errors import Refused, quoted
from playhall_protocol.talk import AskClaim, Chat
from playhall_protocol.to_server import Say

log = logging.getLogger(__name__)

LINES_A_CALL = 3
# These three hold from one event to the next, so that no exchange between bots can go on for ever.
LINES_UNASKED = 4
REPLIES_TO_PEOPLE = 8  # each line from a person earns a bot one more
ANSWERS_TO_BOTS = 8


def talks(bot_class: type[Bot]) -> bool:
    return bot_class.talk is not Bot.talk


def _most_lines(bot_class: type[Bot], usual: int) -> int:
    """Return a bot's limit on lines. A built-in bot can raise it by setting `most_lines`."""
    return getattr(bot_class, "most_lines", usual)


class TalkBudget:
    """Tracks whether one seat's bot has a reason to speak, and how many lines it has left."""

    def __init__(self, seat: int, bot_class: type[Bot]) -> None:
        self._seat = seat
        self._lines_unasked = _most_lines(bot_class, LINES_UNASKED)
        self.question: Chat | None = None  # an `ask` that it has yet to answer
        self.renew()

    def renew(self) -> None:
        """Reset the limits, because the game began or had an event."""
        self._news = True
        self._lines_left = self._lines_unasked
        self._replies_left = REPLIES_TO_PEOPLE
        self._answers_left = ANSWERS_TO_BOTS

    def hear(self, line: Chat, *, from_person: bool = False) -> None:
        if line.seat == self._seat:
            return
        self._news = True
        if AskClaim(seat=self._seat) in line.claims:
            if from_person or self._answers_left > 0:
                self._answers_left -= not from_person
                self.question = line
        elif from_person and self._replies_left > 0 and self._lines_left < self._lines_unasked:
            self._replies_left -= 1
            self.earn_a_line()

    def earn_a_line(self) -> None:
        """Note a person's line, which is news, and lets the bot say one more of its own."""
        self._news = True
        self._lines_left = min(self._lines_left + 1, self._lines_unasked)

    @property
    def has_news(self) -> bool:
        return self._news and self._lines_left > 0

    def take_turn(self) -> Chat | None:
        """Note that the bot is about to be called, and return the question that it is to answer."""
        question, self.question, self._news = self.question, None, False
        return question

    def allowed(self, lines: list[Say], *, answering: bool) -> list[Say]:
        """Return as many of these lines as it may say. One answer is always allowed."""
        if answering and self._lines_left == 0:
            return [line for line in lines if not isinstance(line.claim, AskClaim)][:1]
        lines = lines[: self._lines_left]
        self._lines_left -= len(lines)
        return lines


def lines_of(bot: Bot, turn: AnyTurn, on_wait: OnWait | None = None) -> list[Say]:
    """Call `talk`, and return its well-formed lines. A bug in it is only logged."""
    use_modules_of(type(bot))
    return checked_lines(bot, lambda: awaited(bot.talk(turn), on_wait), LINES_A_CALL)


def checked_lines(bot: Bot, speak: Callable[[], object], most: int = MAX_SEATS) -> list[Say]:
    """Return the well-formed lines that `speak` gives, up to the `most` that a bot may say."""
    try:
        answer = speak()
    except (GameFailed, RunFailed):
        raise
    except (Exception, SystemExit) as error:
        warn_once(f"{type(bot).__name__}.talk raised {describe(error)}")
        return []
    if answer is None:
        return []
    given = answer if isinstance(answer, list | tuple) else [answer]
    most = _most_lines(type(bot), most)
    if len(given) > most:
        warn_once(f"{type(bot).__name__}.talk may say {most} lines a call; no more are.")
    lines = []
    for line in given[:most]:
        try:
            lines.append(_parsed(line))
        except (Refused, ValueError) as refusal:
            log_refusal(type(bot), refusal)
    return lines


def _parsed(line: object) -> Say:
    fields = {"text": line} if isinstance(line, str) else line
    if not isinstance(fields, Mapping):
        raise ValueError(f"a line is a dict of text, claim and to, not {quoted(line)}")
    say = parse_request({**plain_move(fields), "type": "chat"})
    assert isinstance(say, Say)
    return say


def log_refusal(bot_class: type[Bot], refusal: Exception) -> None:
    warn_once(f"A line from {bot_class.__name__}.talk was refused: {printable(str(refusal))}")


@lru_cache(maxsize=256)
def warn_once(text: str) -> None:
    """Log a warning only the first time, since a long run repeats a mistake in every game."""
    log.warning("%s", text)
