"""Having every other node carry out one of the club's orders, and gathering their answers."""

import asyncio
import itertools
import logging
from typing import Any

from playhall_server.club.commands import Orders
from playhall_server.cluster.bus import SILENCE_SECONDS, Bus

log = logging.getLogger(__name__)


class Questions:
    def __init__(self, orders: Orders, bus: Bus) -> None:
        self._orders = orders
        self._bus = bus
        self._numbers = itertools.count()
        self._open: dict[tuple[int, int], asyncio.Future[list[Any]]] = {}  # by node and number
        self._answering: set[asyncio.Task[None]] = set()

    async def ask(self, order: str, arguments: list[Any]) -> list[Any]:
        """A node that stays silent is left out."""
        nodes = self._bus.others()
        number, loop = next(self._numbers), asyncio.get_running_loop()
        asked = {(node, number): loop.create_future() for node in nodes}
        self._open |= asked
        for node in nodes:
            self._bus.send(node, "order", number, order, arguments)
        try:
            if asked:
                await asyncio.wait(asked.values(), timeout=SILENCE_SECONDS)
        finally:
            for key in asked:
                self._open.pop(key, None)
        return [item for answer in asked.values() if answer.done() for item in answer.result()]

    def answered(self, node: int, number: int, answer: list[Any]) -> None:
        if waiting := self._open.pop((node, number), None):
            waiting.set_result(answer)

    def asked(self, node: int, number: int, order: str, arguments: list[Any]) -> None:
        task = asyncio.create_task(self._answer(node, number, order, arguments))
        self._answering.add(task)
        task.add_done_callback(self._answering.discard)

    async def _answer(self, node: int, number: int, order: str, arguments: list[Any]) -> None:
        try:
            self._bus.send(node, "answer", number, await getattr(self._orders, order)(*arguments))
        except Exception:
            log.exception("an order failed", extra={"order": order})
