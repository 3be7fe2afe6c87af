"""Spreading a match over processes. Bots are loaded only there, so a crash cannot end the run.

The standard pools cannot say which game a dead process was playing, hence the plain pipes.
"""

import contextlib
import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import partial
from multiprocessing.connection import Connection, wait

from playhall_bots.arena.round_robin import Schedule
from playhall_bots.arena.summary import GameSummary, NoResult
from playhall_bots.arena.supervision import POLL_SECONDS, Supervisor
from playhall_bots.arena.worker import Loaded, Message, WantsTerminal, work
from playhall_bots.kit.faults import BotFault
from playhall_protocol.errors import PlayhallError

USUAL_CONCURRENCY = 8

# A bot's matrices are small, and idle BLAS threads would spin on cores that others need.
ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
WORKER_ENVIRONMENT = ONE_THREAD | {
    "PYTHONHASHSEED": "0",  # a set of cards has the same order in every worker
    "PYTHONSAFEPATH": "1",  # a bot in ./random.py does not replace the library's module
}


# The games that a worker is to play and its share of the calls, given the async seats at a table.
_Portion = Callable[[int], tuple[Sequence[int], int]]


class _WorkerHandle:
    """A process. Once it has loaded the bots, `numbers` are the games that it has yet to report."""

    def __init__(self, schedule: Schedule, portion: _Portion, debug: bool) -> None:
        self._portion = portion
        self.numbers: deque[int] = deque()
        self.share = self.games_at_once = 0
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=work, args=(schedule, theirs, debug))
        with _inherited_by_workers():
            self.process.start()
        theirs.close()

    @property
    def busy(self) -> bool:
        return bool(self.numbers) or not self.games_at_once

    def assign(self, async_seats: int) -> None:
        numbers, self.share = self._portion(async_seats)
        self.numbers.extend(numbers)
        self.games_at_once = self.share if async_seats else 1
        self.pipe.send((numbers, self.share))

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def outcomes(
    schedule: Schedule,
    jobs: int,
    numbers: Sequence[int] | None = None,
    supervisor: Supervisor | None = None,
    *,
    concurrency: int | None = None,
    debug: bool = False,
) -> Generator[GameSummary, None, None]:
    """Play the games of these `numbers`, or all, yielding each as it ends.

    The processes share out `concurrency`, so that no more calls than that are ever in flight.
    With `debug`, the debugger opens where a game fails. Closing the generator stops the workers.
    """
    wanted = range(schedule.games) if numbers is None else numbers
    concurrency = concurrency or max(USUAL_CONCURRENCY, jobs)
    jobs, supervisor = min(jobs, concurrency, len(wanted)), supervisor or Supervisor()

    def portion(index: int, async_seats: int) -> tuple[Sequence[int], int]:
        # Fewer processes play if that lets each ask a whole table at once.
        playing = min(jobs, max(1, concurrency // max(1, async_seats)))
        if index >= playing:
            return (), 1
        return wanted[index::playing], len(range(index, concurrency, playing))

    workers: list[_WorkerHandle] = []
    debugging: list[
        _WorkerHandle
    ] = []  # no other is answered meanwhile, so one debugger runs at a time
    try:
        for index in range(jobs):
            workers.append(_WorkerHandle(schedule, partial(portion, index), debug))
        while busy := {one.pipe: one for one in debugging or workers if one.busy}:
            ready = wait(list(busy), POLL_SECONDS)
            for worker in [one for pipe, one in busy.items() if pipe in ready]:
                message = _receive(worker.pipe)
                if message is None and not supervisor.interrupted:
                    debugging = []
                    if left := _after_crash(schedule, worker, supervisor.failed):
                        workers.append(_WorkerHandle(schedule, _always(left, worker.share), debug))
                elif isinstance(message, Loaded):
                    debugging = []
                    supervisor.loaded(message.models)
                    worker.assign(message.async_seats)
                elif isinstance(message, WantsTerminal):
                    supervisor.free_terminal()
                    debugging = [worker]
                    worker.pipe.send(None)
                    break
                elif isinstance(message, GameSummary | NoResult):
                    debugging = []
                    worker.numbers.remove(message.number)
                    if isinstance(message, NoResult):
                        supervisor.failed(message)
                    else:
                        yield message
                elif isinstance(message, PlayhallError):
                    raise message
            if supervisor.interrupted:
                return
    finally:
        for worker in workers:
            worker.stop()


def _always(numbers: Sequence[int], share: int) -> _Portion:
    return lambda _: (numbers, share)


def _receive(pipe: Connection) -> Message | None:
    """Return a worker's next message, or None if it has died."""
    try:
        message: Message = pipe.recv()
    except (EOFError, ConnectionError):
        return None
    return message


def _after_crash(
    schedule: Schedule, worker: _WorkerHandle, failed: Callable[[NoResult], None]
) -> list[int]:
    """Fail the games that a dead worker may have been playing, and return its others."""
    worker.process.join()
    code = worker.process.exitcode or 0
    how = signal.strsignal(-code) if code < 0 else f"exit status {code}"
    crash = f"the bots' process crashed ({how})"
    if not worker.games_at_once:
        raise BotFault(f"loading the bots: {crash}")
    numbers = list(worker.numbers)
    worker.numbers.clear()
    for number in numbers[: worker.games_at_once]:
        failure = NoResult(f"{schedule.place(number)}: {crash}")
        failure.number = number
        failed(failure)
    return numbers[worker.games_at_once :]


@contextlib.contextmanager
def _inherited_by_workers() -> Iterator[None]:
    """Set what new workers inherit: their environment, and ignoring Ctrl-C."""
    environment = dict(os.environ)
    os.environ.update(WORKER_ENVIRONMENT)
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        os.environ.clear()
        os.environ.update(environment)
