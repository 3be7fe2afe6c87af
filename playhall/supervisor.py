"""Keeping the built-in bots' worker processes running beside a server."""

import asyncio
import contextlib
import logging
import os
import sys
import time
from pathlib import Path

from playhall_bots.catalogue import BUILT_INS

log = logging.getLogger(__name__)

FIRST_DELAY = 0.2
LONGEST_DELAY = 10.0
STEADY_SECONDS = 3.0  # a worker that lived this long did not fail at start-up

# A bot's matrices are small, and idle BLAS threads would spin on the server's cores.
_ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}


async def supervise_workers(url: str, key_file: Path) -> None:
    """Run until cancelled, and then end every worker."""
    processes: dict[str, list[str]] = {}
    for kind, listing in BUILT_INS.items():
        processes.setdefault(listing.process, []).append(kind)
    async with asyncio.TaskGroup() as group:
        for kinds in processes.values():
            group.create_task(_keep_running(kinds, url, key_file))


async def _keep_running(kinds: list[str], url: str, key_file: Path) -> None:
    # -P keeps files in the host's folder from shadowing our imports.
    command = [sys.executable, "-P", "-m", "playhall", "bot", *kinds, "--url", url]
    command += ["--offer", "--key-file", str(key_file), "--attached"]
    delay = FIRST_DELAY
    while True:
        started = time.monotonic()
        try:
            outcome: int | str = await _run(command, kinds)
        except OSError as error:
            outcome = str(error)
        steady = time.monotonic() - started > STEADY_SECONDS
        delay = FIRST_DELAY if steady else min(delay * 2, LONGEST_DELAY)
        log.warning("bot worker ended; restarting it", extra={"kinds": kinds, "status": outcome})
        await asyncio.sleep(delay)


async def _run(command: list[str], kinds: list[str]) -> int:
    process = await asyncio.create_subprocess_exec(
        *command,
        stdin=asyncio.subprocess.PIPE,  # the worker exits when this closes, even after SIGKILL
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
        env={**os.environ, **_ONE_THREAD},
        start_new_session=True,  # Ctrl-C is for the server, which then ends its workers
    )
    assert process.stdout is not None
    try:
        while output := await process.stdout.read(4096):
            text = output.decode(errors="replace").strip()
            log.warning("bot worker reported", extra={"kinds": kinds, "text": text})
        return await process.wait()
    finally:
        if process.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                process.kill()  # a worker holds nothing that is not stored
            await process.wait()
