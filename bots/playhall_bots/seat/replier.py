"""How a built-in bot holds a conversation with the people in its room."""

import asyncio
import contextlib
import importlib
import random
import time
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import cached_property
from types import ModuleType
from typing import NamedTuple

from playhall_bots.catalogue import BUILT_INS
from playhall_bots.kit.bot import Bot
from playhall_bots.kit.talk import checked_lines
from playhall_bots.seat.bot_thread import BotThread
from playhall_bots.seat.decider import Decider
from playhall_bots.seat.view import SeatView
from playhall_bots.social.addressing import Company, Exchanges
from playhall_bots.social.answers import Conversant
from playhall_bots.social.phrases import Line
from playhall_bots.social.questions import Question, read_line
from playhall_bots.social.small_talk import after_the_game
from playhall_engine.turn import AnyTurn
from playhall_protocol.base import Wire
from playhall_protocol.errors import PlayhallError
from playhall_protocol.talk import Chat
from playhall_protocol.to_server import Say

# By game: a module with `speakers`, `is_frank`, `before_a_move` and `public_answers`.
# It is imported when first needed.
CONVERSATIONS = {
    "avalon": "playhall_bots.games.avalon.conversation",
    "werewolf": "playhall_bots.games.werewolf.conversation",
}
ANSWER_AFTER = (0.6, 1.1)  # seconds from a question, beside people
SECOND_ANSWER_AFTER = 1.0  # more, where two bots answer one line
REPLY_SECONDS = 10.0  # to work a reply out
MOST_DUE = 20  # lines that wait for a reply; past that it is a flood, and the oldest go

Send = Callable[[list[Say], str | None], Awaitable[None]]  # a reply, maybe empty, on a channel


class Due(NamedTuple):
    """A line that this seat is to answer."""

    line: Chat
    questions: list[Question]
    place: int  # among the bots that answer it
    heard_at: float


