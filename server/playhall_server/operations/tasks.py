"""Loops that are sure to end when their task is cancelled."""

import asyncio


def not_cancelled() -> bool:
    """Return whether this task may go on. Use it for loops that call redis-py or asyncpg.

    On Python 3.11 their `wait_for` swallows a cancellation that comes just as its work ends.
    """
    task = asyncio.current_task()
    return task is not None and not task.cancelling()
