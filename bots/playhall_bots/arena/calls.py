"""One timed call of a bot's `choose` or `talk`, which may have to be awaited.

A game is a generator (`Steps`) that yields the calls it waits for. `run_steps` awaits them in turn,
and `interleaving.py` awaits those of many games at once. The game comes out the same either way.
"""

import asyncio
import contextlib
import inspect
import random
import time
from collections.abc import Awaitable, Callable, Coroutine, Generator, Iterable, Iterator
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeVar

from playhall_bots.kit.async_methods import awaited
from playhall_bots.kit.bot import Bot
from playhall_bots.kit.faults import GameFailed, RunFailed
from playhall_bots.kit.sibling_imports import use_modules_of
from playhall_engine.turn import AnyTurn

T = TypeVar("T")
Steps = Generator[list["Call"], None, T]
Clock = Callable[[], float]

_running: ContextVar["Call"] = ContextVar("running call")


@cache
def is_async(bot_class: type[Bot], method: str) -> bool:
    return inspect.iscoroutinefunction(getattr(bot_class, method))


@cache
def _is_awaitable(answer_type: type) -> bool:
    return issubclass(answer_type, Awaitable)


def any_async(classes: Iterable[type[Bot]]) -> bool:
    return any(is_async(one, "choose") or is_async(one, "talk") for one in classes)


class Call:
    """Calls a method at once. If it is then `pending`, await `finish` before taking the result."""

    def __init__(
        self, bot: Bot, method: Callable[[AnyTurn], Any], turn: AnyTurn, cpu_clock: Clock
    ) -> None:
        self._bot_class = type(bot)
        self._answer: Any = None
        self._error: BaseException | None = None
        use_modules_of(self._bot_class)
        cpu, real = cpu_clock(), time.perf_counter()
        try:
            self._answer = method(turn)
        except (Exception, SystemExit) as error:
            self._error = error
        self.real_seconds = time.perf_counter() - real
        self.cpu_seconds = cpu_clock() - cpu
        answer_type: type = type(self._answer)
        self.pending = _is_awaitable(answer_type)
        if self.pending:  # calls take turns in no fixed order, so each has a generator of its own
            self._random_state = random.Random(random.getrandbits(64)).getstate()

    @property
    def failed_the_game(self) -> bool:
        return isinstance(self._error, GameFailed | RunFailed)

    def result(self) -> object:
        """Return what the method returned, or raise what it raised."""
        if self._error is not None:
            raise self._error
        return self._answer

    async def finish(self) -> None:
        started = time.perf_counter()
        _running.set(self)
        asyncio.get_running_loop().set_task_factory(_task_in_call)
        await _InCall(self._await_answer(), self)
        self.real_seconds += time.perf_counter() - started

    def skip(self) -> None:
        """Give up a pending call that has not begun."""
        if inspect.iscoroutine(self._answer):
            self._answer.close()

    async def _await_answer(self) -> None:
        try:
            self._answer = await self._answer
        except (Exception, SystemExit) as error:
            self._error = error
        except asyncio.CancelledError:  # the arena cancels no call, so this is the bot's doing
            self._error = RuntimeError("it awaited something that was cancelled")

    @contextlib.contextmanager
    def in_control(self) -> Iterator[None]:
        """Give the call its own modules and `random` until it next waits, and time it."""
        outside = random.getstate()
        random.setstate(self._random_state)
        use_modules_of(self._bot_class)
        started = time.thread_time()
        try:
            yield
        finally:
            self.cpu_seconds += time.thread_time() - started
            self._random_state = random.getstate()
            random.setstate(outside)


class _InCall(Coroutine[Any, Any, Any]):
    """A coroutine, each stretch of which runs as part of a call."""

    def __init__(self, coroutine: Any, call: Call) -> None:
        self._coroutine, self._call = coroutine, call

    def send(self, value: Any) -> Any:
        with self._call.in_control():
            return self._coroutine.send(value)

    def throw(self, *error: Any) -> Any:
        with self._call.in_control():
            return self._coroutine.throw(*error)

    def close(self) -> None:
        self._coroutine.close()

    def __next__(self) -> Any:
        return self.send(None)

    def __await__(self) -> Any:
        return self

    def __getattr__(self, name: str) -> Any:  # libraries inspect a task's coroutine
        return getattr(self._coroutine, name)


def _task_in_call(loop: asyncio.AbstractEventLoop, coroutine: Any, **options: Any) -> Any:
    """A task factory, by which the tasks that a bot starts are part of its call."""
    call = _running.get(None)
    return asyncio.Task(_InCall(coroutine, call) if call else coroutine, loop=loop, **options)


def run_steps(steps: Steps[T]) -> T:
    """Play a game to its end, awaiting one call at a time."""
    while True:
        try:
            calls = next(steps)
        except StopIteration as end:
            result: T = end.value
            return result
        for call in calls:
            awaited(call.finish())
