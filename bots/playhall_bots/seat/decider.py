"""Deciding a bot's move once for each prompt, so that it casts the vote that it spoke of."""

import asyncio
import math
import random

from playhall_bots.catalogue import Entrant
from playhall_bots.kit.async_methods import OnWait
from playhall_bots.kit.bot import Bot, ask
from playhall_bots.kit.faults import BotFault
from playhall_bots.seat.bot_thread import BotThread
from playhall_bots.seat.view import SeatView
from playhall_protocol.base import Wire


class Decider:
    def __init__(self, view: SeatView, thread: BotThread, entrant: Entrant) -> None:
        self._view, self._thread, self._entrant = view, thread, entrant
        self.rng = random.Random()
        self._deciding = asyncio.Lock()
        self._decided: tuple[int, Wire] | None = None

    async def move(self) -> Wire:
        """Return the bot's move for the open prompt, or raise its `BotFault`."""
        prompt, turn = self._view.state.prompt, self._view.turn(self.rng)
        assert prompt is not None
        if objection := self._entrant.offer.objection(turn.game, turn.seats, vars(turn.rules)):
            raise BotFault(objection)

        def choose(bot: Bot, on_wait: OnWait) -> Wire:
            return ask(bot, turn, on_wait)

        async with self._deciding:
            if self._decided is None or self._decided[0] != prompt.id:
                patience = min(10, (turn.seconds_left or math.inf) / 4)
                self._decided = prompt.id, await self._thread.use(choose, patience)
            return self._decided[1]
