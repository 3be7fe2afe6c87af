"""Start-up, a player's history and the leaderboard, as the stored games grow tenfold.

python -m benchmarks.server.archive

Real games are played first, and then stored again and again under new ids and players. The files
are fresh in the system's cache, as they are on a running server. The larger takes about 7 GiB.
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
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

from benchmarks.server.load import SEATS, TIMEOUT_SECONDS, Load
from benchmarks.server.measure import run
from benchmarks.server.report import parser_for, print_hardware, print_table
from benchmarks.server.whot import WhotRoom, playhall, running
from playhall_protocol.records import Record
from playhall_server.rooms.archive import writes_for
from playhall_server.storage.sqlite import SqliteStore
from playhall_server.storage.writes import HistoryRow, Player
from tests.support.ratings import rated_game
from tests.support.server import Server
from tests.support.wire import Wire

GAMES_PER_PLAYER = 60  # more than a page of history
BATCH = 20_000
STARTS = 5


async def real_games(count: int) -> list[Record]:
    with playhall() as server, Load() as load, closing(sqlite3.connect(server.db)) as db:
        await load.seat([WhotRoom(load, server.port) for _ in range(10)])
        await load.play()
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while db.execute("SELECT count(*) FROM games").fetchone()[0] < count:
                await asyncio.sleep(0.1)
        rows = db.execute("SELECT record FROM games LIMIT ?", [count])
        return [Record.model_validate_json(text) for (text,) in rows]


async def fill(path: Path, games: int, samples: list[Record]) -> list[str]:
    """Store that many games, and return their players' tokens."""
    rng = random.Random(games)
    tokens = [rng.randbytes(21).hex() for _ in range(max(SEATS, games * SEATS // GAMES_PER_PLAYER))]
    players = [
        Player(rng.randbytes(8).hex(), hashlib.sha256(token.encode()).hexdigest(), "Ada", False)
        for token in tokens
    ]
    began_ms = int(time.time() - games) * 1000
    store = SqliteStore(path, flush=False)
    await store.commit([*players])
    # The tables' sizes are what matters, so each player is rated once and each text is reused.
    tables = [players[first : first + SEATS] for first in range(0, len(players), SEATS)]
    await store.commit([rated_game("whot", [one.id for one in table], 0) for table in tables])
    stored = [writes_for(record, 0) for record in samples]
    for first in range(0, games, BATCH):
        records, histories = [], []
        for number in range(first, min(games, first + BATCH)):
            game_id, ended_ms = rng.randbytes(16).hex(), began_ms + 1000 * number
            finished, *played, _ = rng.choice(stored)
            records.append(finished._replace(id=game_id, ended_ms=ended_ms))
            histories += [
                HistoryRow(player.id, ended_ms, game_id, row.summary)
                for player, row in zip(rng.sample(players, SEATS), played, strict=True)
            ]
        await store.commit([*records, *sorted(histories)])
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


async def timings(sizes: list[int], samples: list[Record], requests: int) -> list[dict[str, float]]:
    """Return the figures for each size. The servers take turns, so noise affects both alike."""
    probes: dict[str, tuple[Callable[[Server, str], Awaitable[float]], int]] = {
        "start-up ms": (start_up, STARTS),
        "list_games ms": (history, requests),
        "leaderboard ms": (leaderboard, requests),
    }
    with ExitStack() as stack:
        servers, figures = [], []
        for games in sizes:
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            server = Server(folder, "--no-bots", "--no-limits")
            tokens = await fill(server.db, games, samples)
            figures.append({"players": len(tokens), "file MiB": server.db.stat().st_size / 2**20})
            servers.append((stack.enter_context(running(server)), tokens))
        for name, (probe, times) in probes.items():
            rounds = [
                [await probe(server, random.choice(tokens)) for server, tokens in servers]
                for _ in range(times)
            ]
            for figure, taken in zip(figures, zip(*rounds, strict=True), strict=True):
                figure[name] = median(taken)
    return figures


async def archive(options: argparse.Namespace) -> None:
    samples = await real_games(options.samples)
    few, many = await timings([options.few, options.many], samples, options.requests)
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
        few=(100_000, "games in the smaller database"),
        many=(1_000_000, "games in the larger"),
        samples=(200, "real games to copy"),
        requests=(200, "requests of each kind"),
    ).parse_args()
    print_hardware()
    run(archive(options))


if __name__ == "__main__":
    main()
