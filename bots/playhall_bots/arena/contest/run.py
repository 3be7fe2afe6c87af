"""Running a contest: starting entrants' processes, and playing every game between them."""

import asyncio
import contextlib
import ctypes
import logging
import signal
import sys
import time
from collections.abc import Callable, Generator, Iterator
from dataclasses import replace
from pathlib import Path

import psutil

from playhall_bots.arena.contest.entrants import ContestEntry, EntrantProcess
from playhall_bots.arena.contest.game import ContestGame
from playhall_bots.arena.contest.program import end_processes
from playhall_bots.arena.contest.transport import Contestant, Listener
from playhall_bots.arena.match import GameSummary, Match
from playhall_bots.arena.processes import Schedule
from playhall_bots.kit.bot import describe
from playhall_protocol.base import CLOSE_KICKED, printable
from playhall_protocol.errors import PlayhallError

START_SECONDS = 30.0  # for a process to take its seat, or the clock if that is longer
EXIT_SECONDS = 1.0  # for a command to end by itself after its game
MOST_IDLE = 32  # processes kept for later games
POLL_SECONDS = 0.02
FORFEITS_TOLD = 3  # for each entrant; its log has them all
_PR_SET_CHILD_SUBREAPER = 36
_SWEEPS = 3  # since a stray process may start another as it is ended


class Contest:
    """Plays a schedule. `tell` is called with a line for each entrant's first few forfeits."""

    def __init__(
        self,
        schedule: Schedule,
        clock: float,
        limits: dict[str, int],
        tell: Callable[[str], object],
    ) -> None:
        self._schedule = schedule
        self._clock = clock
        self._tell = tell
        field = schedule if isinstance(schedule, Match) else schedule.field
        self._entries = [
            ContestEntry(spec, field.game, schedule.seats, field.rules) for spec in field.bots
        ]
        self._listener = Listener(limits)
        self._idle: list[Contestant] = []

    def outcomes(self, jobs: int, logs: Path) -> Generator[GameSummary, None, None]:
        """Play every game, yielding each as it ends. Closing the generator ends every process."""
        for number, entry in enumerate(self._entries, start=1):
            entry.open_log(logs, number)
        logging.getLogger("websockets").setLevel(logging.CRITICAL)
        ended: asyncio.Queue[GameSummary | BaseException] = asyncio.Queue()
        with asyncio.Runner() as runner, self._ending_all_processes():
            loop = runner.get_loop()
            if sys.platform != "win32":
                for stop in (signal.SIGTERM, signal.SIGHUP):
                    loop.add_signal_handler(stop, ended.put_nowait, SystemExit(128 + stop))
            playing = loop.create_task(self._play_all(jobs, ended))
            for _ in range(self._schedule.games):
                outcome = runner.run(ended.get())
                if isinstance(outcome, BaseException):
                    raise outcome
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

    async def _play_all(self, jobs: int, ended: asyncio.Queue[GameSummary | BaseException]) -> None:
        numbers = iter(range(self._schedule.games))

        async def play_some() -> None:
            for number in numbers:
                ended.put_nowait(await self._play(number))

        try:
            async with self._listener.listening():
                await asyncio.gather(*(play_some() for _ in range(min(jobs, self._schedule.games))))
                await asyncio.Event().wait()  # it listens until the processes are gone
        except Exception as error:
            ended.put_nowait(error)

    async def _play(self, number: int) -> GameSummary:
        match, theirs, bots = self._schedule.fixture(number)
        place, seating = match.place(theirs), match.seating(theirs)
        seated = [self._contestant(self._entries[bots[bot]]) for bot in seating]
        try:
            game = ContestGame(
                match.game, match.rules, seated, match.deal_seed(theirs), self._clock
            )
            await self._supervise(game, seated)
        except Exception as error:
            raise PlayhallError(f"{place}: the game's code raised {describe(error)}") from error
        guilty = {seating[seat]: why for seat, why in game.forfeits.items()}
        for bot, why in guilty.items():
            self._note_forfeit(self._entries[bots[bot]], number, why)
        await asyncio.gather(
            *(
                self._release(one, f"game {number + 1}, seat {seat}", game.forfeits.get(seat))
                for seat, one in enumerate(seated)
            )
        )
        played = game.played({seat for seat, bot in enumerate(seating) if bot in guilty})
        return replace(match.outcome(theirs, played), number=number)

    def _note_forfeit(self, entry: ContestEntry, number: int, why: str) -> None:
        entry.forfeits += 1
        if entry.forfeits <= FORFEITS_TOLD:
            more = " Its log will list any more." * (entry.forfeits == FORFEITS_TOLD)
            self._tell(printable(f"{entry.spec} forfeits game {number + 1}: {why}.{more}"))

    def _contestant(self, entry: ContestEntry) -> Contestant:
        for contestant in self._idle:
            if contestant.process.entry is entry:
                self._idle.remove(contestant)
                return contestant
        contestant = Contestant(EntrantProcess(entry, self._listener.url))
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
        entry.no_shows += contestant.link is None
        if not process.started:
            contestant.forfeit("it has never taken its seat, and is not started again")
        elif fault := process.fault():
            contestant.forfeit(fault)
        elif contestant.link is None:
            contestant.forfeit(f"it did not take its seat in {allowed:g} s")

    async def _release(self, contestant: Contestant, heading: str, forfeit: str | None) -> None:
        process, contestant.place = contestant.process, None
        if process.entry.reusable and not forfeit and not process.fault():
            self._idle.append(contestant)
        else:
            if contestant.link and not forfeit:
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
