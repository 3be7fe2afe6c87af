"""A contest's entries, and the processes that play for them."""

import asyncio
import os
import re
import secrets
import shlex
import string
import sys
import threading
from pathlib import Path

from playhall_bots.arena.contest.notes import NOTES_VARIABLE, NoteReader
from playhall_bots.arena.contest.program import Program
from playhall_bots.arena.processes import WORKER_ENVIRONMENT
from playhall_bots.catalogue import COMMAND_PREFIX, kinds, load_bot, locate_bot
from playhall_bots.kit.faults import GameFailed, RunFailed
from playhall_bots.llm.naming import MODEL_PREFIX
from playhall_protocol.base import Rules, printable
from playhall_protocol.errors import PlayhallError, quoted

OUTPUT_A_GAME = 2**20  # bytes; more is a flood
OUTPUT_KEPT = 16 * 2**20  # bytes, in an entrant's log
MOST_NO_SHOWS = 3  # then one that has never taken its seat is not started again
_CODE_LENGTH = 5


class ContestEntry:
    """One bot of the command line, with the file that keeps its output."""

    def __init__(self, spec: str, game: str, seats: int, rules: Rules) -> None:
        self.spec = spec
        # A command may play one game and exit, so it is run again for each.
        self.reusable = not spec.startswith(COMMAND_PREFIX)
        self.command = _python(spec, game, seats, rules) if self.reusable else _words(spec)
        self.is_model = spec.startswith(MODEL_PREFIX)
        self.no_shows = 0
        self.has_joined = False
        self._log: Path | None = None

    @property
    def given_up(self) -> bool:
        return self.no_shows >= MOST_NO_SHOWS and not self.has_joined

    def open_log(self, folder: Path, number: int, *, resumed: bool) -> None:
        name = re.sub(r"[^\w.]+", "-", self.spec, flags=re.ASCII)[-60:].strip("-")
        self._log = folder / f"{number}-{name}.log"
        self._log.open("ab" if resumed else "wb").close()

    def keep(self, heading: str, output: bytes, forfeit: str | None = None) -> None:
        """Add to the log. Once that is full, only forfeits are noted."""
        assert self._log is not None
        with self._log.open("ab") as log:
            kept = output[: max(0, OUTPUT_KEPT - log.tell())].rstrip(b"\n")
            if kept or forfeit:
                log.write(f"== {heading}\n".encode())
            if kept:
                log.write(kept + b"\n")
            if forfeit:
                log.write(f"== Forfeit: {printable(forfeit)}\n".encode())


def _python(spec: str, game: str, seats: int, rules: Rules) -> list[str]:
    """Return the command for a Python entrant, checking its spec without running its code."""
    if spec.partition(":")[0] not in kinds() and not spec.startswith(MODEL_PREFIX):
        locate_bot(spec)
    elif objection := load_bot(spec).offer.objection(game, seats, rules.model_dump()):
        raise PlayhallError(objection)
    return [
        sys.executable,
        "-P",
        "-m",
        "playhall_bots.arena.contest.python_entrant",
        spec,
        "{url}",
        "{room}",
    ]


def _words(spec: str) -> list[str]:
    splitter = shlex.shlex(spec.removeprefix(COMMAND_PREFIX), posix=True)
    splitter.whitespace_split, splitter.commenters = True, ""
    if sys.platform == "win32":  # a path there may hold a backslash or an apostrophe
        splitter.escape, splitter.quotes = "", '"'
    try:
        words = list(splitter)
    except ValueError as error:
        raise PlayhallError(f"{quoted(spec, 80)} is not a command: {error}") from None
    if not words:
        raise PlayhallError("cmd: needs a command, as in 'cmd:node bot.mjs {url} {room}'")
    return words


class EntrantProcess:
    """One running copy of an entry. Its own room code identifies it when it joins."""

    def __init__(self, entry: ContestEntry, url: str, notes_folder: Path) -> None:
        self.entry = entry
        self.room = "".join(secrets.choice(string.ascii_uppercase) for _ in range(_CODE_LENGTH))
        self.notes = NoteReader(notes_folder / self.room)
        self._program = Program(entry.command, url, self.room)
        self._failure: str | None = None
        self._output = bytearray()
        self._reader: threading.Thread | None = None

    @property
    def started(self) -> bool:
        return self._reader is not None

    def start(self) -> None:
        source, sink = os.pipe()
        self._reader = threading.Thread(target=self._read, args=(source,), daemon=True)
        self._reader.start()
        environment = {**os.environ, **WORKER_ENVIRONMENT, "PYTHONUNBUFFERED": "1"}
        del environment["PYTHONSAFEPATH"]  # a script imports its neighbours as it would elsewhere
        if self.entry.reusable:
            environment[NOTES_VARIABLE] = str(self.notes.path)
        try:
            self._program.start(sink, environment)
        except PlayhallError as error:
            self._failure = str(error)
        finally:
            os.close(sink)

    def fault(self) -> str | None:
        """Return why the process cannot play any more, or None if it can."""
        if self._failure is None and (status := self._program.exit_status) is not None:
            self.notes.read()
            return self.notes.fault or f"it exited with status {status}"
        return self._failure

    def excuse(self) -> GameFailed | RunFailed | None:
        """Return its fault if that is no forfeit, but leaves the game without a result."""
        # Any but a model could say that a game had failed, so as not to lose it.
        return self.notes.failure if self.entry.is_model else None

    def take_output(self) -> bytes:
        taken = bytes(self._output)
        del self._output[: len(taken)]
        return taken[:OUTPUT_A_GAME]

    async def stop(self) -> None:
        await asyncio.to_thread(self.kill)

    def kill(self) -> None:
        self._program.stop(grace=0)
        if self._reader:
            self._reader.join(0.5)  # for its last words; a stray child may hold the pipe open

    def _read(self, source: int) -> None:
        with open(source, "rb", buffering=0) as pipe:
            while chunk := pipe.read(2**16):
                self._output += chunk
                if len(self._output) > OUTPUT_A_GAME:
                    self._failure = f"it printed more than {OUTPUT_A_GAME // 2**20} MiB in one game"
                    return
