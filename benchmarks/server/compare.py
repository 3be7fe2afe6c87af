"""Playhall beside Colyseus, boardgame.io and a bare `websockets` fan-out, under the same load.

python -m benchmarks.server.compare

Only Playhall stores its moves. Each run has a fresh server, and the one with the least CPU a move
is shown. Memory is taken on another, with its players seated and making no move.

The peers run with `bufferutil` and small views, and Colyseus with its default transport.
"""

import argparse
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import NamedTuple

from benchmarks.server import rivals
from benchmarks.server.load import SEATS, Load, Room
from benchmarks.server.measure import Window, measure, run, settled_kib
from benchmarks.server.report import parser_for, print_hardware, print_table
from benchmarks.server.whot import WhotRoom, playhall
from tests.support.programs import Program
from tests.support.server import Server


class Contender(NamedTuple):
    serve: Callable[[], AbstractContextManager[Server | Program]]
    room: type[Room]


CONTENDERS = {
    "playhall": Contender(playhall, WhotRoom),
    "colyseus": Contender(rivals.colyseus, rivals.ColyseusRoom),
    "boardgame.io": Contender(rivals.boardgame, rivals.BoardgameRoom),
    "floor": Contender(rivals.floor, rivals.FloorRoom),
}


async def speed(contender: Contender, rooms: int, seconds: float, rate: float = 0) -> Window:
    with contender.serve() as server:
        ports, pids = [server.port], [server.process.pid]
        return await measure(contender.room, rooms, seconds, ports, pids, rate)


async def idle_kib(contender: Contender, connections: int) -> float:
    rooms = max(1, connections // SEATS)
    with contender.serve() as server, Load() as load:
        # The first rooms pay for what is loaded only once.
        await load.seat([contender.room(load, server.port) for _ in range(10)])
        before = await settled_kib(server.process.pid)
        await load.seat([contender.room(load, server.port) for _ in range(rooms)])
        return (await settled_kib(server.process.pid) - before) / (rooms * SEATS)


async def compare(options: argparse.Namespace) -> None:
    runs: dict[str, list[Window]] = {name: [] for name in options.only}
    for _ in range(options.runs):
        for name, windows in runs.items():
            windows.append(
                await speed(CONTENDERS[name], options.rooms, options.seconds, options.rate)
            )
            print(f"{name}: {windows[-1].cpu_per_move():.0f} µs", file=sys.stderr, flush=True)
    best = {name: min(windows, key=Window.cpu_per_move) for name, windows in runs.items()}
    rows = {name: window.cells() for name, window in best.items()}
    for name, cells in rows.items():
        if options.idle:
            cells["idle KiB"] = f"{await idle_kib(CONTENDERS[name], options.idle):.1f}"
        if "playhall" in best:
            ratio = best["playhall"].cpu_per_move() / best[name].cpu_per_move()
            cells["Playhall's CPU ÷ its"] = f"{ratio:.2f}"
    print_table(f"{options.rooms} rooms", rows)


def main() -> None:
    parser = parser_for(
        __doc__,
        rooms=(100, "rooms in play"),
        seconds=(8.0, "length of each run, after warming up"),
        rate=(0, "moves a second in all; 0 is as many as the server can take"),
        runs=(3, "runs of each server"),
        idle=(4000, "connections for the memory figure; 0 leaves it out"),
    )
    parser.add_argument("--only", nargs="+", choices=CONTENDERS, default=list(CONTENDERS))
    options = parser.parse_args()
    print_hardware()
    if {"colyseus", "boardgame.io"} & set(options.only):
        rivals.install()
        print(rivals.versions())
    run(compare(options), max(options.idle, options.rooms * SEATS))


if __name__ == "__main__":
    main()
