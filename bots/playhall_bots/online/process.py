"""Running a long-lived coroutine with signal handling and heartbeats."""

import asyncio
import contextlib
import os
import signal
import sys
from collections.abc import Coroutine

HEARTBEAT = b"\0"
HEARTBEAT_SECONDS = 0.5


def run_until_stopped(work: Coroutine[object, object, None], *, supervised: bool = False) -> None:
    """Ctrl-C and SIGTERM cancel the work, which then tidies up and exits with status 0.

    A `supervised` process shows its parent that it is alive, and exits when its parent has gone.
    """

    async def main() -> None:
        task = asyncio.ensure_future(work)
        if supervised:
            _beat()
        if sys.platform != "win32":
            for signum in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(signum, _cancel_once, task)
        await task

    with contextlib.suppress(asyncio.CancelledError, KeyboardInterrupt):
        if sys.platform == "win32":
            asyncio.run(main())
        else:
            import uvloop

            _allow_many_sockets()
            uvloop.run(main())


def _beat() -> None:
    try:
        os.write(sys.stdout.fileno(), HEARTBEAT)
    except OSError:  # the pipe closes however the parent dies
        os._exit(0)
    asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, _beat)


def _cancel_once(task: asyncio.Task[None]) -> None:
    # A second Ctrl-C would cut short the tidying up that the first began.
    if not task.cancelling():
        task.cancel()


def _allow_many_sockets() -> None:
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # Root may raise the hard limit too, and macOS allows no more than 10,240 whatever it says.
    for wanted in sorted({hard, 65_536, 10_240}, reverse=True):
        if soft == resource.RLIM_INFINITY or wanted <= soft:
            return
        with contextlib.suppress(ValueError, OSError):
            ceiling = hard if hard == resource.RLIM_INFINITY else max(hard, wanted)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
            return
