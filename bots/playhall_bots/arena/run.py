"""A run as its user sees it: progress, forfeits and failures as they come, and Ctrl-C."""

import contextlib
import signal
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from playhall_bots.arena.failures import FailureLog
from playhall_bots.arena.language_models import Models
from playhall_bots.arena.match import Match
from playhall_bots.arena.reports.cross_table import CrossReport, CrossTable
from playhall_bots.arena.reports.standings import MatchReport, Standings
from playhall_bots.arena.round_robin import Schedule, field_of
from playhall_bots.arena.saving.run_files import OtherModel, RunFiles
from playhall_bots.arena.summary import GameSummary, NoResult
from playhall_bots.arena.supervision import Supervisor
from playhall_protocol.base import printable
from playhall_protocol.errors import PlayhallError

FORFEITS_TOLD = 3  # for each bot

Player = Callable[[Sequence[int], Supervisor], Generator[GameSummary, None, None]]

_STOP_SIGNALS = [one for one in signal.Signals if one.name in ("SIGINT", "SIGTERM", "SIGHUP")]


class Run(Supervisor):
    """Plays what is left of a schedule. However that ends, its `report` has the games so far."""

    def __init__(
        self, schedule: Schedule, files: RunFiles, command: Sequence[str] | None = None
    ) -> None:
        self.console = Console(
            stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True
        )
        self.failures = FailureLog(command, self.console.print)
        self.stop_signal: int | None = None
        self.error: PlayhallError | OSError | None = None  # that ended it early
        self._schedule, self._files = schedule, files
        self._tally = Standings(schedule) if isinstance(schedule, Match) else CrossTable(schedule)
        self._done: set[int] = set()
        self._forfeits: Counter[int] = Counter()  # by bot
        self._progress = Progress(
            *Progress.get_default_columns(),
            MofNCompleteColumn(),
            console=self.console,
            transient=True,
            disable=not self.console.is_terminal,
        )
        self._task = self._progress.add_task(schedule.game, total=schedule.games)

    @property
    def games_left(self) -> int:
        return self._schedule.games - len(self._done)

    @property
    def interrupted(self) -> bool:
        return self.stop_signal is not None

    def count(self, summaries: Iterable[GameSummary]) -> None:
        """Count these games in the report, so that they are not played."""
        for summary in summaries:
            self._tally.add(summary)
            self._done.add(summary.number)
            self._progress.advance(self._task)

    def play(self, player: Player) -> None:
        left = [number for number in range(self._schedule.games) if number not in self._done]
        with self._noting_signals():
            try:
                with self._progress, contextlib.closing(player(left, self)) as summaries:
                    for summary in summaries:
                        self._files.add(summary)
                        self.count([summary])
                        self._tell_of_forfeits(summary)
            except OtherModel:  # a refusal, which leaves the files alone and prints no report
                raise
            except (PlayhallError, OSError) as error:
                self.error = error
            try:
                self._files.close(finished=not self.games_left)
            except OSError as error:
                self.error = self.error or error

    def report(self) -> MatchReport | CrossReport | None:
        """Return the report, or None if no game has a result."""
        if not self._done:
            return None
        report, settings = self._tally.report(), self._files.settings
        report.failed, report.version = self.failures.games(), settings.version
        for bot, model in settings.models.items():
            report.bots[bot].settings = model
        return report

    def loaded(self, models: Models) -> None:
        self._files.note_models(models)

    def failed(self, failure: NoResult) -> None:
        self._progress.advance(self._task)
        self.failures.add(failure)

    def free_terminal(self) -> None:
        self._progress.live.stop()

    def _tell_of_forfeits(self, summary: GameSummary) -> None:
        for theirs, why in summary.forfeits.items():
            bot = self._schedule.fixture(summary.number)[2][theirs]
            self._forfeits[bot] += 1
            if self._forfeits[bot] <= FORFEITS_TOLD:
                more = " Any more are only counted." * (self._forfeits[bot] == FORFEITS_TOLD)
                told = f"forfeits game {summary.number + 1}: {why.rstrip('.')}.{more}"
                self.console.print(printable(f"{field_of(self._schedule).bots[bot]} {told}"))

    @contextlib.contextmanager
    def _noting_signals(self) -> Iterator[None]:
        """Make a signal end the run between games, so that none is half counted or half saved."""

        def note(number: int, _: object) -> None:
            self.stop_signal = number

        heeded = [one for one in _STOP_SIGNALS if signal.getsignal(one) != signal.SIG_IGN]
        handlers = {one: signal.signal(one, note) for one in heeded}
        try:
            yield
        finally:
            for one, handler in handlers.items():
                signal.signal(one, handler)
