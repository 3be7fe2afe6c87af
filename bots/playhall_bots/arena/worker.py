"""One of the arena's processes: it loads the bots, plays its games and reports each."""

import contextlib
import math
import multiprocessing
import os
import sys
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from multiprocessing.connection import Connection

from playhall_bots.arena.calls import Steps, any_async
from playhall_bots.arena.debugging import allow_breakpoints, inspect_fault
from playhall_bots.arena.interleaving import interleaved
from playhall_bots.arena.language_models import Models, models_of
from playhall_bots.arena.round_robin import Schedule
from playhall_bots.arena.summary import GameSummary, NoResult
from playhall_bots.kit.bot import Bot
from playhall_protocol.errors import PlayhallError


@dataclass(frozen=True)
class Loaded:
    """The bots are loaded. The worker waits for its games' numbers and its share of the calls."""

    async_seats: int  # about how many at one table
    models: Models


class WantsTerminal:
    """A debugger is about to open. The worker waits for an answer."""


Message = Loaded | WantsTerminal | GameSummary | PlayhallError


def work(schedule: Schedule, pipe: Connection, debug: bool) -> None:
    """Load the bots and play, sending each `Message` down the pipe."""
    # Standard output is the report's. The descriptor too, for a bot that prints from C.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    sys.stdout = sys.stderr
    threading.Thread(target=_exit_with_parent, daemon=True).start()

    def claim_terminal() -> None:
        pipe.send(WantsTerminal())
        pipe.recv()

    def report(message: Message) -> None:
        if debug and isinstance(message, PlayhallError):
            claim_terminal()
            inspect_fault(message)
        sys.stderr.flush()  # the parent may stop this process once it has the message
        pipe.send(message)

    allow_breakpoints(claim_terminal)
    with contextlib.suppress(ConnectionError, EOFError):
        try:
            classes = schedule.load()
        except PlayhallError as fault:
            report(fault)
            return
        waiting = sum(any_async([one]) for one in classes)
        report(Loaded(math.ceil(schedule.seats * waiting / len(classes)), models_of(classes)))
        numbers, share = pipe.recv()
        games = (_attempt(schedule, number, classes) for number in numbers)
        for outcome in interleaved(games, share):
            report(outcome)


def _attempt(
    schedule: Schedule, number: int, classes: Sequence[type[Bot]]
) -> Steps[GameSummary | NoResult]:
    try:
        return (yield from schedule.steps(number, classes))
    except NoResult as failure:
        failure.number = number
        return failure


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
