"""When one seat's bot speaks in a room.

Every wait is drawn before the bot is called, so that neither its role nor its effort shows.
"""

import asyncio
import contextlib
import math
import random
import time
from collections import deque
from collections.abc import Callable

from playhall_bots.catalogue import BUILT_INS, Entrant
from playhall_bots.kit.faults import GameFailed, RunFailed
from playhall_bots.kit.talk import TalkBudget, lines_of, log_refusal, talks, warn_once
from playhall_bots.seat.bot_thread import BotThread
from playhall_bots.seat.decider import Decider
from playhall_bots.seat.replier import ANSWER_AFTER, CONVERSATIONS, Replier
from playhall_bots.seat.view import SeatView
from playhall_bots.social.questions import Question
from playhall_clients.client import Client
from playhall_clients.handshake import Disconnected
from playhall_protocol.base import Wire
from playhall_protocol.errors import PlayhallError, Refused
from playhall_protocol.talk import EVERYONE, Chat
from playhall_protocol.to_server import Say

TALK_SECONDS = 30.0  # for one call of `talk`
CLOSING_SECONDS = 20.0  # for the last word, waits and all
FALLBACK_AFTER = 1.5
RETRY_SECONDS = 0.5
HESITATION = (0.2, 1.4)  # seconds once the table is quiet, so that bots do not speak in chorus
CHARACTERS_A_SECOND = 25  # how fast people read
LONGEST_READ = 5.0
LONGEST_WAIT, LEAST_GAP = 8.0, 0.5  # among people who never stop, it takes a shorter gap
FALLBACK_LINES = (
    "I have nothing to add just now.",
    "I'm still making up my mind.",
    "I'll let my moves speak for me.",
)


