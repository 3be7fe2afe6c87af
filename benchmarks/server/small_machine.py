"""`playhall serve` with its bots on one core: its memory when idle, and what it can hold.

python -m benchmarks.server.small_machine

Memory is the proportional set size of all its processes. The kernel is not asked to enforce the
cap: the run fails if any sample passes it. It needs Linux, for `taskset`.

Run it on an idle machine, since other Python processes share its libraries and lower the figures.
"""

import argparse
import asyncio
import itertools
import os
import random
import tempfile
from time import perf_counter

import psutil

from benchmarks.server.load import SEATS, Load
from benchmarks.server.measure import cpu_seconds, percentile_ms, run, watch
from benchmarks.server.report import parser_for, print_hardware, print_table
from benchmarks.server.whot import WhotRoom, running
from playhall_bots.catalogue import BUILT_INS, listed_offer
from tests.support.server import PLAYHALL, Server
from tests.support.wire import Wire

PACE = 2.5  # seconds that a person takes over a move
SIZES = {"whot": 4, "avalon": 5, "werewolf": 7, "rps": 2}
# The dearest bots of each game, which fill a table around one person.
OPPONENTS = [
    ("whot", "dqn"),
    ("whot", "oga"),
    ("avalon", "sleuth"),
    ("avalon", "deeprole"),
    ("werewolf", "elder"),
    ("rps", "ngram"),
]


def pss_mib(server: Server) -> float:
    processes = [psutil.Process(server.process.pid), *server.workers()]
    return sum(process.memory_full_info().pss for process in processes) / 2**20


async def first_seatings(server: Server) -> dict[str, float]:
    """Return the seconds that each kind takes to sit down, the first time that it is asked."""
    host, waits = await Wire.greeted(server.ws), {}
    for kind, listing in reversed(BUILT_INS.items()):  # the strongest pays for numpy too
        game = next((game for game in listed_offer(listing).games if game in SIZES), None)
        if game is None:  # it plays only plug-ins
            continue
        await host.host(game, SIZES[game])
        began = perf_counter()
        await host.do("add_bot", kind=kind)
        waits[kind] = perf_counter() - began
        await host.do("leave")
    await host.socket.close()
    return waits


async def play_with_bots(server: Server, game: str, kind: str, seated: asyncio.Event) -> None:
    person = await Wire.greeted(server.ws)
    try:
        await person.host(game, SIZES[game], [kind] * (SIZES[game] - 1))
        await person.do("start")
        seated.set()
        while True:
            if prompt := person.prompt:
                await asyncio.sleep(random.uniform(0, 2 * PACE))
                await person.ask("move", prompt=prompt["id"], move=random.choice(prompt["moves"]))
            elif person.state and person.state["result"]:
                await person.do("start")
            else:
                await person.receive()
    finally:
        person.drop()


async def watch_memory(server: Server, cap: float, samples: list[float]) -> None:
    while True:
        samples.append(await asyncio.to_thread(pss_mib, server))
        if samples[-1] > cap:
            raise RuntimeError(f"the server took {samples[-1]:.0f} MiB")
        await asyncio.sleep(1)


async def fill(server: Server, options: argparse.Namespace) -> None:
    pid, samples = server.process.pid, []
    with Load(PACE) as load:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(watch_memory(server, options.cap, samples))]
            await load.seat([WhotRoom(load, server.port) for _ in range(options.rooms)])
            for game, kind in itertools.islice(itertools.cycle(OPPONENTS), options.tables):
                seated = asyncio.Event()
                tasks.append(group.create_task(play_with_bots(server, game, kind, seated)))
                await seated.wait()
            await load.play()
            window = await watch(load, options.seconds, pid)
            for task in tasks:
                task.cancel()
    cells = {
        "workers": str(len(server.workers())),
        "peak MiB": f"{max(samples):.0f}",
        "core busy": f"{window.cpu[0] / window.seconds:.0%}",
        "people's moves/s": f"{window.rate:.0f}",
        "p50 ms": f"{percentile_ms(window.latencies, 50):.0f}",
        "p99 ms": f"{percentile_ms(window.latencies, 99):.0f}",
    }
    print_table("in play", {f"{options.rooms} rooms, {options.tables} tables of bots": cells})


async def small_machine(options: argparse.Namespace) -> None:
    pinned = ["taskset", "--cpu-list", str(max(os.sched_getaffinity(0))), *PLAYHALL]
    usual_pause = {"PLAYHALL_BOT_PAUSE": "0.8"}
    with (
        tempfile.TemporaryDirectory() as folder,
        running(Server(folder, "--no-limits", env=usual_pause, command=pinned)) as server,
    ):
        print(f"Idle, with every bot on offer: {pss_mib(server):.0f} MiB.", flush=True)
        before = cpu_seconds(server.process.pid)
        waits = await first_seatings(server)
        slowest = max(waits, key=waits.__getitem__)
        print(
            f"With every bot loaded: {pss_mib(server):.0f} MiB, after"
            f" {cpu_seconds(server.process.pid) - before:.2f} s of CPU."
            f" The longest first wait was {waits[slowest]:.2f} s, for {slowest}.",
            flush=True,
        )
        if options.seconds:
            await fill(server, options)


def main() -> None:
    options = parser_for(
        __doc__,
        rooms=(500, f"rooms of four people, each making a move every {PACE:g} s"),
        tables=(30, "tables of one person and the dearest bots"),
        seconds=(120.0, "length of play; 0 leaves it out"),
        cap=(400, "MiB: what a machine of 512 MB leaves beside its operating system"),
    ).parse_args()
    print_hardware()
    run(small_machine(options), SEATS * options.rooms + options.tables)


if __name__ == "__main__":
    main()
