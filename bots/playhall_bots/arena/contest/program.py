"""Starting and stopping an author's own command, for `playhall check` or a contest."""

import contextlib
import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence

import psutil

from playhall_protocol.errors import PlayhallError, quoted

STANDARD_ERROR = 2
GRACE_SECONDS = 2


class Program:
    def __init__(self, command: Sequence[str], url: str, room: str) -> None:
        self._command = [word.replace("{url}", url).replace("{room}", room) for word in command]
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def exit_status(self) -> int | None:
        return self._process.poll() if self._process else None

    def start(self, output: int = STANDARD_ERROR, env: Mapping[str, str] | None = None) -> None:
        """Start the command, with all that it prints going to the file descriptor `output`."""
        try:
            self._process = subprocess.Popen(
                self._command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                env=env,
                start_new_session=True,  # so that its children can be found once it has gone
            )
        except OSError as error:
            name = quoted(self._command[0], 80)
            raise PlayhallError(f"cannot run {name}: {error.strerror}") from None

    def stop(self, grace: float = GRACE_SECONDS) -> None:
        """Stop the command and its children, since it may be a wrapper such as `npm start`."""
        if self._process is None:
            return
        family = []
        if self.exit_status is None:
            with contextlib.suppress(psutil.NoSuchProcess):
                parent = psutil.Process(self._process.pid)
                family = [parent, *parent.children(recursive=True)]
        end_processes(family, grace)
        if sys.platform != "win32":
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()


def end_processes(processes: list[psutil.Process], grace: float) -> None:
    """Ask them to end, and kill those that are still there after `grace` seconds."""
    for end, patience in ((psutil.Process.terminate, grace), (psutil.Process.kill, 0)):
        for process in processes:
            with contextlib.suppress(psutil.NoSuchProcess):
                end(process)
        _, processes = psutil.wait_procs(processes, patience)
