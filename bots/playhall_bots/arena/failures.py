"""A run's failed games: telling of them as they come, and stopping a run in which all fail."""

import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence

from playhall_bots.arena.reports.standings import FailedGame
from playhall_bots.arena.summary import NoResult
from playhall_protocol.base import printable
from playhall_protocol.errors import PlayhallError

# Games in a row, by their numbers. By their endings, quick failures would crowd out slow successes.
MOST_IN_A_ROW = 10
FAILURES_TOLD = 10  # the report lists them all


class FailureLog:
    """`command` is the words of the command that plays the run's games, if `--rerun` can."""

    def __init__(self, command: Sequence[str] | None, tell: Callable[[str], object]) -> None:
        self._command, self._tell = command, tell
        self._failures: dict[int, NoResult] = {}  # by number, in the order that they came
        self._causes_told: set[str] = set()

    def games(self) -> list[FailedGame]:
        return [
            FailedGame(game=number + 1, bot=failure.bot, cause=str(failure).partition("\n")[0])
            for number, failure in sorted(self._failures.items())
        ]

    def add(self, failure: NoResult) -> None:
        """Note a failed game. If the run should not go on, raise with the reason."""
        self._failures[failure.number] = failure
        cause = "\n".join(map(printable, str(failure).splitlines()))
        if failure.stops_run:
            raise PlayhallError(f"the run cannot go on: {cause}")
        if len(self._failures) <= FAILURES_TOLD:
            self._tell(self._news_of(failure, cause))
        if self._in_a_row(failure.number) >= MOST_IN_A_ROW:
            reason = f"the run was stopped, since {MOST_IN_A_ROW} games in a row failed"
            raise PlayhallError(f"{reason}. The last was {cause}")

    def advice(self) -> str:
        """Return how to look into the first failure that may be a bug."""
        bugs = (failure for failure in self._failures.values() if not failure.declared)
        return next((self._rerun_advice(failure.number) for failure in bugs), "")

    def _news_of(self, failure: NoResult, cause: str) -> str:
        """Describe a failure: in full, unless another had the same cause."""
        game, without_place = failure.number + 1, cause.partition(": ")[2]
        may_be_bug = not failure.declared
        if without_place in self._causes_told:
            rerun = f" (--rerun {game})" if self._command and may_be_bug else ""
            return f"Failed again: game {game}{rerun}"
        self._causes_told.add(without_place)
        advice = [_saved(failure), self._rerun_advice(failure.number)] if may_be_bug else []
        return "\n".join(filter(None, [f"Failed: {cause}", *advice]))

    def _in_a_row(self, number: int) -> int:
        first = last = number
        while first - 1 in self._failures:
            first -= 1
        while last + 1 in self._failures:
            last += 1
        return last - first + 1

    def _rerun_advice(self, number: int) -> str:
        if self._command is None:
            return ""
        join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
        command = join([*self._command, "--rerun", str(number + 1)])
        return f"To play game {number + 1} again under the debugger:\n  {command}"


def _saved(failure: NoResult) -> str:
    if failure.record is None:
        return ""
    with tempfile.NamedTemporaryFile(
        "wb", prefix="playhall-", suffix=".jsonl", delete=False
    ) as file:
        file.write(f"{failure.record}\n".encode())
    return f"The game so far is saved in {file.name}"
