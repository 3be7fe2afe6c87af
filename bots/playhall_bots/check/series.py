"""Host the games of a check. Every wait has a time limit."""

import asyncio
import contextlib
from collections.abc import Callable
from dataclasses import dataclass

from playhall_bots.arena.contest.program import Program
from playhall_bots.check.findings import Problem
from playhall_bots.check.observer import Observer
from playhall_clients.client import Client
from playhall_protocol.base import Rules
from playhall_protocol.errors import PlayhallError, Refused

MAX_TIMEOUTS = 3  # each costs a whole clock, and a fourth would show nothing new
CLOCKS_TO_RETURN = 2
POLL_SECONDS = 0.01


@dataclass(frozen=True)
class CheckPlan:
    game: str
    seats: int
    rules: Rules
    games: int
    clock: float  # seconds for a move
    wait: float  # seconds for the bot to take its seat
    port: int = 0
    command: tuple[str, ...] = ()


class SeriesRunner:
    """Deals game after game. `host` watches a room where `opponents` hold all seats but one."""

    def __init__(
        self,
        plan: CheckPlan,
        host: Client,
        opponents: set[str],
        observer: Observer,
        program: Program | None,
    ) -> None:
        self._plan, self._host, self._opponents = plan, host, opponents
        self._observer, self._program = observer, program
        self._moves_before = 0  # how many it had made when this game was dealt
        self._newly_seated = True  # it has finished no game since it sat down
        self.played = 0

    async def run(self) -> None:
        if not await self._await_seat():
            return
        dealt = 0
        # A very short game may end before there is a moment for the drop.
        while dealt < self._plan.games + (self._observer.resumed is None):
            finished = await self._play_game()
            if self._observer.timeouts >= MAX_TIMEOUTS:
                return
            if finished:
                dealt += 1
                continue
            dealt += self._report_absence()
            if dealt >= self._plan.games or not await self._restart():
                return

    async def _await_seat(self) -> bool:
        observer = self._observer
        if self._program:
            self._program.start()
        await self._wait_until(lambda: observer.seated or self._exited(), self._plan.wait)
        if not observer.seated:
            observer.findings.note(
                Problem.NEVER_JOINED, observer.progress, self._describe_wait(self._plan.wait)
            )
        self._newly_seated = True
        return observer.seated

    async def _play_game(self) -> bool:
        """Play one game, and return whether the bot stayed to the end."""
        observer, host = self._observer, self._host
        self._moves_before = len(observer.answered)
        try:
            # A new seat for each game catches a bot that assumes its number.
            await host.request("arrange", order=[*range(1, self._plan.seats), 0])
            await host.start()
        except Refused:
            await self._await_return()  # its seat is empty
            return False
        game_id = host.room.game_id if host.room else None

        def over() -> bool:
            if host.room and host.room.status == "waiting":
                raise PlayhallError(f"the server stopped the game: {self._plan.game}'s code raised")
            return game_id in observer.finished or observer.timeouts >= MAX_TIMEOUTS

        while not over():
            await self._wait_until(lambda: over() or not observer.seated, None)  # the clock ends it
            if not over():
                await self._await_return()
            if observer.lost_seat or not (over() or observer.seated):
                return False
        self.played += game_id in observer.finished
        self._newly_seated = False
        return True

    async def _await_return(self) -> None:
        observer = self._observer
        await self._wait_until(
            lambda: observer.seated or observer.lost_seat or self._exited(),
            CLOCKS_TO_RETURN * self._plan.clock,
        )

    def _report_absence(self) -> bool:
        """Record why the bot is gone, and return whether that spoilt a game."""
        observer, end = self._observer, self._describe_wait(CLOCKS_TO_RETURN * self._plan.clock)
        crashed = self._program and self._program.exit_status
        if observer.awaiting_resume:
            observer.awaiting_resume = False
            observer.findings.note(Problem.NO_RESUME, "The check cut its socket in mid-game.", end)
        elif observer.lost_seat:
            observer.lost_seat = False  # noted when it came back
        elif crashed or self._newly_seated or len(observer.answered) > self._moves_before:
            observer.findings.note(Problem.QUIT, end)
        else:
            observer.findings.note(Problem.ONE_GAME, end)
            return False
        return True

    async def _restart(self) -> bool:
        """Clear the table and run the command again, to see the rest of the bot's play."""
        if self._program is None:
            return False
        await asyncio.to_thread(self._program.stop)
        await self._wait_until(lambda: not self._observer.seated, self._plan.clock)
        with contextlib.suppress(Refused):  # the game may be over already
            await self._host.request("abort")
        for who in self._host.room.seats if self._host.room else ():
            if who and who.player not in self._opponents:
                await self._host.request("kick", player=who.player)
        return await self._await_seat()

    def _exited(self) -> bool:
        return self._program is not None and self._program.exit_status is not None

    def _describe_wait(self, waited: float) -> str:
        if self._program and self._exited():
            return f"Its program exited with status {self._program.exit_status}."
        return f"The check waited {waited:g} s for it."

    async def _wait_until(self, done: Callable[[], bool], seconds: float | None) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not done():
                    await asyncio.sleep(POLL_SECONDS)
