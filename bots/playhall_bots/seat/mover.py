"""When and how one seat's bot answers its prompts."""

import asyncio
import logging
import math
import random
import time

from playhall_bots.catalogue import BUILT_INS
from playhall_bots.kit.bot import BotFault
from playhall_bots.seat.decider import Decider
from playhall_bots.seat.talker import Talker
from playhall_bots.seat.view import SeatView
from playhall_clients.client import Client
from playhall_clients.handshake import Disconnected
from playhall_protocol.base import Wire
from playhall_protocol.errors import Refused

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.5
HEAD_START = 1.0  # seconds of `wait_ms` spent thinking, so that the effort does not show
OWN_TALK_SECONDS = 6.0  # that a move waits for the bot to have its say
# In a phase for talk, a move waits for the people, or for this long and then a lull in their talk.
DEBATE_SECONDS = 60.0
LULL_SECONDS = 15.0
BOTS_DEBATE_SECONDS = 25.0  # there, in place of OWN_TALK_SECONDS
# At night every bot moves after the people, so that a werewolf can hear its partner unnoticed.
NIGHT_SECONDS = 120.0  # at the most
AFTERTHOUGHT_SECONDS = 3.0  # for one who chooses first, and then tells the pack


class Mover:
    """Answers prompts with the bot's moves. `pause` and `forgiving` are as for `SeatRunner`."""

    def __init__(
        self,
        client: Client,
        view: SeatView,
        decider: Decider,
        talker: Talker,
        *,
        pause: float,
        forgiving: bool,
    ) -> None:
        self._client = client
        self._view = view
        self._decider = decider
        self._talker = talker
        self._pause = pause
        self._forgiving = forgiving
        # Kept so that a move that has to be sent again is not thought about again.
        self._decided: tuple[int, Wire] | None = None

    def has_decided(self, prompt: int | None) -> bool:
        return self._decided is not None and self._decided[0] == prompt

    async def answer(self, prompt: int) -> None:
        """Answer the open prompt. It is cancelled if that goes stale, or the link breaks."""
        if self._decided is None or self._decided[0] != prompt:
            self._decided = (prompt, await self._decide())
        while True:
            try:
                await self._client.move(*self._decided)
                return
            except Disconnected:
                return
            except Refused as refusal:
                if not refusal.temporary:
                    return
            await asyncio.sleep(RETRY_SECONDS)

    async def _decide(self) -> Wire:
        view = self._view
        prompt = view.state.prompt
        assert prompt is not None
        legal, clock_starts = prompt.moves, view.told_at + prompt.wait_ms / 1000
        await self._let_others_speak(clock_starts)
        # Drawn before thinking, so that neither the role nor the effort shows in the timing.
        moment = max(clock_starts, time.monotonic())
        pause = self._pause * random.uniform(0.65, 1.35)
        moment += min(pause, (self._deadline() - moment) / 2)
        try:
            move = await self._decider.move()
        except BotFault as fault:
            if not self._forgiving:
                raise
            log.error("%s\nA random move was made instead.", fault)
            move = self._decider.rng.choice(legal)
        await view.until(lambda: moment if self._beside_people() else 0)
        await self._talker.before_a_move(move)
        return move

    async def _let_others_speak(self, clock_starts: float) -> None:
        """Wait for the events to be shown and for the talk that the move should follow."""
        view = self._view
        since = max(clock_starts, time.monotonic())
        time_allowed = self._deadline() - since
        nearly_out = since + max(time_allowed - 10, time_allowed * 2 / 3)
        debate = getattr(view.table(), "phase", None) in view.definition.talk_phases
        # Where nobody is told who moves, as at night, how much a role has to say must not show.
        in_secret = view.seat not in getattr(view.table(), "waiting", [view.seat])

        people_moved_at = math.inf

        def moment() -> float:
            nonlocal people_moved_at
            ready = clock_starts - HEAD_START if self._beside_people() else 0
            if self._talker.has_public_talk_due and not in_secret:
                longest = BOTS_DEBATE_SECONDS if debate else OWN_TALK_SECONDS
                ready = max(ready, since + min(longest, time_allowed / 4))
            if debate and self._beside_people() and self._a_person_is_awaited():
                ready = max(ready, since + DEBATE_SECONDS, view.person_spoke_at + LULL_SECONDS)
            if in_secret and self._beside_people():
                if self._people_have_moved():
                    people_moved_at = min(people_moved_at, time.monotonic())
                afterthought = AFTERTHOUGHT_SECONDS * min(self._pause, 1)
                ready = max(ready, min(people_moved_at + afterthought, since + NIGHT_SECONDS))
            return min(ready, nearly_out)

        await view.until(moment)

    def _deadline(self) -> float:
        seconds_left = self._view.seconds_left()
        return math.inf if seconds_left is None else time.monotonic() + seconds_left

    def _beside_people(self) -> bool:
        return self._pause > 0 and self._view.watched and self._view.definition.paced

    def _a_person_is_awaited(self) -> bool:
        awaited = (self._view.room.seats[seat] for seat in self._view.table().waiting)
        return any(one and one.connected and not (one.bot or one.stand_in) for one in awaited)

    def _people_have_moved(self) -> bool:
        """Return whether the count of this phase's moves covers all who do not wait as it does."""
        view = self._view
        living = (view.room.seats[seat] for seat in getattr(view.table(), "alive", ()))
        present = [one for one in living if one and one.connected and not one.stand_in]
        if view.moves_in_phase is None or all(one.bot for one in present):
            return True
        # Another author's bot moves at once. One without a `kind` may be a built-in run by hand.
        others = [one for one in present if not one.bot or one.kind not in (None, *BUILT_INS)]
        return view.moves_in_phase >= len(others)
