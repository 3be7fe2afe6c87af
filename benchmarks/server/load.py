"""The shape of the load, which is the same for every server.

A room has four seats and one move in flight. The seat that is prompted answers at once or, in a
paced load, when its room's next move is due. A move counts when its seat sees the new state.
"""

import asyncio
import random
from collections.abc import Awaitable, Callable, Iterable
from time import perf_counter
from typing import Any, Self, TypeVar

from benchmarks.server.sockets import Socket

SEATS = 4
AT_ONCE = 25  # rooms being set up together, well within any server's listen backlog
TIMEOUT_SECONDS = 60

Message = dict[str, Any]
T = TypeVar("T")


def choose(moves: list[Message]) -> Message:
    """Choose any card that can be played, and otherwise a draw."""
    return random.choice([move for move in moves if move["type"] == "play"] or moves)


async def for_each(items: Iterable[T], action: Callable[[T], Awaitable[object]]) -> None:
    waiting = iter(items)

    async def work() -> None:
        for item in waiting:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await action(item)

    await asyncio.gather(*(work() for _ in range(AT_ONCE)))


class Load:
    """The rooms of one run. `pace` is the seconds between one room's moves, or 0 for no wait."""

    def __init__(self, pace: float = 0) -> None:
        self.pace = pace
        self.playing = False
        self.rooms: list[Room] = []
        self.latencies: list[float] = []
        self.lateness: list[float] = []  # how long after its time the generator sent a paced move
        self.faults: list[str] = []

    async def seat(self, rooms: list["Room"]) -> None:
        await for_each(rooms, lambda room: room.fill())

    async def play(self) -> None:
        await for_each(self.rooms, lambda room: room.deal())
        self.playing = True
        now = perf_counter()
        for room in self.rooms:
            room.due = now + random.random() * self.pace
            if room.prompted:
                room.schedule()

    def slow_to(self, pace: float) -> None:
        self.pace, now = pace, perf_counter()
        for room in self.rooms:
            room.due = now + random.random() * pace

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.playing = False
        for room in self.rooms:
            for seat in room.seats:
                seat.transport.abort()


class Room:
    def __init__(self, load: Load, *ports: int) -> None:
        """Seats take the `ports` in turn."""
        self.load = load
        self.ports = [ports[number % len(ports)] for number in range(SEATS)]
        self.seats: list[Any] = []
        self.prompted: tuple[Seat, Message] | None = None
        self.due = 0.0
        load.rooms.append(self)

    async def fill(self) -> None:
        """Connect the four players and seat them."""
        raise NotImplementedError

    async def deal(self) -> None:
        """Start the game, if a full table does not start it."""

    def schedule(self) -> None:
        if not self.load.pace:
            self._move()
            return
        now = perf_counter()
        when = max(now, self.due)
        self.due += self.load.pace
        asyncio.get_running_loop().call_later(when - now, self._move_due, when)

    def _move_due(self, when: float) -> None:
        self.load.lateness.append(max(0, perf_counter() - when))
        self._move()

    def _move(self) -> None:
        if self.prompted:
            (seat, prompt), self.prompted = self.prompted, None
            move = choose(prompt["moves"])
            seat.moved_at = perf_counter()
            seat.answer(prompt["id"], move)


class Seat(Socket):
    def __init__(self, room: Room) -> None:
        super().__init__()
        self.room = room
        self.moved_at = 0.0

    def answer(self, prompt: int, move: Message) -> None:
        raise NotImplementedError

    def see(self, prompt: Message | None) -> None:
        """Record the latency of a new state, and schedule the answer to its prompt."""
        room = self.room
        if self.moved_at:
            room.load.latencies.append(perf_counter() - self.moved_at)
            self.moved_at = 0.0
        if prompt:
            room.prompted = self, prompt
            if room.load.playing:
                room.schedule()

    def connection_lost(self, error: Exception | None) -> None:
        self.room.load.faults.append(f"a connection was lost: {error or 'closed by the server'}")
