"""Remote procedure calls: running a node command on the other nodes, and collecting results."""

import asyncio
import itertools
import logging
from typing import Any

from playhall_server.club.commands import NodeCommands
from playhall_server.cluster.bus import SILENCE_SECONDS, Bus

log = logging.getLogger(__name__)


class Rpc:
    def __init__(self, commands: NodeCommands, bus: Bus) -> None:
        self._commands = commands
        self._bus = bus
        self._numbers = itertools.count()
        self._pending: dict[tuple[int, int], asyncio.Future[list[Any]]] = {}  # by node and number
        self._answering: set[asyncio.Task[None]] = set()

    async def call(self, command: str, arguments: list[Any]) -> list[Any]:
        """Run a command on the other nodes, and join their results. A silent node is left out."""
        nodes = self._bus.others()
        number, loop = next(self._numbers), asyncio.get_running_loop()
        asked = {(node, number): loop.create_future() for node in nodes}
        self._pending |= asked
        for node in nodes:
            self._bus.send(node, "order", number, command, arguments)
        try:
            if asked:
                await asyncio.wait(asked.values(), timeout=SILENCE_SECONDS)
        finally:
            for key in asked:
                self._pending.pop(key, None)
        return [item for answer in asked.values() if answer.done() for item in answer.result()]

    def on_response(self, node: int, number: int, answer: list[Any]) -> None:
        if waiting := self._pending.pop((node, number), None):
            waiting.set_result(answer)

    def on_request(self, node: int, number: int, command: str, arguments: list[Any]) -> None:
        task = asyncio.create_task(self._answer(node, number, command, arguments))
        self._answering.add(task)
        task.add_done_callback(self._answering.discard)

    async def _answer(self, node: int, number: int, command: str, arguments: list[Any]) -> None:
        try:
            result = await getattr(self._commands, command)(*arguments)
            self._bus.send(node, "answer", number, result)
        except Exception:
            log.exception("an order failed", extra={"order": command})
