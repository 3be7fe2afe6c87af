"""Playing many games at once in one thread, while their bots wait for replies.

Games and plain bots run between turns of the event loop, and never inside it. So a plain bot may
still call `asyncio.run`, and no two bots ever use `random` or their modules at the same moment.
"""

import asyncio
import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from playhall_bots.arena.calls import Call, Steps

T = TypeVar("T")

# A request takes several turns of the loop to go out, and should not wait on a game for each.
_TURNS_BETWEEN_STEPS = 10


@dataclass(eq=False)
class _WaitingGame(Generic[T]):
    steps: Steps[T]
    random_state: tuple[Any, ...]
    tasks: list[asyncio.Task[None]]

    @property
    def ready(self) -> bool:
        return all(task.done() for task in self.tasks)


def interleaved(games: Iterable[Steps[T]], limit: int) -> Iterator[T]:
    """Yield each game's result as it ends, with at most `limit` calls in flight.

    Games begin in order, and only while the others leave room, so at most `limit` are under way.
    """
    loop = asyncio.new_event_loop()
    permits, unplayed = asyncio.Semaphore(limit), iter(games)
    waiting: list[_WaitingGame[T]] = []
    while True:
        unfinished = [task for game in waiting for task in game.tasks if not task.done()]
        steps: Steps[T] | None
        if ready := next((game for game in waiting if game.ready), None):
            waiting.remove(ready)
            random.setstate(ready.random_state)
            steps = ready.steps
        elif len(unfinished) >= limit or (steps := next(unplayed, None)) is None:
            if not unfinished:
                return
            loop.run_until_complete(asyncio.wait(unfinished, return_when=asyncio.FIRST_COMPLETED))
            continue
        try:
            calls = next(steps)
        except StopIteration as end:
            yield end.value
        else:
            tasks = [loop.create_task(_finish(call, calls, permits)) for call in calls]
            waiting.append(_WaitingGame(steps, random.getstate(), tasks))
            loop.run_until_complete(_let_calls_run())


async def _finish(call: Call, batch: list[Call], permits: asyncio.Semaphore) -> None:
    async with permits:
        if any(other.failed_the_game for other in batch):
            call.skip()
        else:
            await call.finish()


async def _let_calls_run() -> None:
    for _ in range(_TURNS_BETWEEN_STEPS):
        await asyncio.sleep(0)
