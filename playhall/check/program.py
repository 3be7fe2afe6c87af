"""The author's own command, when the check is asked to run it."""

import contextlib
import subprocess
from collections.abc import Sequence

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

    def start(self) -> None:
        try:
            # Standard output is the report's.
            self._process = subprocess.Popen(
                self._command, stdin=subprocess.DEVNULL, stdout=STANDARD_ERROR
            )
        except OSError as error:
            name = quoted(self._command[0], 80)
            raise PlayhallError(f"cannot run {name}: {error.strerror}") from None

    def stop(self) -> None:
        """Its children too, since the command may be a wrapper such as `npm start`."""
        if self._process is None or self.exit_status is not None:
            return
        family = []
        with contextlib.suppress(psutil.NoSuchProcess):
            parent = psutil.Process(self._process.pid)
            family = [parent, *parent.children(recursive=True)]
        for end in (psutil.Process.terminate, psutil.Process.kill):
            for process in family:
                with contextlib.suppress(psutil.NoSuchProcess):
                    end(process)
            _, family = psutil.wait_procs(family, GRACE_SECONDS)
        self._process.wait()
