"""Measuring processes while a load runs."""

import asyncio
import gc
import resource
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass
from time import perf_counter, process_time
from typing import Any, TypeVar

import psutil
import uvloop

from benchmarks.server.load import Load, Room

WARM_UP_MOVES = 20_000  # enough for Node's compiler to have done its work
SPARE_FILES = 200

T = TypeVar("T")


def run(benchmark: Coroutine[Any, Any, T], connections: int = 0) -> T:
    """Run a benchmark, with the limit on open files raised for that many connections."""
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = connections + SPARE_FILES
    if most != resource.RLIM_INFINITY and most < needed:
        benchmark.close()
        raise SystemExit(f"this needs {needed} open files, and `ulimit -Hn` allows {most}")
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, needed), most))
    gc.disable()  # its pauses would be read as the server's latency
    return uvloop.run(benchmark)


def _family(pid: int) -> list[psutil.Process]:
    process = psutil.Process(pid)
    return [process, *process.children(recursive=True)]


def cpu_seconds(pid: int) -> float:
    """Return the user and system time of a process and its children, both living and ended."""
    total = 0.0
    for process in _family(pid):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


async def settled_kib(pid: int) -> float:
    """Return a process's resident memory, after a second for it to settle."""
    await asyncio.sleep(1)
    return sum(process.memory_info().rss for process in _family(pid)) / 1024


def percentile_ms(seconds: Sequence[float], percent: float) -> float:
    return 1000 * sorted(seconds)[int(len(seconds) * percent / 100)] if seconds else 0


@dataclass(frozen=True)
class Window:
    seconds: float
    latencies: list[float]
    lateness: list[float]
    cpu: list[float]  # seconds, for each process that was watched
    generator_cpu: float

    @property
    def rate(self) -> float:
        return len(self.latencies) / self.seconds

    def cpu_per_move(self, process: int = 0) -> float:
        """Return the CPU time of one move, in microseconds."""
        return 1e6 * self.cpu[process] / len(self.latencies)

    def cells(self) -> dict[str, str]:
        return {
            "CPU µs/move": f"{self.cpu_per_move():.0f}",
            "moves/s": f"{self.rate:,.0f}",
            "p50 ms": f"{percentile_ms(self.latencies, 50):.1f}",
            "p99 ms": f"{percentile_ms(self.latencies, 99):.1f}",
            "server busy": f"{self.cpu[0] / self.seconds:.0%}",
            "generator busy": f"{self.generator_cpu / self.seconds:.0%}",
        }


async def watch(load: Load, seconds: float, *pids: int) -> Window:
    """Measure a load that is playing. A run with any refusal or lost connection is void."""
    before = [cpu_seconds(pid) for pid in pids]
    load.latencies, load.lateness = [], []
    began, own_cpu = perf_counter(), process_time()
    await asyncio.sleep(seconds)
    elapsed, own_cpu = perf_counter() - began, process_time() - own_cpu
    used = [cpu_seconds(pid) - start for pid, start in zip(pids, before, strict=True)]
    if load.faults or not load.latencies:
        raise RuntimeError(f"the load failed: {load.faults[:3] or 'no move was made'}")
    return Window(elapsed, load.latencies[:], load.lateness[:], used, own_cpu)


async def measure(
    kind: type[Room],
    rooms: int,
    seconds: float,
    ports: Sequence[int],
    pids: Sequence[int],
    rate: float = 0,
) -> Window:
    """Measure rooms that make `rate` moves a second in all, or as many as they can if it is 0."""
    with Load() as load:
        await load.seat([kind(load, *ports) for _ in range(rooms)])
        await load.play()
        warm_by = perf_counter() + 2 * seconds
        while len(load.latencies) < WARM_UP_MOVES and perf_counter() < warm_by:
            await asyncio.sleep(0.1)
        if rate:
            load.slow_to(rooms / rate)
            await asyncio.sleep(2 * load.pace)
        return await watch(load, seconds, *pids)
