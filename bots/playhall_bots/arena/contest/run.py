"""Running a contest: starting entrants' processes, and playing every game between them."""

import asyncio
import contextlib
import ctypes
import logging
import sys
import tempfile
import time
from collections.abc import Generator, Iterator, Sequence
from pathlib import Path

import psutil

from playhall_bots.arena.contest.entrants import ContestEntry, EntrantProcess
from playhall_bots.arena.contest.game import ContestGame
from playhall_bots.arena.contest.program import end_processes
from playhall_bots.arena.contest.transport import Contestant, Listener
from playhall_bots.arena.game import UnfinishedGame
from playhall_bots.arena.language_models import models_of
from playhall_bots.arena.round_robin import Schedule, field_of
from playhall_bots.arena.summary import GameSummary, NoResult
from playhall_bots.arena.supervision import Supervisor
from playhall_bots.catalogue import load_bot
from playhall_protocol.base import CLOSE_KICKED

START_SECONDS = 30.0  # for a process to take its seat, or the clock if that is longer
EXIT_SECONDS = 1.0  # for a command to end by itself after its game
MOST_IDLE = 32  # processes kept for later games
POLL_SECONDS = 0.02
_PR_SET_CHILD_SUBREAPER = 36
_SWEEPS = 3  # since a stray process may start another as it is ended


Ending = GameSummary | NoResult | Exception  # any other exception is the contest's own


