"""Spreading a match over processes. Bots are loaded only there, so a crash cannot end the run.

The standard pools cannot say which game a dead process was playing, hence the plain pipes.
"""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from playhall_bots.arena.debugging import allow_breakpoints, inspect_fault
from playhall_bots.arena.match import GameSummary, Match, StoppedRun
from playhall_bots.arena.round_robin import RoundRobin
from playhall_bots.kit.bot import BotFault
from playhall_protocol.errors import PlayhallError

Schedule = Match | RoundRobin

_WANTS_TERMINAL = "debug"

# A bot's matrices are small, and idle BLAS threads would spin on cores that others need.
ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
WORKER_ENVIRONMENT = ONE_THREAD | {
    "PYTHONHASHSEED": "0",  # a set of cards has the same order in every worker
    "PYTHONSAFEPATH": "1",  # a bot in ./random.py does not replace the library's module
}


@dataclass
class _Job:
    process: BaseProcess
    numbers: range  # the games that it has yet to report, in order
    loaded: bool = False


def outcomes(
    match: Schedule, jobs: int, *, rerun: int | None = None, on_debug: Callable[[], object] = bool
) -> Generator[GameSummary, None, None]:
    """Play every game, yielding each as it ends. Closing the generator stops the workers.

    With `rerun`, play only the game of that number, and open the debugger if a bot raises.
    `on_debug` is called when a debugger is about to take the terminal.
    """
    wanted = range(match.games) if rerun is None else range(rerun, rerun + 1)
    context = multiprocessing.get_context("spawn")
    workers: dict[Connection, _Job] = {}
    try:
        with _inherited_by_workers():
            for first in range(min(jobs, len(wanted))):
                ours, theirs = context.Pipe()
                job = (match, wanted[first::jobs], theirs, rerun is not None)
                process = context.Process(target=_work, args=job)
                process.start()
                theirs.close()
                workers[ours] = _Job(process, wanted[first::jobs])
        while busy := [pipe for pipe, worker in workers.items() if worker.numbers]:
            ready = wait(busy)
            for pipe in busy:
                if pipe in ready and (outcome := _receive(match, pipe, workers[pipe], on_debug)):
                    yield outcome
    finally:
        for pipe, worker in workers.items():
            worker.process.kill()
            worker.process.join()
            pipe.close()


def _receive(
    match: Schedule, pipe: Connection, worker: _Job, on_debug: Callable[[], object]
) -> GameSummary | None:
    message: GameSummary | PlayhallError | None
    try:
        # Until its game ends no other worker is answered, so one debugger runs at a time.
        while (message := pipe.recv()) == _WANTS_TERMINAL:
            on_debug()
            pipe.send(None)
    except (EOFError, ConnectionError):
        worker.process.join()
        code = worker.process.exitcode or 0
        how = signal.strsignal(-code) if code < 0 else f"exit status {code}"
        where = match.place(worker.numbers[0]) if worker.loaded else "loading the bots"
        fault = StoppedRun if worker.loaded else BotFault
        message = fault(f"{where}: the bots' process crashed ({how})")
    if isinstance(message, StoppedRun):
        message.number = worker.numbers[0]
    if isinstance(message, PlayhallError):
        raise message
    worker.loaded = True
    if message:
        worker.numbers = worker.numbers[1:]
    return message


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


def _work(match: Schedule, numbers: range, pipe: Connection, debug: bool) -> None:
    """Send None once the bots are loaded, and then each outcome, or the fault that ends them."""
    # Standard output is the report's. The descriptor too, for a bot that prints from C.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    sys.stdout = sys.stderr
    threading.Thread(target=_exit_with_parent, daemon=True).start()

    def claim_terminal() -> None:
        pipe.send(_WANTS_TERMINAL)
        pipe.recv()

    allow_breakpoints(claim_terminal)
    with contextlib.suppress(ConnectionError):
        try:
            classes = match.load()
            pipe.send(None)
            for number in numbers:
                outcome = match.play(number, classes)
                sys.stderr.flush()  # the parent may stop this process once it has the outcome
                pipe.send(outcome)
        except PlayhallError as fault:
            if debug:
                claim_terminal()
                inspect_fault(fault)
            pipe.send(fault)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
