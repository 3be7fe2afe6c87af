"""Blocking work, kept away from the event loop."""

import asyncio
import concurrent.futures
import threading
from collections.abc import Callable
from typing import TypeVar

Answer = TypeVar("Answer")


async def off_the_loop(work: Callable[[], Answer]) -> Answer:
    """Like `asyncio.to_thread`, but no pool can fill up and stuck work cannot block the exit."""
    future: concurrent.futures.Future[Answer] = concurrent.futures.Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(future)
