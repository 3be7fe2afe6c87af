"""Interrupting a game's code when it never returns.

A timer samples the main thread's stack, so calling a game costs nothing extra, and no call can be
overlooked. Samples are counted, not timed, so a host's sleep is not taken for a loop.
"""

import _thread
import contextlib
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from importlib.metadata import entry_points
from types import CodeType, FrameType
from typing import NoReturn

from playhall_engine.installed import GROUP, installed_games

SAMPLE_SECONDS = 0.1
STUCK_SECONDS = 3.0
STUCK_AGAIN_SECONDS = 0.5  # for a function that has been stuck before


class GameStuck(Exception):
    """Raised inside a call of a game's code that has run for too long."""


OnStuck = Callable[[GameStuck, FrameType], None]


@contextlib.contextmanager
def interrupting_stuck_games(on_stuck: OnStuck = lambda error, frame: None) -> Iterator[None]:
    """Watch the main thread while the block runs. `on_stuck` gets the frame of each stuck call."""
    with _calling_periodically(_Watchdog(on_stuck).sample):
        yield


class _Watchdog:
    def __init__(self, on_stuck: OnStuck) -> None:
        self._on_stuck = on_stuck
        self._packages = _game_packages()
        self._call: FrameType | None = None  # the last that a sample found
        self._samples_left = 0
        self._stuck_before: set[CodeType] = set()

    def sample(self, signum: int, frame: FrameType | None) -> None:
        stack = traceback.walk_stack(frame) if frame else ()
        calls = [one for one, _ in stack if _package_of(one) in self._packages]
        if not calls:
            return
        call = calls[-1]  # the outermost, which is the hook that we called
        if call is not self._call:
            seconds = STUCK_AGAIN_SECONDS if call.f_code in self._stuck_before else STUCK_SECONDS
            self._call, self._samples_left = call, round(seconds / SAMPLE_SECONDS)
        self._samples_left -= 1
        if self._samples_left <= 0:
            self._interrupt(calls)

    def _interrupt(self, calls: list[FrameType]) -> NoReturn:
        hook = calls[-1]
        error = GameStuck(f"{hook.f_globals['__name__']}.{hook.f_code.co_qualname} did not return")

        def raise_on_next_line(frame: FrameType, event: str, arg: object) -> None:
            if event == "line":
                raise error  # which also ends the tracing

        if self._samples_left == 0:
            self._stuck_before.add(hook.f_code)
            self._on_stuck(error, hook)
        else:  # the game caught the error, so this time it is raised in the `except` clause too
            for call in calls:
                call.f_trace = raise_on_next_line
            sys.settrace(lambda frame, event, arg: None)
        raise error


def _game_packages() -> set[str]:
    """Return the top-level packages that hold the installed games' code."""
    modules = [point.module for point in entry_points(group=GROUP)]
    modules += [game.engine.__module__ for game in installed_games().values()]
    return {module.partition(".")[0] for module in modules}


def _package_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


@contextlib.contextmanager
def _calling_periodically(handler: Callable[[int, FrameType | None], None]) -> Iterator[None]:
    """Run a signal handler in the main thread, whatever that thread is doing."""
    with contextlib.ExitStack() as undo:
        if sys.platform == "win32":  # which has no interval timer
            stopped = threading.Event()

            def keep_signalling() -> None:
                while not stopped.wait(SAMPLE_SECONDS):
                    _thread.interrupt_main(signal.SIGABRT)

            undo.callback(signal.signal, signal.SIGABRT, signal.signal(signal.SIGABRT, handler))
            threading.Thread(target=keep_signalling, daemon=True).start()
            undo.callback(stopped.set)
        else:
            undo.callback(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, handler))
            signal.siginterrupt(signal.SIGALRM, False)  # so that no library's system call fails
            earlier = signal.setitimer(signal.ITIMER_REAL, SAMPLE_SECONDS, SAMPLE_SECONDS)
            undo.callback(signal.setitimer, signal.ITIMER_REAL, *earlier)
        yield
