"""The servers that Playhall is compared with: starting each, and speaking its protocol."""

import asyncio
import itertools
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import msgpack
import psutil

from benchmarks.server.load import SEATS, Message, Room, Seat
from benchmarks.server.sockets import HOST, TEXT
from tests.support.programs import Program
from tests.support.server import free_port

PEERS = Path(__file__).parent / "peers"
_names = (f"room{number}" for number in itertools.count())


def install() -> None:
    if not (shutil.which("node") and shutil.which("npm")):
        raise SystemExit("the peers need Node.js 22 or later, and npm; or use --only playhall")
    installed = PEERS / "node_modules" / ".package-lock.json"
    pinned_at = (PEERS / "package-lock.json").stat().st_mtime
    if not installed.exists() or installed.stat().st_mtime < pinned_at:
        subprocess.run(["npm", "ci"], cwd=PEERS, check=True, stdout=sys.stderr)


def versions() -> str:
    pinned = json.loads((PEERS / "package.json").read_text())["dependencies"]
    node = subprocess.check_output(["node", "--version"], text=True).strip()
    return ", ".join([f"Node.js {node}", *(" ".join(package) for package in pinned.items())])


@contextmanager
def _serving(*command: object) -> Iterator[Program]:
    port = free_port()
    options = {"cwd": PEERS.parents[2], "env": {**os.environ, "NODE_ENV": "production"}}
    with tempfile.TemporaryDirectory() as folder:
        program = Program([*command, port], Path(folder, "log"), port, **options)
        try:
            sockets = psutil.Process(program.start().process.pid).net_connections()
            if any(socket.laddr.ip != HOST for socket in sockets):
                raise RuntimeError(f"{command} has a socket beyond loopback: {sockets}")
            yield program
        finally:
            program.stop()


colyseus = partial(_serving, "node", PEERS / "colyseus.js")
boardgame = partial(_serving, "node", PEERS / "boardgame.js")
floor = partial(_serving, sys.executable, "-m", "benchmarks.server.floor")


class FloorSeat(Seat):
    def answer(self, prompt: int, move: Message) -> None:
        self.send(msgpack.packb({"prompt": prompt, "move": move}))

    def receive(self, payload: bytes) -> None:
        self.see(msgpack.unpackb(payload)["prompt"])


class FloorRoom(Room):
    async def fill(self) -> None:
        path = f"/{next(_names)}"
        self.seats = [await FloorSeat(self).open(port, path) for port in self.ports]


class ColyseusSeat(Seat):
    """A frame is a one-byte code; a room's message goes on with its name and body in msgpack."""

    JOINED = bytes([10])
    MOVE = bytes([13]) + msgpack.packb("move")
    VIEW = bytes([13]) + msgpack.packb("view")

    def answer(self, prompt: int, move: Message) -> None:
        self.send(self.MOVE + msgpack.packb({"prompt": prompt, "move": move}))

    def receive(self, payload: bytes) -> None:
        if payload.startswith(self.VIEW):
            self.see(msgpack.unpackb(payload[len(self.VIEW) :])["prompt"])
        elif payload.startswith(self.JOINED):
            self.send(self.JOINED)
        else:
            self.room.load.faults.append(repr(payload))


class ColyseusRoom(Room):
    async def fill(self) -> None:
        route = "create/shedding"
        for port in self.ports:
            place = await self._reserve(port, route)
            path = f"/{place['processId']}/{place['roomId']}?sessionId={place['sessionId']}"
            self.seats.append(await ColyseusSeat(self).open(port, path))
            route = f"joinById/{place['roomId']}"

    async def _reserve(self, port: int, route: str) -> Message:
        reader, writer = await asyncio.open_connection(HOST, port)
        writer.write(f"POST /matchmake/{route} HTTP/1.0\r\nContent-Length: 2\r\n\r\n{{}}".encode())
        response = await reader.read()
        writer.close()
        return json.loads(response.partition(b"\r\n\r\n")[2])


class BoardgameSeat(Seat):
    """Socket.IO: 0 opens, 2 and 3 are ping and pong, 40 enters a namespace, 42 is an event."""

    ENTER, EVENT = b"40/shedding,", b"42/shedding,"

    def __init__(self, room: Room, match: str, player: str) -> None:
        super().__init__(room)
        self._match, self._player = match, player
        self._state_id = 0
        self.synced = asyncio.Event()

    def _emit(self, *event: object) -> None:
        self.send(self.EVENT + json.dumps(event).encode(), TEXT)

    def answer(self, prompt: int, move: Message) -> None:
        call = {
            "type": "move",
            "args": [{"prompt": prompt, "move": move}],
            "playerID": self._player,
        }
        action = {"type": "MAKE_MOVE", "payload": call}
        self._emit("update", action, self._state_id, self._match, self._player)

    def receive(self, payload: bytes) -> None:
        if payload.startswith(self.EVENT):
            event, _, body, *_ = json.loads(payload[len(self.EVENT) :])
            if event in ("sync", "update"):
                state = body["state"] if event == "sync" else body
                self._state_id = state["_stateID"]
                self.see(state["G"]["prompt"])
                self.synced.set()
        elif payload.startswith(self.ENTER):
            self._emit("sync", self._match, self._player, None, SEATS)
        elif payload.startswith(b"0"):
            self.send(self.ENTER, TEXT)
        elif payload == b"2":
            self.send(b"3", TEXT)


class BoardgameRoom(Room):
    async def fill(self) -> None:
        match = next(_names)
        for number, port in enumerate(self.ports):
            seat = BoardgameSeat(self, match, str(number))
            self.seats.append(await seat.open(port, "/socket.io/?EIO=4&transport=websocket"))
            await seat.synced.wait()
