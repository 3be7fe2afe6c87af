"""Start-up, a player's history and the leaderboard, as the stored games grow tenfold.

python -m benchmarks.server.archive

Real games are played first, and then stored again and again under new ids and players. The files
are fresh in the system's cache, as they are on a running server. The larger takes about 700 MiB.
"""

import argparse
import asyncio
import hashlib
import json
import random
import sqlite3
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path
from statistics import median
from types import SimpleNamespace

from benchmarks.server.load import PATIENCE, SEATS, Load
from benchmarks.server.measure import run
from benchmarks.server.report import parser_for, print_hardware, print_table
from benchmarks.server.whot import WhotRoom, playhall, running
from playhall_protocol.records import Record, RecordPlayer
from playhall_server.rooms.archive import writes_for
from playhall_server.storage.sqlite import SqliteStore
from playhall_server.storage.writes import Player
from tests.support.server import Server
from tests.support.wire import Wire

GAMES_PER_PLAYER = 60  # more than a page of history
BATCH = 1000
STARTS = 3


async def real_games(count: int) -> list[Record]:
    with playhall() as server, Load() as load, closing(sqlite3.connect(server.db)) as db:
        await load.seat([WhotRoom(load, server.port) for _ in range(10)])
        await load.play()
        async with asyncio.timeout(PATIENCE):
            while db.execute("SELECT count(*) FROM games").fetchone()[0] < count:
                await asyncio.sleep(0.1)
        rows = db.execute("SELECT record FROM games LIMIT ?", [count])
        return [Record.model_validate_json(text) for (text,) in rows]


class Finished:
    """As much of a room's match as the archive reads."""

    def __init__(self, record: Record) -> None:
        self.engine = SimpleNamespace(sides=dict)  # Whot! has none
        self.record = lambda: record


async def fill(path: Path, games: int, samples: list[Record]) -> list[str]:
    """Store that many games, and give their players' tokens."""
    rng = random.Random(games)
    tokens = [rng.randbytes(21).hex() for _ in range(max(SEATS, games * SEATS // GAMES_PER_PLAYER))]
    players = [
        Player(rng.randbytes(8).hex(), hashlib.sha256(token.encode()).hexdigest(), "Ada", False)
        for token in tokens
    ]
    seats = [RecordPlayer(player=player.id, name=player.name) for player in players]
    began_ms = int(time.time() - games) * 1000
    store = SqliteStore(path)
    await store.commit([*players])
    for first in range(0, games, BATCH):
        writes = []
        for number in range(first, min(games, first + BATCH)):
            renamed = {"id": rng.randbytes(16).hex(), "players": tuple(rng.sample(seats, SEATS))}
            record = rng.choice(samples).model_copy(update=renamed)
            writes += writes_for(Finished(record), began_ms + 1000 * number)
        await store.commit(writes)
    await store.close()
    return tokens


async def milliseconds(action: Awaitable[object]) -> float:
    began = time.perf_counter()
    await action
    return 1000 * (time.perf_counter() - began)


async def start_up(server: Server, _: str) -> float:
    server.stop()
    return await milliseconds(asyncio.to_thread(server.start))


async def history(server: Server, token: str) -> float:
    client = await Wire.greeted(server.ws, binary=True, token=token)
    taken = await milliseconds(client.do("list_games"))
    client.drop()
    assert client.last("games")["games"]
    return taken


async def leaderboard(server: Server, _: str) -> float:
    fetch = asyncio.create_task(asyncio.to_thread(server.get, "api/leaderboard?game=whot"))
    taken = await milliseconds(fetch)
    assert json.loads(fetch.result()[2])
    return taken


async def timings(games: int, samples: list[Record], requests: int) -> dict[str, float]:
    probes: dict[str, tuple[Callable[[Server, str], Awaitable[float]], int]] = {
        "start-up ms": (start_up, STARTS),
        "list_games ms": (history, requests),
        "leaderboard ms": (leaderboard, requests),
    }
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder, "--no-bots", "--no-limits")
        tokens = await fill(server.db, games, samples)
        figures = {"players": len(tokens), "file MiB": server.db.stat().st_size / 2**20}
        with running(server):
            for name, (probe, times) in probes.items():
                asking = random.choices(tokens, k=times)
                figures[name] = median([await probe(server, token) for token in asking])
    return figures


async def archive(options: argparse.Namespace) -> None:
    samples = await real_games(options.samples)
    few = await timings(options.few, samples, options.requests)
    many = await timings(options.many, samples, options.requests)
    rows = {
        name: {
            f"{options.few:,} games": f"{few[name]:,.2f}".removesuffix(".00"),
            f"{options.many:,} games": f"{many[name]:,.2f}".removesuffix(".00"),
            "ratio": f"{many[name] / few[name]:.2f}",
        }
        for name in few
    }
    print_table("medians", rows)


def main() -> None:
    options = parser_for(
        __doc__,
        few=(10_000, "games in the smaller database"),
        many=(100_000, "games in the larger"),
        samples=(200, "real games to copy"),
        requests=(200, "requests of each kind"),
    ).parse_args()
    print_hardware()
    run(archive(options))


if __name__ == "__main__":
    main()
