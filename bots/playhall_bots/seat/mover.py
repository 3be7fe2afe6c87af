"""When and how one seat's bot answers its prompts."""

import asyncio
import logging
import math
import random
import time
from collections.abc import Collection, Sequence

from playhall_bots.catalogue import kinds
from playhall_bots.kit.faults import BotFault, DeclaredFault
from playhall_bots.seat.decider import Decider
from playhall_bots.seat.races import racing_seats
from playhall_bots.seat.talker import Talker
from playhall_bots.seat.view import SeatView
from playhall_clients.client import Client
from playhall_clients.handshake import Disconnected
from playhall_engine.special_names import awaited_seats, living_seats, phase_of, waiting_seats
from playhall_protocol.base import Wire
from playhall_protocol.errors import Refused
from playhall_protocol.to_client import Occupant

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
RACE_SECONDS = 20.0  # at the most, for people whose chance to move a bot's move could end


class Mover:
    """Answers prompts with the bot's moves. `pause` and `forgiving` are as for `SeatRunner`.

    With `listens`, it lets people have their debate before it moves, even if it has no `pause`.
    """

    def __init__(
        self,
        client: Client,
        view: SeatView,
        decider: Decider,
        talker: Talker,
        *,
        pause: float,
        forgiving: bool,
        listens: bool = False,
    ) -> None:
        self._client = client
        self._view = view
        self._decider = decider
        self._talker = talker
        self._pause = pause
        self._forgiving = forgiving
        self._listens = listens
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
                # Without a sample, only the server can judge a move's typed text.
                if refusal.code == "illegal_move" and self._decided[1] not in self._legal():
                    fault = BotFault(f"The bot's move was refused: {refusal}")
                    self._decided = (prompt, self._in_place_of(fault))
                elif not refusal.temporary:
                    return
            await asyncio.sleep(RETRY_SECONDS)

    async def _decide(self) -> Wire:
        view = self._view
        prompt = view.state.prompt
        assert prompt is not None
        clock_starts = view.told_at + prompt.wait_ms / 1000
        await self._let_people_race(clock_starts)
        await self._let_others_speak(clock_starts)
        # Drawn before thinking, so that neither the role nor the effort shows in the timing.
        moment = max(clock_starts, time.monotonic())
        pause = self._pause * random.uniform(0.65, 1.35)
        moment += min(pause, (self._deadline() - moment) / 2)
        try:
            move = await self._decider.move()
        except BotFault as fault:
            move = self._in_place_of(fault)
        await view.until(lambda: moment if self._beside_people() else 0)
        await self._talker.before_a_move(move)
        return move

    def _legal(self) -> Sequence[Wire]:
        return self._view.moves(self._view.seat)

    def _in_place_of(self, fault: BotFault) -> Wire:
        """Return a random move if it is forgiving and the bot has not given up; or else raise."""
        if isinstance(fault, DeclaredFault) or not self._forgiving:
            raise fault
        log.error("%s\nA random move was made instead.", fault)
        return self._decider.rng.choice(self._legal())

    async def _let_people_race(self, clock_starts: float) -> None:
        """Wait for the people who are prompted too, if its move could end their chance."""
        if not self._beside_people():
            return
        view, first_seq = self._view, self._view.state.seq
        latest = min(clock_starts + RACE_SECONDS, self._nearly_out(clock_starts))
        racing = await racing_seats(view)

        def a_person_may_move() -> bool:
            waiting = waiting_seats(dict(view.table())) or []
            if view.seat in waiting:
                return self._has_a_person(racing.intersection(waiting))
            return not self._people_have_moved(racing, view.state.seq - first_seq)

        await view.until(lambda: latest if a_person_may_move() else 0)

    async def _let_others_speak(self, clock_starts: float) -> None:
        """Wait for the events to be shown and for the talk that the move should follow."""
        view = self._view
        since = max(clock_starts, time.monotonic())
        time_allowed = self._deadline() - since
        nearly_out, table = self._nearly_out(since), dict(view.table())
        debate = phase_of(table) in view.definition.talk_phases
        # Where nobody is told who moves, as at night, how much a role has to say must not show.
        in_secret = waiting_seats(table) is not None and view.seat not in awaited_seats(table)

        afterthought = AFTERTHOUGHT_SECONDS * min(self._pause, 1) if view.definition.claims else 0
        people_moved_at = math.inf

        def moment() -> float:
            nonlocal people_moved_at
            table = dict(view.table())
            ready = clock_starts - HEAD_START if self._beside_people() else 0
            if self._talker.has_public_talk_due and not in_secret:
                longest = BOTS_DEBATE_SECONDS if debate else OWN_TALK_SECONDS
                ready = max(ready, since + min(longest, time_allowed / 4))
            listens = self._listens or self._beside_people()
            if debate and listens and self._has_a_person(awaited_seats(table)):
                ready = max(ready, since + DEBATE_SECONDS, view.person_spoke_at + LULL_SECONDS)
            if in_secret and self._beside_people():
                if self._people_have_moved(living_seats(table), view.moves_in_phase):
                    people_moved_at = min(people_moved_at, time.monotonic())
                ready = max(ready, min(people_moved_at + afterthought, since + NIGHT_SECONDS))
            return min(ready, nearly_out)

        await view.until(moment)

    def _deadline(self) -> float:
        seconds_left = self._view.seconds_left()
        return math.inf if seconds_left is None else time.monotonic() + seconds_left

    def _nearly_out(self, since: float) -> float:
        """Return when to stop waiting for others, so as to move in good time."""
        time_allowed = self._deadline() - since
        return since + max(time_allowed - 10, time_allowed * 2 / 3)

    def _beside_people(self) -> bool:
        return self._pause > 0 and self._view.watched and self._view.definition.paced

    def _present(self, seats: Collection[int]) -> list[Occupant]:
        """Return the owners of these seats who are here to play them."""
        owners = (one for seat, one in enumerate(self._view.room.seats) if seat in seats)
        return [one for one in owners if one and one.connected and not one.stand_in]

    def _has_a_person(self, seats: Collection[int]) -> bool:
        return not all(one.bot for one in self._present(seats))

    def _people_have_moved(self, seats: Collection[int], moves: int | None) -> bool:
        """Return whether this many moves cover all in these seats who do not wait as it does."""
        if moves is None or not self._has_a_person(seats):
            return True
        # Another author's bot moves at once. One without a `kind` may be a built-in run by hand.
        present = self._present(seats)
        return moves >= sum(not one.bot or one.kind not in (None, *kinds()) for one in present)
