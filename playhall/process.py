"""Running a long-lived coroutine as a well-behaved process."""

import asyncio
import contextlib
import os
import signal
import sys
import threading
from collections.abc import Coroutine


def run_until_stopped(work: Coroutine[object, object, None]) -> None:
    """Ctrl-C and SIGTERM cancel the work, which then tidies up and exits with status 0."""

    async def main() -> None:
        task = asyncio.ensure_future(work)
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


def _cancel_once(task: asyncio.Task[None]) -> None:
    # A second Ctrl-C would cut short the tidying up that the first began.
    if not task.cancelling():
        task.cancel()


def _allow_many_sockets() -> None:
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 65_536 if hard == resource.RLIM_INFINITY else hard
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def exit_with_parent() -> None:
    """Exit when standard input closes, as the parent's pipe does however the parent dies."""

    def watch() -> None:
        while os.read(sys.stdin.fileno(), 1024):
            pass
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
