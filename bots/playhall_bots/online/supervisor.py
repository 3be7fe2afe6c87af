"""Keeping the built-in bots' worker processes running, and enough of them."""

import asyncio
import contextlib
import logging
import os
import sys
import time
from pathlib import Path

import psutil

from playhall_bots.arena.processes import ONE_THREAD, usable_cores
from playhall_bots.catalogue import BUILT_INS
from playhall_bots.online.process import HEARTBEAT

log = logging.getLogger(__name__)

FIRST_DELAY = 0.2
LONGEST_DELAY = 10.0
STEADY_SECONDS = 3.0  # a worker that lived this long did not fail at start-up
LOADING_SECONDS = 120.0  # until its first heartbeat
FROZEN_SECONDS = 5.0  # between later ones
LOAD_CHECK_SECONDS = 5.0
BUSY_SHARE = 0.7  # of one core


async def supervise_workers(url: str, key_file: Path) -> None:
    """Run until cancelled, and then end every worker."""
    families: dict[str, list[str]] = {}
    for kind, listing in BUILT_INS.items():
        families.setdefault(listing.process, []).append(kind)
    async with asyncio.TaskGroup() as group:
        for kinds in families.values():
            group.create_task(_grow_with_demand(kinds, url, key_file))


async def _grow_with_demand(kinds: list[str], url: str, key_file: Path) -> None:
    """Start with one worker, and add another while all are busy, up to one for each core."""
    workers: list[WorkerProcess] = []
    async with asyncio.TaskGroup() as group:
        while len(workers) < usable_cores():
            if min((worker.load() for worker in workers), default=1) > BUSY_SHARE:
                workers.append(WorkerProcess(kinds, url, key_file))
                group.create_task(workers[-1].keep_running())
            await asyncio.sleep(LOAD_CHECK_SECONDS)


class WorkerProcess:
    """One worker process, started again whenever it ends or freezes."""

    def __init__(self, kinds: list[str], url: str, key_file: Path) -> None:
        self._kinds = kinds
        # -P keeps files in the host's folder from shadowing our imports.
        self._command = [sys.executable, "-P", "-m", "playhall", "bot", *kinds, "--url", url]
        self._command += ["--offer", "--key-file", str(key_file), "--attached"]
        self._playing: psutil.Process | None = None  # set once it has loaded its bots

    def load(self) -> float:
        """Return the share of a core that the worker has used since the last call."""
        with contextlib.suppress(psutil.Error):
            return self._playing.cpu_percent() / 100 if self._playing else 0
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
            details = {"kinds": self._kinds, "status": outcome}
            log.warning("bot worker ended; restarting it", extra=details)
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
                if HEARTBEAT in output and self._playing is None:
                    self._playing = psutil.Process(process.pid)
                if text := output.replace(HEARTBEAT, b"").decode(errors="replace").strip():
                    log.warning("bot worker reported", extra={"kinds": self._kinds, "text": text})
            return await process.wait()
        finally:
            self._playing = None
            if process.returncode is None:
                with contextlib.suppress(ProcessLookupError):
                    process.kill()  # a worker holds nothing that is not stored
                await process.wait()

    async def _read(self, output: asyncio.StreamReader) -> bytes:
        async with asyncio.timeout(FROZEN_SECONDS if self._playing else LOADING_SECONDS):
            return await output.read(4096)