class Talker:
    """Calls a bot's `talk` and sends its lines. With `paced`, it gives people time to read."""

    def __init__(
        self,
        client: Client,
        view: SeatView,
        thread: BotThread,
        decider: Decider,
        entrant: Entrant,
        *,
        paced: bool,
    ) -> None:
        self._client = client
        self._view = view
        self._thread = thread
        self._entrant = entrant
        self._paced = paced
        # A bot's `talk` is given the seat's secrets, which are not a stand-in's to tell.
        owner = view.room.seats[view.seat]
        standing_in = bool(owner and client.welcome and owner.player != client.welcome.player)
        self._talks = talks(entrant.bot_class) and not standing_in
        self._replier = None
        if entrant.built_in and view.game in CONVERSATIONS:
            self._replier = Replier(view, thread, decider, standing_in=standing_in)
        self._may_remark = True  # no bot has spoken since the last event
        self._budget = TalkBudget(view.seat, entrant.bot_class)
        self._rng = random.Random()
        self._asked_at = 0.0
        self._unsaid: deque[Say] = deque()
        self._public_news = True  # since it was last called to speak
        self._speaking_in_public = False

    @property
    def converses(self) -> bool:
        """Whether it is a built-in bot that answers whatever people type."""
        return self._replier is not None

    @property
    def has_public_talk_due(self) -> bool:
        """Whether the bot has yet to comment on the latest public events or talk.

        Moves wait for this, so talk on a private channel must not count.
        """
        due = self._has_more() and bool(self._unsaid or self._public_news)
        return due or self._speaking_in_public

    def renew(self) -> None:
        self._public_news = self._may_remark = True
        self._budget.renew()
        self._drop_unsaid(lambda line: not _is_testimony(line))  # the game has moved on

    def hear(self, line: Chat) -> None:
        if self._budget.question is None:
            self._asked_at = time.monotonic()
        self._public_news |= line.to is None and line.seat != self._view.seat
        from_person = self._view.is_person(line.player)
        if line.to is None and line.claim and line.claim.type in ("side", "ask"):
            self._drop_unsaid(lambda own: own.claim == line.claim)  # another has just said it
        self._may_remark &= from_person or line.to is not None
        if self._replier is None or not from_person:
            self._budget.hear(line, from_person=from_person)
            return
        self._budget.earn_a_line()
        self._replier.hear(line)

    def forget(self, withdrawn: Chat) -> None:
        if self._replier:
            self._replier.forget(withdrawn)

    async def run(self) -> None:
        """Speak unasked, until cancelled."""
        while True:
            await self._view.until(lambda: 0 if self._has_more() else math.inf)
            await self._wait_for_quiet()
            await self._view.until(lambda: math.inf if self._answer_due() else 0)
            if self._has_more():
                self._speaking_in_public = self.has_public_talk_due
                await self._say_next()
                self._speaking_in_public = False
                self._view.wake()

    async def answer(self) -> None:
        """Answer each `ask`, and each line from a person that is for it, until cancelled."""
        while True:
            await self._view.until(lambda: 0 if self._answer_due() else math.inf)
            if self._replier and self._replier.is_busy:
                await self._replier.reply_to_next(self._reply, paced=self._beside_people())
                self._view.wake()
                continue
            asked_at, question = self._asked_at, self._budget.take_turn()
            assert question is not None
            self._view.wake()
            await self._answer(question, asked_at)

    async def close(self) -> None:
        """Let the bot say its closing lines, once the game is over."""
        view, bot_class = self._view, self._entrant.bot_class
        regardless = view.watched and getattr(bot_class, "always_talks_at_end", False)
        if not (view.room.bot_chat or regardless):
            return
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(CLOSING_SECONDS):
                for line in await self._think():
                    await self._wait_for_quiet()
                    await self._send(line)

    async def before_a_move(self, move: Wire) -> None:
        """Tell the people at the table if this move is not what the bot said that it would do."""
        if self._replier and self._talks and self._view.room.bot_chat and self._view.watched:
            for line in self._replier.before_a_move(move):
                self._drop_unsaid(lambda waiting: not _is_testimony(waiting))
                await self._send(line, insist=True)

    def _drop_unsaid(self, is_stale: Callable[[Say], bool]) -> None:
        """Drop a built-in bot's lines that have gone stale while they waited their turn."""
        if self._replier and self._beside_people():
            self._unsaid = deque(line for line in self._unsaid if not is_stale(line))

    def _has_more(self) -> bool:
        has_more = self._unsaid or (self._talks and self._budget.has_news)
        return bool(self._view.room.bot_chat and has_more and not self._view.held)

    async def _say_next(self) -> None:
        if not self._unsaid:
            self._budget.take_turn()
            self._public_news = False
            lines = await self._think()
            if all(line.to not in (None, EVERYONE) for line in lines):
                lines += await self._remark()
            for line in self._budget.allowed(lines, answering=False):
                await self._queue(line)
            if self._too_soon():  # another bot was quicker
                return
        if self._unsaid and self._view.room.bot_chat:
            await self._send(self._unsaid.popleft())

    async def _queue(self, line: Say) -> None:
        """A private line goes at once, so that it delays nothing that others can see."""
        if line.to in (None, EVERYONE):
            self._unsaid.append(line)
        else:
            await self._send(line)

    def _answer_due(self) -> bool:
        return self._budget.question is not None or bool(self._replier and self._replier.is_busy)

    async def _remark(self) -> list[Say]:
        """Return a comment on the last event, if people are here and no bot has made one."""
        if not (self._replier and self._may_remark and self._beside_people()):
            return []
        if not self._replier.has_the_floor():
            return []
        lines = await self._replier.replies([Question("remark")])
        return lines if self._may_remark else []

    async def _reply(self, lines: list[Say], channel: str | None) -> None:
        said = [line.claim for line in lines if line.claim]
        self._unsaid = deque(line for line in self._unsaid if line.claim not in said)
        if channel is None:
            await self._testify()
            # A waiting call for a vote could contradict the reply's.
            votes = any(claim.type == "vote" for claim in said)
            self._drop_unsaid(lambda line: votes and getattr(line.claim, "type", None) == "vote")
        for line in lines or [_fallback(channel)]:
            await self._send(line, insist=True)

    async def _testify(self) -> None:
        """Send its waiting claims to a role or a sighting, since an answer may rest on them."""
        owed = [line for line in self._unsaid if _is_testimony(line)]
        self._unsaid = deque(line for line in self._unsaid if line not in owed)
        for line in owed:
            await self._send(line, insist=True)

    async def _answer(self, question: Chat, asked_at: float) -> None:
        channel = question.to or EVERYONE
        moment = asked_at + (random.uniform(*ANSWER_AFTER) if self._beside_people() else 0)
        limit = asked_at + FALLBACK_AFTER - time.monotonic() if self._entrant.built_in else None
        lines: list[Say] = []
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(limit):
                lines = self._budget.allowed(await self._think(), answering=True)
        await asyncio.sleep(moment - time.monotonic())
        if self._replier and channel == EVERYONE:
            await self._testify()
        answered = False
        for line in lines:
            if answered and self._view.room.bot_chat:
                await self._queue(line)
            elif await self._send(line):
                answered = answered or line.to in (None, channel)
        if not answered and self._entrant.built_in and not self._is_built_in(question.player):
            await self._send(_fallback(channel))
        self._view.wake()

    def _is_built_in(self, player: str | None) -> bool:
        """Return whether a player is a built-in bot, to which filler would be only noise."""
        seated = filter(None, self._view.room.seats)
        return any(one.player == player and one.kind in BUILT_INS for one in seated)

    async def _think(self) -> list[Say]:
        if not self._talks:
            return []
        turn = self._view.turn(self._rng)
        if self._replier:
            turn = self._replier.without_asks_from_people(turn)
        try:
            async with asyncio.timeout(TALK_SECONDS):
                return await self._thread.use(lambda bot, on_wait: lines_of(bot, turn, on_wait))
        except TimeoutError:
            warn_once(f"{self._entrant.bot_class.__name__}.talk took over {TALK_SECONDS:g} s.")
        except (GameFailed, RunFailed):
            raise  # it could not play on as itself
        except PlayhallError as fault:  # the bot could not be made, which its move will report
            warn_once(str(fault))
        return []

    async def _send(self, line: Say, *, insist: bool = False) -> bool:
        """Send a line, and return whether it was taken. With `insist`, wait out a rate limit."""
        try:
            await self._client.chat(line.text, claim=line.claim, to=line.to, plain=line.plain)
        except Disconnected:
            return False
        except Refused as refusal:
            if not self._entrant.built_in:
                log_refusal(self._entrant.bot_class, refusal)
            elif refusal.code == "rate_limited" and insist:
                await asyncio.sleep(RETRY_SECONDS)
                return await self._send(line, insist=True)
            elif refusal.code != "not_allowed":  # the game may have silenced it meanwhile, or ended
                log_refusal(self._entrant.bot_class, refusal)
            return False
        return True

    def _beside_people(self) -> bool:
        view = self._view
        wanted = self._paced and (self._entrant.built_in or view.room.paced)
        return wanted and view.watched and view.definition.paced

    def _quiet_at(self) -> float:
        """Return when people will have seen every event, and read the last line."""
        view = self._view
        if view.last_line is None:
            return view.shown_at
        said_at, line = view.last_line
        reading = min(len(line.text) / CHARACTERS_A_SECOND, LONGEST_READ)
        if view.is_person(line.player):  # whoever they spoke to goes first
            reading = max(reading, FALLBACK_AFTER)
        return max(view.shown_at, said_at + reading)

    def _too_soon(self) -> bool:
        spoke_last = self._view.last_line[1].player if self._view.last_line else None
        after_a_bot = self._beside_people() and not self._view.is_person(spoke_last)
        return after_a_bot and self._quiet_at() > time.monotonic()

    async def _wait_for_quiet(self) -> None:
        since, hesitation = time.monotonic(), random.uniform(*HESITATION)

        def moment() -> float:
            latest = max(since, self._view.shown_at) + LONGEST_WAIT
            said_at = self._view.last_line[0] if self._view.last_line else 0
            return max(since, min(self._quiet_at(), latest), said_at + LEAST_GAP) + hesitation

        await self._view.until(lambda: moment() if self._beside_people() else 0)


def _is_testimony(line: Say) -> bool:
    """Return whether a line claims a role or a sighting, which a bot says only once."""
    return line.claim is not None and line.claim.type in ("role", "saw")


def _fallback(channel: str | None) -> Say:
    return Say(text=random.choice(FALLBACK_LINES), to=channel, plain=True)
