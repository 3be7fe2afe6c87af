"""The latency of paced rooms, alone and beside one bad client, with the server's limits on.

python -m benchmarks.server.neighbours
"""

import argparse
import asyncio
import multiprocessing
from collections.abc import Iterator
from contextlib import contextmanager

from benchmarks.server.bad_clients import BAD_CLIENTS, run_bad_client
from benchmarks.server.load import SEATS, TIMEOUT_SECONDS, Load
from benchmarks.server.measure import run, watch
from benchmarks.server.report import parser_for, print_hardware, print_table
from benchmarks.server.whot import WhotRoom, playhall
from tests.support.server import Server

NOBODY = "nobody"
WARM_UP_SECONDS = 2.0


class ListedRoom(WhotRoom):
    public = True  # so that the lobby is a long answer for the client that never reads


def times_cut_off(server: Server) -> int:
    lines = server.get("metrics")[2].decode().splitlines()
    counts = (line.split()[-1] for line in lines if line.startswith("playhall_cut_off_total"))
    return int(sum(map(float, counts)))


@contextmanager
def with_bad_client(name: str, port: int, room: str, seconds: float) -> Iterator[None]:
    if name == NOBODY:
        yield
        return
    processes = multiprocessing.get_context("spawn")
    begun = processes.Event()
    process = processes.Process(
        target=run_bad_client, args=(name, port, room, seconds + TIMEOUT_SECONDS, begun)
    )
    process.start()
    try:
        begun.wait(TIMEOUT_SECONDS)
        yield
        if not (begun.is_set() and process.is_alive()):
            raise RuntimeError(f"the bad client ({name}) did not last the run")
    finally:
        process.kill()
        process.join()


async def beside(name: str, options: argparse.Namespace) -> dict[str, str]:
    with playhall(limits=True) as server, Load(options.pace) as load:
        await load.seat([ListedRoom(load, server.port) for _ in range(options.rooms)])
        with with_bad_client(name, server.port, load.rooms[0].seats[0].code, options.seconds):
            await load.play()
            await asyncio.sleep(WARM_UP_SECONDS)
            window = await watch(load, options.seconds, server.process.pid)
        cells = window.cells()
        del cells["CPU µs/move"]  # the neighbour's share would be counted in it
        return {**cells, "times cut off": str(times_cut_off(server))}


async def neighbours(options: argparse.Namespace) -> None:
    rows = {name: await beside(name, options) for name in [NOBODY, *options.only]}
    print_table(f"{options.rooms} rooms, beside", rows)


def main() -> None:
    parser = parser_for(
        __doc__,
        rooms=(60, "paced rooms; the limit on one address's connections allows 74"),
        pace=(0.25, "seconds between a room's moves"),
        seconds=(10.0, "length of each run"),
    )
    parser.add_argument("--only", nargs="+", choices=BAD_CLIENTS, default=list(BAD_CLIENTS))
    options = parser.parse_args()
    print_hardware()
    run(neighbours(options), options.rooms * SEATS)


if __name__ == "__main__":
    main()
