"""Playhall's load: rooms of four-seat Whot! over msgpack, which rematch for ever."""

import asyncio
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import msgpack

from benchmarks.server.load import SEATS, Message, Room, Seat
from tests.support.server import Server


@contextmanager
def running(server: Server) -> Iterator[Server]:
    server.start()
    try:
        yield server
    finally:
        server.kill()  # its data is thrown away, so there is no need to wait for a tidy exit
    if '"level": "error"' in server.log:
        raise RuntimeError(f"the server logged an error:\n{server.log[-2000:]}")


@contextmanager
def playhall(*flags: str, limits: bool = False) -> Iterator[Server]:
    """Run a fresh server with no bots, on a database of its own unless `flags` name one."""
    lifted = [] if limits else ["--no-limits"]
    with (
        tempfile.TemporaryDirectory() as folder,
        running(Server(folder, "--no-bots", *lifted, *flags)) as server,
    ):
        yield server


class WhotSeat(Seat):
    code = ""
    _reply: asyncio.Future[None] | None = None

    async def do(self, type: str, **fields: object) -> None:
        self._reply = asyncio.get_running_loop().create_future()
        self.send(msgpack.packb({"type": type, "id": 1, **fields}))
        await self._reply

    def answer(self, prompt: int, move: Message) -> None:
        self.send(msgpack.packb({"type": "move", "prompt": prompt, "move": move}))

    def receive(self, payload: bytes) -> None:
        message = msgpack.unpackb(payload)
        match message["type"]:
            case "state":
                self.see(message.get("prompt"))
                if message.get("result") and self is self.room.seats[0]:
                    self.send(msgpack.packb({"type": "start"}))
            case "room":
                self.code = message["code"]
            case "ok" if self._reply:
                self._reply.set_result(None)
            case "error" if self._reply and not self._reply.done():
                self._reply.set_exception(RuntimeError(message["message"]))
            case "error":
                self.room.load.faults.append(message["message"])

    def connection_lost(self, error: Exception | None) -> None:
        super().connection_lost(error)
        if self._reply and not self._reply.done():
            self._reply.set_exception(ConnectionError("the server closed a connection"))


class WhotRoom(Room):
    seats: list[WhotSeat]
    public = False

    async def greet(self) -> None:
        for number, port in enumerate(self.ports):
            self.seats.append(await WhotSeat(self).open(port, "/ws"))
            await self.seats[-1].do("hello", protocol=1, name=f"Player {number}")

    async def fill(self) -> None:
        if not self.seats:
            await self.greet()
        host, *guests = self.seats
        await host.do("create", game="whot", seats=SEATS, public=self.public)
        for guest in guests:
            await guest.do("join", room=host.code)

    async def deal(self) -> None:
        await self.seats[0].do("start")
