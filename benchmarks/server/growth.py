"""What spectators, onlookers, entrants and a file's lines cost, at two sizes ten times apart.

python -m benchmarks.server.growth

Each size of the first three gets a fresh `playhall serve`, whose CPU time and memory are read.
"""

import asyncio
import contextlib
import json
import os
import subprocess
import tempfile
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.server.report import print_hardware, print_table
from tests.support.command import PLAYHALL
from tests.support.server import Server

MIB = 2**20
ARRIVAL_SECONDS = 0.02  # between spectators
SETTLE_SECONDS = 12  # for the last of the crowd to be announced
POLLS_EACH = 20
ROUNDS = 20
SHORT_GAME = {"game": "rps", "seats": 2, "rules": {"rounds": 1}}
LONGEST_STATE = 2048  # bytes, in that game


@dataclass
class Cost:
    cpu_seconds: float = 0
    sent_bytes: int = 0
    grown_bytes: int = 0
    note: str = ""


class Client:
    """Counts the bytes that it is sent, and answers any prompt."""

    def __init__(self, socket: ClientConnection, *, plays: bool) -> None:
        self._plays = plays
        self.received = 0
        self.latest: dict[str, Any] = {}  # by type
        self._socket = socket
        self._answers: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        self._reading = asyncio.create_task(self._read())

    async def _read(self) -> None:
        async for frame in self._socket:
            self.received += len(frame)
            if self._plays and len(frame) > LONGEST_STATE:
                continue  # parsing the standings would make the clients the bottleneck
            message = json.loads(frame)
            self.latest[message["type"]] = message
            if message["type"] in ("ok", "error") and message.get("id"):
                self._answers.put_nowait(message)
            elif message["type"] == "state" and (prompt := message["prompt"]):
                move = {
                    "type": "move",
                    "prompt": prompt["id"],
                    "move": prompt["moves"][message["seat"]],
                }
                await self._socket.send(json.dumps(move))

    async def do(self, type: str, **fields: object) -> None:
        await self._socket.send(json.dumps({"type": type, "id": 1, **fields}))
        answer = await self._answers.get()
        assert answer["type"] == "ok", answer


class Site:
    def __init__(self, server: Server, sockets: contextlib.AsyncExitStack) -> None:
        self.server, self._sockets = server, sockets
        self.process = psutil.Process(server.process.pid)
        self.clients: list[Client] = []

    async def client(self, *, bot: bool = False) -> Client:
        opening = connect(self.server.ws, proxy=None, ping_interval=None, max_size=None)
        client = Client(await self._sockets.enter_async_context(opening), plays=bot)
        await client.do("hello", protocol=1, name=f"Guest {len(self.clients)}", bot=bot)
        self.clients.append(client)
        return client

    async def tournament(self, entrants: int) -> tuple[Client, str]:
        director = await self.client()
        await director.do("create_tournament", format="swiss", rounds=ROUNDS, **SHORT_GAME)
        code = director.latest["tournament"]["code"]
        for _ in range(entrants):
            await (await self.client(bot=True)).do("join_tournament", code=code)
        return director, code

    @contextlib.contextmanager
    def measuring(self) -> Iterator[Cost]:
        cost, before = Cost(), self._totals()
        yield cost
        after = self._totals()
        cost.cpu_seconds = after.cpu_seconds - before.cpu_seconds
        cost.sent_bytes += after.sent_bytes - before.sent_bytes
        cost.grown_bytes = after.grown_bytes - before.grown_bytes

    def _totals(self) -> Cost:
        sent = sum(client.received for client in self.clients)
        return Cost(sum(self.process.cpu_times()[:2]), sent, self.process.memory_info().rss)


@contextlib.asynccontextmanager
async def fresh_site() -> AsyncIterator[Site]:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder, "--no-bots", "--no-limits").start()
        try:
            async with contextlib.AsyncExitStack() as sockets:
                yield Site(server, sockets)
        finally:
            server.stop()


async def spectators(count: int) -> Cost:
    async with fresh_site() as site:
        host = await site.client()
        await host.do("create", game="whot", seats=4)
        before = host.received
        with site.measuring() as cost:
            for _ in range(count):
                await (await site.client()).do("join", room=host.latest["room"]["code"], watch=True)
                await asyncio.sleep(ARRIVAL_SECONDS)
            await asyncio.sleep(SETTLE_SECONDS)
        assert all(len(one.latest["room"]["spectators"]) == count for one in site.clients)
        cost.note = f"{(host.received - before) / 1000:.0f} kB to the first phone"
        return cost


async def onlookers(count: int) -> Cost:
    async with fresh_site() as site:
        _, code = await site.tournament(256)
        await asyncio.sleep(4)  # for the entrants' own updates to end
        with site.measuring() as cost:
            for _ in range(count * POLLS_EACH):
                page = f"api/tournaments/{code}"
                _, _, body = await asyncio.to_thread(site.server.get, page, Accept_Encoding="gzip")
                cost.sent_bytes += len(body)
        cost.note = f"{1000 * cost.cpu_seconds / (count * POLLS_EACH):.2f} ms a poll"
        return cost


async def entrants(count: int) -> Cost:
    async with fresh_site() as site:
        director, code = await site.tournament(count)
        memory: dict[int, int] = {}  # by round
        with site.measuring() as cost:
            await director.do("start_tournament", code=code)
            while (latest := director.latest["tournament"])["status"] != "finished":
                memory[latest["round"]] = site.process.memory_info().rss
                await asyncio.sleep(0.05)
        shown = [f"{size / MIB:.0f}" for number, size in memory.items() if number % 5 == 0]
        cost.note = f"{', '.join(shown)} MiB at every fifth round"
        return cost


async def bad_lines(count: int) -> Cost:
    """Measure `playhall review`, less what it needs for a file of one such line."""

    def review(lines: int) -> Cost:
        with tempfile.TemporaryDirectory() as folder:
            file, report = Path(folder, "games.jsonl"), Path(folder, "report")
            file.write_text('{"game": "whot", "seats": 2, "moves": [[0,\n' * lines)
            with report.open("w") as output:
                process = subprocess.Popen([*PLAYHALL, "review", str(file)], stdout=output)
            usage = os.wait4(process.pid, 0)[2]
            seconds = usage.ru_utime + usage.ru_stime
            return Cost(seconds, report.stat().st_size, usage.ru_maxrss * 1024)

    floor, cost = review(1), review(count)
    cost.cpu_seconds -= floor.cpu_seconds
    cost.grown_bytes -= floor.grown_bytes
    return cost


LARGER_SIZES = {spectators: 200, onlookers: 100, entrants: 256, bad_lines: 500_000}


async def main() -> None:
    print_hardware()
    rows = {}
    for measure, larger in LARGER_SIZES.items():
        for count in (round(larger / 10), larger):
            cost = await measure(count)
            rows[f"{count:,} {measure.__name__.replace('_', ' ')}"] = {
                "CPU seconds": f"{cost.cpu_seconds:.2f}",
                "MB sent": f"{cost.sent_bytes / 1e6:.2f}",
                "MiB grown": f"{cost.grown_bytes / MIB:.1f}",
                "Also": cost.note,
            }
    print_table("Load", rows)


if __name__ == "__main__":
    asyncio.run(main())
