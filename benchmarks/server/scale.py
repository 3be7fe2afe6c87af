"""One node at size: its memory, its latency at a human pace, and its CPU as rooms grow.

python -m benchmarks.server.scale
"""

import argparse
import asyncio
from time import perf_counter

from benchmarks.server.compare import CONTENDERS, speed
from benchmarks.server.load import SEATS, Load, for_each
from benchmarks.server.measure import Window, percentile_ms, run, settled_kib, watch
from benchmarks.server.report import parser_for, print_hardware, print_table
from benchmarks.server.sockets import PING
from benchmarks.server.whot import WhotRoom, WhotSeat, playhall

LATE_MS = 10  # a generator this far behind would blur the latencies that it reports
PING_SECONDS = 0.005
PAUSE_SECONDS = 0.05
MEMORY_SAMPLES = 10


class PauseProbe(WhotSeat):
    """Times WebSocket pings, which wait for the server's loop and for nothing else."""

    async def time_pings(self, round_trips: list[float]) -> None:
        while True:
            self._pong = asyncio.get_running_loop().create_future()
            began = perf_counter()
            self.send(b"", PING)
            round_trips.append(await self._pong - began)
            await asyncio.sleep(PING_SECONDS)

    def ponged(self) -> None:
        if not self._pong.cancelled():
            self._pong.set_result(perf_counter())


async def sample_memory(pid: int, every: float, samples: list[float]) -> None:
    while True:
        await asyncio.sleep(every - 1)
        samples.append(await settled_kib(pid) / 1024)


async def paced_run(count: int, pace: float, seconds: float) -> None:
    with playhall() as server, Load(pace) as load:
        pid = server.process.pid
        rooms = [WhotRoom(load, server.port) for _ in range(count)]
        empty = await settled_kib(pid)
        await for_each(rooms, WhotRoom.greet)
        memory = {"after hello": await settled_kib(pid)}
        await load.seat(rooms)
        memory["seated in rooms"] = await settled_kib(pid)
        await load.play()
        await asyncio.sleep(pace)
        probe = await PauseProbe(rooms[0]).open(server.port, "/ws")
        await probe.do("hello", protocol=1, name="Probe")
        pings: list[float] = []
        mib: list[float] = []
        gauges = [
            asyncio.create_task(probe.time_pings(pings)),
            asyncio.create_task(sample_memory(pid, seconds / MEMORY_SAMPLES, mib)),
        ]
        window = await watch(load, seconds, pid)
        for gauge in gauges:
            gauge.cancel()
        memory["in play"] = await settled_kib(pid)

    connections = count * SEATS
    rows = {
        stage: {"KiB each": f"{(kib - empty) / connections:.1f}", "MiB in all": f"{kib / 1024:.0f}"}
        for stage, kib in memory.items()
    }
    print_table(f"{connections:,} connections", rows)
    cells = {**window.cells(), "worst ms": f"{1000 * max(window.latencies):.0f}"}
    print_table(f"a move every {pace:g} s", {f"{count:,} rooms": cells})
    slow = sum(ping > PAUSE_SECONDS for ping in pings)
    print(
        f"Of {len(pings):,} pings of the loop, 99% took under {percentile_ms(pings, 99):.0f} ms,"
        f" {slow} took over {1000 * PAUSE_SECONDS:.0f} ms, and the slowest {1000 * max(pings):.0f}."
    )
    print("MiB, at even steps through the run:", *(f"{sample:.0f}" for sample in mib))
    late = percentile_ms(window.lateness, 99)
    verdict = "kept up" if late < LATE_MS else "DID NOT KEEP UP, so the latencies are too high"
    print(f"{window.rate * pace / count:.1%} of the {count / pace:,.0f} moves a second asked for.")
    print(f"The generator {verdict}: 99% of moves went within {late:.1f} ms of their time.")


async def growth(sizes: list[int], seconds: float, runs: int) -> None:
    windows: dict[int, list[Window]] = {size: [] for size in sizes}
    for _ in range(runs):
        for size, taken in windows.items():
            taken.append(await speed(CONTENDERS["playhall"], size, seconds))
    best = {size: min(taken, key=Window.cpu_per_move) for size, taken in windows.items()}
    base = best[sizes[0]].cpu_per_move()
    rows = {
        f"{size:,} rooms": {**window.cells(), "CPU ratio": f"{window.cpu_per_move() / base:.2f}"}
        for size, window in best.items()
    }
    print_table("flat out", rows)


async def scale(options: argparse.Namespace) -> None:
    if options.rooms:
        await paced_run(options.rooms, options.pace, options.paced)
    if options.runs:
        await growth([options.few, options.many], options.seconds, options.runs)


def main() -> None:
    options = parser_for(
        __doc__,
        rooms=(2500, "paced rooms of four connections; 0 leaves them out"),
        pace=(2.5, "seconds between a paced room's moves"),
        paced=(600.0, "seconds of paced play"),
        few=(100, "rooms in the smaller flat-out run"),
        many=(1000, "rooms in the larger"),
        seconds=(12.0, "length of each flat-out run"),
        runs=(3, "flat-out runs of each size, of which the best is shown; 0 leaves them out"),
    ).parse_args()
    print_hardware()
    run(scale(options), SEATS * max(options.rooms, options.few, options.many))


if __name__ == "__main__":
    main()
