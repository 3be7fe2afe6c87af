"""Keeping a run's records, transcripts and journal in step, and resuming from them."""

import contextlib
import json
import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from playhall_bots.arena.language_models import Models
from playhall_bots.arena.saving.game_lines import GameLines, checksum, encoded
from playhall_bots.arena.saving.journal import Entry, Journal, Settings
from playhall_bots.arena.summary import GameSummary
from playhall_protocol.errors import PlayhallError

# What a resumed run must keep, and how an error names each.
_FIXED = {
    "format": "journal format",
    "game": "game",
    "revision": "revision of the game's rules",
    "bots": "bots",
    "round_robin": "--round-robin",
    "seats": "--seats",
    "rules": "--rules",
    "roles": "--role",
    "clock": "--isolate's --clock",
    "seed": "--seed",
}


class OtherModel(PlayhallError):
    """A language model is not as it was in the run that is being resumed."""


class RunFiles:
    """A run's files. Old ones are left alone until a game ends, in case a bot fails to load."""

    def __init__(self, records: Path | None, transcripts: Path | None) -> None:
        self._records = GameLines(records) if records else None
        self._transcripts = GameLines(transcripts) if transcripts else None
        lasting = self._records and not self._records.is_stream
        self._journal = Journal(self._records.path) if self._records and lasting else None
        self._locks = contextlib.ExitStack()
        self.settings: Settings  # from `start` or `resume`
        self._earlier: Settings | None = None
        self._kept: list[Entry] = []  # of the earlier run
        self._begun = False

    @property
    def resumable(self) -> bool:
        """Whether this run has saved what `--resume` needs."""
        streams = any(file.is_stream for file in self._files)
        return bool(self._begun or self._earlier) and self._journal is not None and not streams

    @property
    def keeps_transcripts(self) -> bool:
        return self._transcripts is not None

    @property
    def _files(self) -> list[GameLines]:
        return [file for file in (self._records, self._transcripts) if file]

    def __enter__(self) -> "RunFiles":
        with contextlib.ExitStack() as locks:
            for file in self._files:
                locks.enter_context(file.locked())
            self._locks = locks.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._locks.close()

    def earlier_run(self) -> Settings | None:
        """Return the run to resume, or None if there is none. Its transcripts become this one's."""
        records = self._records
        if records is None or self._journal is None or any(one.is_stream for one in self._files):
            raise PlayhallError("--resume needs --records, and ordinary files to read again")
        earlier = self._journal.settings() if records.path.exists() else None
        if earlier is None and records.has_games:
            raise PlayhallError(
                f"cannot resume {records.name}: its journal, {self._journal.path}, is missing"
            )
        if not (earlier and (records.has_games or any(self._journal.entries()))):
            return None
        if earlier.transcripts and not self._transcripts:
            self._transcripts = GameLines(records.path.parent / earlier.transcripts)
            self._locks.enter_context(self._transcripts.locked())
        return earlier

    def start(self, settings: Settings, *, overwrite: bool) -> None:
        """Get ready for a new run."""
        self.settings = settings
        for file in self._files:
            if file.unfinished and not overwrite:
                can_resume = file is self._records
                carry_on = "--resume to carry it on, or " if can_resume else ""
                raise PlayhallError(
                    f"{file.name} holds an unfinished run; add {carry_on}--overwrite to replace it"
                )
            if file.costly and not overwrite:
                report = "--resume to see its report, or " if file is self._records else ""
                raise PlayhallError(
                    f"{file.name} holds a language model's games; "
                    f"add {report}--overwrite to replace them"
                )

    def resume(self, earlier: Settings, settings: Settings) -> list[GameSummary]:
        """Carry on a run, and return its games so far: those that every file has whole."""
        assert self._records and self._journal
        try:
            _check_same_run(earlier, settings)
            if self._transcripts and not earlier.transcripts:
                raise PlayhallError("that run keeps no transcripts")
            entries = list(self._journal.entries())
            found = [_checksums_in(file, entries, at) for at, file in enumerate(self._files)]
        except PlayhallError as error:
            raise PlayhallError(f"cannot resume {self._records.name}: {error}") from None
        whole = {
            entry.summary.number: entry
            for entry in entries
            if all(line in lines for line, lines in zip(entry.checksums, found, strict=True))
        }
        self.settings = settings.model_copy(
            update={"version": earlier.version, "models": earlier.models}
        )
        self._earlier, self._kept = earlier, list(whole.values())
        return [entry.summary for entry in self._kept]

    def note_models(self, models: Models) -> None:
        """Take the language models that are about to play. A resumed run's must be its own."""
        was = self._earlier.models if self._earlier else models
        for bot in was.keys() | models.keys():
            old, new = was.get(bot, {}), models.get(bot, {})
            if changed := [name for name in old | new if old.get(name) != new.get(name)]:
                name = self.settings.bots[bot]
                raise OtherModel(f"cannot resume: {name} has changed its {' and '.join(changed)}")
        self.settings.models = models
        if (now := version("playhall")) not in self.settings.version.split(", "):
            self.settings.version += f", {now}"

    def add(self, summary: GameSummary) -> None:
        if not self._files:
            return
        if not self._begun:
            self._begin()
        lines = [encoded(line) for line in (summary.record, summary.transcript) if line]
        if self._journal:
            bare = replace(summary, record=None, transcript=None)
            self._journal.add(Entry(summary=bare, checksums=list(map(checksum, lines))))
        for file, line in zip(self._files, lines, strict=True):
            file.add(summary.number, line)

    def close(self, *, finished: bool) -> None:
        if finished and not self._begun:  # a resumed run's games may be out of order
            self._begin()
        if self._journal:
            self._journal.close()
        for file in self._files:
            file.close(finished=finished, costly=bool(self.settings.models))

    def _begin(self) -> None:
        """Cut every file down to the kept games. The journal is last, so it lists all of them."""
        kept = self._kept
        for at, file in enumerate(self._files):
            file.begin(_lines_of(kept, file, at) if kept else ())
        if self._journal:
            folder = self._journal.path.parent
            path = os.path.relpath(self._transcripts.path, folder) if self._transcripts else None
            self._journal.begin(self.settings.model_copy(update={"transcripts": path}), kept)
        self._begun = True


