"""Run blocking work outside the event loop."""

import asyncio
import concurrent.futures
import threading
from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")


async def to_daemon_thread(work: Callable[[], Result]) -> Result:
    """Run `work` in a new daemon thread, and return its result.

    Unlike with `asyncio.to_thread`, no pool can fill up, and stuck work cannot block the exit.
    """
    future: concurrent.futures.Future[Result] = concurrent.futures.Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(future)
