"""Runs one seat's bot on a thread, so that it cannot block the connection's event loop."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import Any, TypeVar

from playhall_bots.kit.async_methods import OnWait, Pending
from playhall_bots.kit.bot import Bot, make_bot
from playhall_bots.seat.fair_queue import FairQueue, Urgency
from playhall_bots.seat.view import SeatView
from playhall_clients.threads import to_daemon_thread

Answer = TypeVar("Answer")
Work = Callable[[Bot, OnWait], Answer]
AfterCall = Callable[[Bot, BaseException | None], object]  # with what the call raised

MOST_THREADS = 4  # a thread cannot be stopped, so a bot that always hangs must not get ever more
_GRACE_SECONDS = 0.05  # for a cancelled `async def` to unwind


class _Instance:
    """A bot that is made on first use, since its `__init__` may be slow too."""

    def __init__(self, bot_class: type[Bot]) -> None:
        self._class = bot_class
        self._bot: Bot | None = None
        self.call: asyncio.Task[Any] | None = None  # the latest

    def get(self) -> Bot:
        if self._bot is None:
            self._bot = make_bot(self._class)
        return self._bot


class BotThread:
    """Calls a bot, one call at a time. An instance that is stuck is replaced by a new one."""

    def __init__(
        self,
        bot_class: type[Bot],
        view: SeatView,
        queue: FairQueue | None,
        after_call: AfterCall | None = None,
    ) -> None:
        self._class = bot_class
        self._after_call = after_call
        self._view = view
        self._queue = queue
        self._instance = _Instance(bot_class)
        self._in_use = asyncio.Lock()
        self._calls: set[asyncio.Task[Any]] = set()

    async def use(self, work: Work[Answer], patience: float | None = None) -> Answer:
        """Run `work` after any earlier call, or with a spare instance after `patience` seconds."""
        try:
            async with asyncio.timeout(patience):
                await self._in_use.acquire()
        except TimeoutError:
            return await self._run(work, _Instance(self._class))
        try:
            if (abandoned := self._instance.call) and not abandoned.done():
                await asyncio.wait([abandoned], timeout=_GRACE_SECONDS)
                if not abandoned.done():
                    self._instance = _Instance(self._class)
            return await self._run(work, self._instance)
        finally:
            self._in_use.release()

    async def _run(self, work: Work[Answer], instance: _Instance) -> Answer:
        while len(self._calls) >= MOST_THREADS:
            await asyncio.wait(self._calls, return_when=asyncio.FIRST_COMPLETED)
        queue, room = self._queue, self._view.room.code
        async with queue.turn(room, self._urgency) if queue else contextlib.nullcontext():
            return await self._call(work, instance)

    def _urgency(self) -> Urgency:
        return Urgency.ABANDONED if self._view.abandoned else Urgency.AWAITED

    async def _call(self, work: Work[Answer], instance: _Instance) -> Answer:
        awaiting: list[Pending] = []

        def call_bot() -> Answer:
            bot, raised = instance.get(), None
            try:
                return work(bot, awaiting.append)
            except BaseException as error:
                raised = error
                raise
            finally:
                if self._after_call:
                    self._after_call(bot, raised)

        call = asyncio.create_task(to_daemon_thread(call_bot))
        instance.call = call
        self._calls.add(call)
        call.add_done_callback(self._forget)
        try:
            return await asyncio.shield(call)
        finally:
            for pending in awaiting:
                pending.cancel()

    def _forget(self, call: asyncio.Task[Any]) -> None:
        self._calls.discard(call)
        if not call.cancelled():
            call.exception()  # nobody waits for an abandoned call, and asyncio would complain
