"""How many workers a server starts."""

import asyncio
import sys

import pytest

from playhall_bots.online import supervisor
from playhall_bots.online.supervisor import WorkerProcess, most_workers

BUSY_WORKER = "import os\nwhile True: os.write(1, b'\\0'); sum(range(10**6))"
# As a venv's python.exe does on Windows, it starts the real process and waits.
LAUNCHER = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {BUSY_WORKER!r}])"


@pytest.mark.parametrize(
    ("cores", "megabytes", "workers"),
    [(1, 512, 1), (1, 8192, 1), (16, 512, 1), (16, 128, 1), (16, 1024, 4), (4, 8192, 4)],
)
def test_the_workers_fit_the_cores_and_the_memory(cores, megabytes, workers, monkeypatch):
    monkeypatch.setattr(supervisor, "usable_cores", lambda: cores)
    monkeypatch.setattr(supervisor, "usable_memory", lambda: megabytes * 2**20)
    assert most_workers() == workers


async def test_a_worker_behind_a_launcher_is_seen_to_be_busy():
    worker = WorkerProcess([sys.executable, "-c", LAUNCHER])
    running, loads = asyncio.create_task(worker.keep_running()), []
    try:
        async with asyncio.timeout(60):
            while sum(load > 0 for load in loads) < 3:  # a launcher alone uses nothing once started
                await asyncio.sleep(0.1)
                loads.append(worker.load())
    finally:
        running.cancel()
        await asyncio.wait([running])
    assert loads[-1] > 0
