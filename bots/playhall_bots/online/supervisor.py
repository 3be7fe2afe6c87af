"""Keeping the built-in bots' worker processes running, and enough of them."""

import asyncio
import contextlib
import logging
import os
import sys
import time
from pathlib import Path

import psutil

from playhall_bots.arena.processes import ONE_THREAD
from playhall_bots.catalogue import BUILT_INS
from playhall_bots.machine import usable_cores, usable_memory
from playhall_bots.online.process import HEARTBEAT, HEARTBEAT_SECONDS

log = logging.getLogger(__name__)

FIRST_DELAY = 0.2
LONGEST_DELAY = 10.0
STEADY_SECONDS = 3.0  # a worker that lived this long did not fail at start-up
LOADING_SECONDS = 120.0  # until its first heartbeat
FROZEN_SECONDS = 5.0  # between later ones
LOAD_CHECK_SECONDS = 5.0
BUSY_SHARE = 0.7  # of one core
# Memory to set aside for each, with room for games in play.
SERVER_BYTES = 256 * 2**20  # with the operating system's
WORKER_BYTES = 160 * 2**20


def most_workers() -> int:
    """Return one for each core, or as many as fit in memory beside the server, but at least one."""
    return max(1, min(usable_cores(), (usable_memory() - SERVER_BYTES) // WORKER_BYTES))


async def supervise_workers(url: str, key_file: Path) -> None:
    """Start one worker, and add another while all are busy. When cancelled, end them all."""
    command = [sys.executable, "-P"]  # -P keeps files in the host's folder from shadowing ours
    command += ["-m", "playhall", "bot", *BUILT_INS, "--url", url]
    command += ["--offer", "--key-file", str(key_file), "--attached"]
    workers: list[WorkerProcess] = []
    most = most_workers()
    async with asyncio.TaskGroup() as group:
        while len(workers) < most:
            if min((worker.load() for worker in workers), default=1) > BUSY_SHARE:
                workers.append(WorkerProcess(command))
                group.create_task(workers[-1].keep_running())
            await asyncio.sleep(LOAD_CHECK_SECONDS)


class WorkerProcess:
    """One worker process, started again whenever it ends or freezes."""

    def __init__(self, command: list[str]) -> None:
        self._command = command
        # Set at its first heartbeat. On Windows a venv's python.exe is only a launcher, whose
        # child does the work.
        self._playing: list[psutil.Process] = []

    def load(self) -> float:
        """Return the share of a core that the worker has used since the last call."""
        with contextlib.suppress(psutil.Error):
            return sum(process.cpu_percent() for process in self._playing) / 100
        return 0

    async def keep_running(self) -> None:
        delay = FIRST_DELAY
        while True:
            started = time.monotonic()
            try:
                outcome: int | str = await self._run()
            except TimeoutError:
                outcome = "frozen"
            except (OSError, psutil.Error) as error:
                outcome = f"it could not be started: {error}"
            steady = time.monotonic() - started > STEADY_SECONDS
            delay = FIRST_DELAY if steady else min(delay * 2, LONGEST_DELAY)
            log.warning("bot worker ended; restarting it", extra={"status": outcome})
            await asyncio.sleep(delay)

    async def _run(self) -> int:
        process = await asyncio.create_subprocess_exec(
            *self._command,
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,  # the worker exits once this closes, even after SIGKILL
            stderr=asyncio.subprocess.STDOUT,
            env={**os.environ, **ONE_THREAD},
            start_new_session=True,  # Ctrl-C is for the server, which then ends its workers
        )
        assert process.stdout is not None
        try:
            while output := await self._read(process.stdout):
                if HEARTBEAT in output and not self._playing:
                    started = psutil.Process(process.pid)
                    self._playing = [started, *started.children()]
                if text := output.replace(HEARTBEAT, b"").decode(errors="replace").strip():
                    log.warning("bot worker reported", extra={"text": text})
            return await process.wait()
        finally:
            for child in self._playing[1:]:
                with contextlib.suppress(psutil.Error):
                    child.kill()
            self._playing = []
            if process.returncode is None:
                with contextlib.suppress(ProcessLookupError):
                    process.kill()  # a worker holds nothing that is not stored
                await process.wait()

    async def _read(self, output: asyncio.StreamReader) -> bytes:
        limit = FROZEN_SECONDS if self._playing else LOADING_SECONDS
        # Many short waits, so that the machine's sleep or our own stall uses up only one.
        for _ in range(round(limit / HEARTBEAT_SECONDS)):
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    return await output.read(4096)
        raise TimeoutError