class Contest:
    """Plays a schedule, with `clock` seconds a move. `limits` are told to each entrant."""

    def __init__(self, schedule: Schedule, clock: float, limits: dict[str, int]) -> None:
        self._schedule = schedule
        self._clock = clock
        field = field_of(schedule)
        self._entries = [
            ContestEntry(spec, field.game, schedule.seats, field.rules) for spec in field.bots
        ]
        self._listener = Listener(limits)
        self._idle: list[Contestant] = []
        self._notes = tempfile.TemporaryDirectory(prefix="playhall-", ignore_cleanup_errors=True)

    def outcomes(
        self, jobs: int, logs: Path, numbers: Sequence[int], supervisor: Supervisor
    ) -> Generator[GameSummary, None, None]:
        """Play these games, yielding each as it ends. Closing the generator ends every process."""
        for number, entry in enumerate(self._entries, start=1):
            entry.open_log(logs, number, resumed=len(numbers) < self._schedule.games)
        classes = (load_bot(one.spec).bot_class if one.is_model else None for one in self._entries)
        supervisor.loaded(models_of(classes))
        logging.getLogger("websockets").setLevel(logging.CRITICAL)
        ended: asyncio.Queue[Ending] = asyncio.Queue()
        with self._notes, asyncio.Runner() as runner, self._ending_all_processes():
            playing = runner.get_loop().create_task(self._play_all(numbers, jobs, ended))
            for _ in numbers:
                outcome = runner.run(_next_ending(ended, supervisor))
                if outcome is None:
                    break
                if isinstance(outcome, NoResult):
                    supervisor.failed(outcome)
                elif isinstance(outcome, Exception):
                    raise outcome
                else:
                    yield outcome
            playing.cancel()

    @contextlib.contextmanager
    def _ending_all_processes(self) -> Iterator[None]:
        if sys.platform == "linux":  # orphans become our children, however they were detached
            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        try:
            yield
        finally:
            for contestant in self._listener.expected.values():
                process = contestant.process
                process.kill()
                process.entry.keep("at the end", process.take_output())
            for _ in range(_SWEEPS):
                end_processes(psutil.Process().children(recursive=True), grace=0.1)

    async def _play_all(
        self, numbers: Sequence[int], jobs: int, ended: asyncio.Queue[Ending]
    ) -> None:
        unplayed = iter(numbers)

        async def play_some() -> None:
            for number in unplayed:
                ended.put_nowait(await self._play(number))

        try:
            async with self._listener.listening():
                await asyncio.gather(*(play_some() for _ in range(min(jobs, len(numbers)))))
                await asyncio.Event().wait()  # it listens until the processes are gone
        except Exception as error:
            ended.put_nowait(error)

    async def _play(self, number: int) -> GameSummary | NoResult:
        match, theirs, bots = self._schedule.fixture(number)
        seated = [self._contestant(self._entries[bots[bot]]) for bot in match.seating(theirs)]
        forfeits: dict[int, str] = {}
        outcome: GameSummary | NoResult
        try:
            game = ContestGame(
                match.game, match.rules, seated, match.deal_seed(theirs), self._clock
            )
            forfeits = game.forfeits
            await self._supervise(game, seated)
            counters = [one.process.notes.take_counters() for one in seated]
            for seat, contestant in enumerate(seated):
                if forfeits and (excuse := contestant.process.excuse()):
                    raise UnfinishedGame(excuse, seat, game.referee) from excuse
            outcome = match.outcome(theirs, game.played(counters), number)
        except Exception as error:
            outcome = match.no_result(theirs, error)
            outcome.number = number
            forfeits = {}
        heading, failed = f"game {number + 1}", isinstance(outcome, NoResult)
        await asyncio.gather(
            *(
                self._release(one, f"{heading}, seat {seat}", forfeits.get(seat), failed=failed)
                for seat, one in enumerate(seated)
            )
        )
        return outcome

    def _contestant(self, entry: ContestEntry) -> Contestant:
        for contestant in self._idle:
            if contestant.process.entry is entry:
                self._idle.remove(contestant)
                return contestant
        contestant = Contestant(EntrantProcess(entry, self._listener.url, Path(self._notes.name)))
        self._listener.expected[contestant.room] = contestant
        if not entry.given_up:
            contestant.process.start()
        return contestant

    async def _supervise(self, game: ContestGame, seated: list[Contestant]) -> None:
        for seat, contestant in enumerate(seated):
            contestant.place, contestant.requests = (game, seat), 0
        await asyncio.gather(*map(self._await_arrival, seated))
        if not game.over.is_set():
            game.begin()
        while not game.over.is_set():
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(game.over.wait(), POLL_SECONDS)
            for contestant in seated:
                if fault := contestant.process.fault():
                    contestant.forfeit(fault)
            game.check_clocks()
        if game.error:
            raise game.error

    async def _await_arrival(self, contestant: Contestant) -> None:
        process, entry = contestant.process, contestant.process.entry
        allowed = max(START_SECONDS, self._clock)
        deadline = time.monotonic() + allowed
        while not (contestant.link or process.fault()):
            if not process.started or time.monotonic() > deadline:
                break
            await asyncio.sleep(POLL_SECONDS)
        entry.has_joined |= contestant.link is not None
        entry.no_shows += contestant.link is None and not process.excuse()
        if not process.started:
            contestant.forfeit("it has never taken its seat, and is not started again")
        elif fault := process.fault():
            contestant.forfeit(fault)
        elif contestant.link is None:
            contestant.forfeit(f"it did not take its seat in {allowed:g} s")

    async def _release(
        self, contestant: Contestant, heading: str, forfeit: str | None, *, failed: bool
    ) -> None:
        process, contestant.place = contestant.process, None
        if process.entry.reusable and not (failed or forfeit or process.fault()):
            self._idle.append(contestant)
        else:
            if contestant.link and not (failed or forfeit):
                await contestant.link.socket.close(CLOSE_KICKED, "the game is over")
                deadline = time.monotonic() + EXIT_SECONDS
                while not process.fault() and time.monotonic() < deadline:
                    await asyncio.sleep(POLL_SECONDS)
            await self._dismiss(contestant)
        process.entry.keep(heading, process.take_output(), forfeit)
        if len(self._idle) > MOST_IDLE:
            await self._dismiss(self._idle.pop(0))

    async def _dismiss(self, contestant: Contestant) -> None:
        await contestant.process.stop()
        del self._listener.expected[contestant.room]


async def _next_ending(ended: asyncio.Queue[Ending], supervisor: Supervisor) -> Ending | None:
    """Return how the next game ends, or None if the run is interrupted first."""
    while not supervisor.interrupted:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(POLL_SECONDS):
                return await ended.get()
    return None
