"""Running a bot's `async def` methods from plain code.

They all share one event loop on a thread of its own. So a client that a bot opened in one move
still works in the next, and a bot that blocks cannot stall its connection.
"""

import asyncio
import concurrent.futures
import inspect
import threading
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any

Pending = concurrent.futures.Future[Any]
OnWait = Callable[[Pending], object]

_starting = threading.Lock()


def awaited(answer: object, on_wait: OnWait | None = None) -> object:
    """Return a method's result, awaiting it if need be. `on_wait` is given a way to cancel."""
    if not inspect.isawaitable(answer):
        return answer
    with _starting:
        pending = asyncio.run_coroutine_threadsafe(_outcome(answer), _bots_loop())
    if on_wait:
        on_wait(pending)
    outcome = pending.result()
    if isinstance(outcome, SystemExit):
        raise outcome
    return outcome


async def _outcome(answer: Awaitable[object]) -> object:
    try:
        return await answer
    except SystemExit as error:  # it would end the loop, and with it every bot
        return error


@cache
def _bots_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="async bots", daemon=True).start()
    return loop