def _check_same_run(earlier: Settings, now: Settings) -> None:
    for name, label in _FIXED.items():
        was, given = getattr(earlier, name), getattr(now, name)
        if was != given:
            if name == "rules":  # only the options that differ
                keys = [key for key in was | given if was.get(key) != given.get(key)]
                was, given = ({key: one.get(key) for key in keys} for one in (was, given))
            raise PlayhallError(f"its {label}: {_shown(was)}; this command's: {_shown(given)}")
    # More games leave a match's earlier ones as they are, but would renumber a round robin's.
    if now.games < earlier.games or (now.round_robin and now.games != earlier.games):
        raise PlayhallError(f"its --games: {earlier.games}; this command's: {now.games}")


def _shown(setting: object) -> str:
    return "none" if setting in (None, {}) else json.dumps(setting, ensure_ascii=False)


def _checksums_in(file: GameLines, entries: list[Entry], at: int) -> set[str]:
    """Return the checksums of a file's lines. Any that the journal lacks would be lost: raise."""
    if not file.path.exists():
        raise PlayhallError(f"{file.name} is missing")
    known, found = {entry.checksums[at] for entry in entries}, set()
    lines = file.lines()
    for count, line in enumerate(lines, start=1):
        if (mark := checksum(line)) in known:
            found.add(mark)
        elif not _is_torn(line) or next(lines, None):
            raise PlayhallError(f"line {count} of {file.name} is not as that run wrote it")
    return found


def _is_torn(line: bytes) -> bool:
    """Return whether a line is the start of a JSON object, with no end."""
    try:
        json.JSONDecoder().raw_decode(line.decode(errors="replace"))
    except (ValueError, RecursionError):
        return line.startswith(b"{")
    return False


def _lines_of(entries: list[Entry], file: GameLines, at: int) -> Iterator[tuple[int, bytes]]:
    """Yield these games' numbers and lines. Two games may well have the same record."""
    numbers = defaultdict(list)
    for entry in entries:
        numbers[entry.checksums[at]].append(entry.summary.number)
    for line in file.lines():
        for number in numbers.pop(checksum(line), ()):
            yield number, line
