"""What a Python entrant's process tells the arena that the protocol cannot: counters and faults.

It appends to a file before it sends its move or exits, so the arena never reads too early.
"""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, FiniteFloat, ValidationError

from playhall_bots.kit.counters import Totals, added_up
from playhall_bots.kit.faults import GameFailed, IllegalAnswer, RunFailed
from playhall_protocol.errors import PlayhallError

NOTES_VARIABLE = "PLAYHALL_ARENA_NOTES"  # holds the file's path
_MOST_BYTES = 2**24  # read at once
_LONGEST_CAUSE = 300


class Note(BaseModel):
    counted: dict[str, int | FiniteFloat] = {}  # since its last note
    fault: str | None = None
    fails: Literal["game", "run"] | None = None


def note_of(fault: PlayhallError) -> Note:
    cause = str(fault).partition("\n")[0]
    match fault:
        case IllegalAnswer():
            return Note(fault=f"it made an illegal move: {cause}")
        case GameFailed():
            return Note(fault=cause, fails="game")
        case RunFailed():
            return Note(fault=cause, fails="run")
    return Note(fault=cause)


def write_note(path: Path, note: Note) -> None:
    with path.open("ab") as file:
        file.write(note.model_dump_json().encode() + b"\n")


class NoteReader:
    """Reads one process's notes. `failure` is a fault that it says was none of its play."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.fault: str | None = None
        self.failure: GameFailed | RunFailed | None = None
        self._read_to = 0
        self._counted: list[Totals] = []

    def read(self) -> None:
        with suppress(FileNotFoundError), self.path.open("rb") as file:
            file.seek(self._read_to)
            whole_lines = file.read(_MOST_BYTES).rpartition(b"\n")[0]
            self._read_to += len(whole_lines)
            for line in whole_lines.splitlines():
                with suppress(ValidationError):
                    self._take(Note.model_validate_json(line))

    def take_counters(self) -> Totals:
        """Return what has been counted since the last call."""
        self.read()
        counted, self._counted = self._counted, []
        return added_up(counted)

    def _take(self, note: Note) -> None:
        self._counted.append(note.counted)
        if note.fault and not self.fault:
            self.fault = note.fault[:_LONGEST_CAUSE]
            if note.fails:
                self.failure = (RunFailed if note.fails == "run" else GameFailed)(self.fault)