class Replier:
    """Works out which of people's lines are for this seat, and what it replies."""

    def __init__(
        self, view: SeatView, thread: BotThread, decider: Decider, *, standing_in: bool
    ) -> None:
        self._view, self._thread, self._decider = view, thread, decider
        self._standing_in = standing_in
        self._exchanges = Exchanges()
        # By channel: the latest question that was no follow-up, and its latest reply.
        self._answered: dict[str | None, tuple[Question | None, list[Say]]] = {}
        self._rng = random.Random()
        self._due: deque[Due] = deque(maxlen=MOST_DUE)
        self._replying = False

    @property
    def is_busy(self) -> bool:
        """Whether a person is waiting for its reply."""
        return self._replying or bool(self._due)

    @cached_property
    def _game(self) -> ModuleType:
        return importlib.import_module(CONVERSATIONS[self._view.game])

    def hear(self, line: Chat) -> None:
        """Take a person's line, before it is added to the talk."""
        view = self._view
        reading = read_line(line, view.room.lineup, view.definition.vocabulary)
        seats, questions = self._exchanges.route(line, reading, view.talk, self._company(line.to))
        if view.seat in seats:
            self._due.append(Due(line, questions, seats.index(view.seat), time.monotonic()))

    def forget(self, withdrawn: Chat) -> None:
        """Leave unanswered a line whose speaker has taken back what was heard in it."""
        for due in [one for one in self._due if one.line.withdrawn() == withdrawn]:
            self._due.remove(due)

    async def reply_to_next(self, send: Send, *, paced: bool) -> None:
        """Reply to the oldest line that is due, after a wait that no secret affects."""
        due, self._replying = self._due.popleft(), True
        wait = random.uniform(*ANSWER_AFTER) + SECOND_ANSWER_AFTER * due.place
        moment = due.heard_at + (wait if paced else 0)
        try:
            if due.place:  # so as to hear the first answer, and not repeat its words
                await asyncio.sleep(moment - ANSWER_AFTER[0] / 2 - time.monotonic())
            lines = await self.replies(due.questions)
            await asyncio.sleep(moment - time.monotonic())
            await send(lines, due.line.to)
        finally:
            self._replying = False

    def without_asks_from_people(self, turn: AnyTurn) -> AnyTurn:
        """Return a turn for the bot's `talk`, which must not answer them a second time."""

        def unasked(line: Chat) -> Chat:
            told = tuple(claim for claim in line.claims if claim.type != "ask")
            if told == line.claims or not self._view.is_person(line.player):
                return line
            return line.model_copy(update={"claim": None, "heard": told})

        return replace(turn, talk=[unasked(line) for line in turn.talk])

    def before_a_move(self, move: Wire) -> list[Say]:
        lines = self._game.before_a_move(self._view.turn(self._rng), move)
        return [Say.model_validate(line) for line in lines]

    def has_the_floor(self) -> bool:
        """Return whether it is this bot's turn to remark on the latest event."""
        view, bots = self._view, self._company(None).bots
        draw = random.Random(f"{view.room.game_id} {len(view.events)}")
        return bool(bots) and draw.choice(bots) == view.seat

    async def replies(self, questions: list[Question]) -> list[Say]:
        """Return the replies that it can work out in time, making no claim twice."""
        lines: list[Say] = []
        with contextlib.suppress(TimeoutError, PlayhallError):  # its move will report a fault
            async with asyncio.timeout(REPLY_SECONDS):
                for question in questions:
                    said = [line.claim for line in lines if line.claim]
                    lines += [one for one in await self._reply(question) if one.claim not in said]
        return lines

    async def _reply(self, question: Question) -> list[Say]:
        question = replace(question, follows=self._running_subject(question.channel))
        if not self._standing_in:
            question = replace(question, intended=await self._intended_vote())
        turn = self._view.turn(self._rng)
        lines = await self._thread.use(
            lambda bot, _: checked_lines(bot, lambda: self._lines(bot, turn, question))
        )
        goes_on = question.topic in ("why", "how_sure")
        subject = question.follows if goes_on else replace(question, follows=None)
        self._answered[question.channel] = subject, lines
        return lines

    def _running_subject(self, channel: str | None) -> Question | None:
        """Return the question that it last answered here, unless it has said other things since."""
        subject, lines = self._answered.get(channel, (None, []))
        own = [
            one.text for one in self._view.talk if (one.seat, one.to) == (self._view.seat, channel)
        ]
        return subject if own and own[-1] in [line.text for line in lines] else None

    def _lines(self, bot: Bot, turn: AnyTurn, question: Question) -> list[Line]:
        if turn.result:
            return after_the_game(turn, question)
        may_use_secrets = not self._standing_in or self._game.is_frank(question.channel)
        if may_use_secrets and isinstance(bot, Conversant):
            return bot.reply(turn, question)
        answers = self._game.public_answers(turn, question)
        lines: list[Line] = answers.as_a_stand_in() if self._standing_in else answers.lines()
        return lines

    async def _intended_vote(self) -> Wire | None:
        """Return its vote in an open ballot. One that follows a debate is not settled early."""
        view = self._view
        if (
            view.state.result
            or view.table().phase != "vote"
            or "vote" in view.definition.talk_phases
        ):
            return None
        cast: Wire | None = view.private(view.seat).pending
        return await self._decider.move() if view.state.prompt else cast

    def _company(self, channel: str | None) -> Company:
        view = self._view
        speakers = self._game.speakers(view.turn(self._rng), channel)
        present = {
            seat: one for seat, one in enumerate(view.room.seats) if one and seat in speakers
        }
        stand_ins = [seat for seat, one in present.items() if one.stand_in]
        here = {seat: one for seat, one in present.items() if one.connected and not one.stand_in}
        bots = [seat for seat, one in here.items() if one.bot]
        # A built-in bot that somebody runs by hand has no `kind`, like any author's bot.
        built_in = [seat for seat in bots if here[seat].kind in BUILT_INS] or bots
        proposers = [event.seat for event in view.events if event.type == "proposed"]
        return Company(
            bots=built_in,
            bystanders=[*stand_ins, *(seat for seat in bots if seat not in built_in)],
            silenced=[seat for seat in range(view.seats) if seat not in speakers],
            people=len(here) - len(bots),
            bot_chat=view.room.bot_chat,
            leader=getattr(view.table(), "leader", None),
            proposer=proposers[-1] if proposers else None,
        )
