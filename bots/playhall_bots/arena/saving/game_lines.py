"""A file with a line for each game, which is safe against being killed at any moment.

Games are appended as they end, and put in order when the run stops.
"""

import codecs
import contextlib
import gzip
import hashlib
import shutil
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from filelock import FileLock, Timeout

from playhall_protocol.errors import PlayhallError

_GZIP_MAGIC = b"\x1f\x8b"
_TORN_GZIP = EOFError, gzip.BadGzipFile, zlib.error
_MARKER_NOTE = "While this file is here, the arena replaces {name} only with --overwrite.\n"


def encoded(line: str) -> bytes:
    return line.encode(errors="backslashreplace")  # which is JSON's escape for a lone surrogate


def checksum(line: bytes) -> str:
    return hashlib.sha256(line).hexdigest()[:16]


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Open a file that takes the place of `path` once it is whole."""
    draft = beside(path, ".draft")
    try:
        with draft.open("wb") as file:
            with contextlib.suppress(FileNotFoundError):
                shutil.copymode(path, draft)
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


class GameLines:
    """Hold it `locked` for a run, and `begin` it to write. A .gz name is gzipped.

    A pipe or a device cannot be put in order afterwards, so it gets all its lines at the end.
    """

    def __init__(self, name: Path) -> None:
        self.name = name
        self.is_stream = name.exists() and not name.is_file()
        self.path = name if self.is_stream else name.resolve()
        self._gzipped = name.suffix == ".gz"
        self._unfinished, self._keep = beside(self.path, ".unfinished"), beside(self.path, ".keep")
        self._file: IO[bytes] | None = None
        self._spans: dict[int, tuple[int, int]] = {}  # where each game's bytes are, by number

    @property
    def has_games(self) -> bool:
        return self.path.is_file() and self.path.stat().st_size > 0

    @property
    def unfinished(self) -> bool:
        return self.has_games and self._unfinished.exists()

    @property
    def costly(self) -> bool:
        """Whether it holds a finished run that would cost money to play again."""
        return self.has_games and self._keep.exists()

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        if self.is_stream:
            yield
            return
        lock_file = beside(self.path, ".lock")
        lock = FileLock(lock_file, blocking=False)
        try:
            lock.acquire()
        except Timeout:
            raise PlayhallError(f"another run is writing {self.name}") from None
        try:
            yield
        finally:
            with contextlib.suppress(OSError):  # on Windows, releasing the lock does this
                lock_file.unlink()
            lock.release()

    def lines(self) -> Iterator[bytes]:
        """Yield each line that can be read, without its end."""
        with self.path.open("rb") as file, contextlib.suppress(*_TORN_GZIP):
            gzipped = file.peek().startswith(_GZIP_MAGIC)
            for line in gzip.GzipFile(fileobj=file) if gzipped else file:
                if text := line.removeprefix(codecs.BOM_UTF8).strip():
                    yield text

    def begin(self, kept: Iterable[tuple[int, bytes]] = ()) -> None:
        """Start the file again, with only these games' lines."""
        if self.is_stream:
            self._file = tempfile.TemporaryFile()  # noqa: SIM115
            return
        with replacing(self.path) as self._file:
            for number, line in kept:
                self.add(number, line)
        self._mark(self._unfinished)
        self._keep.unlink(missing_ok=True)
        self._file = self.path.open("a+b")

    def add(self, number: int, line: bytes) -> None:
        assert self._file is not None
        # Each is a gzip member of its own, so that the file is whole after every game.
        data = gzip.compress(line + b"\n", 1) if self._gzipped else line + b"\n"
        self._spans[number] = self._file.tell(), len(data)
        self._file.write(data)
        self._file.flush()

    def close(self, *, finished: bool, costly: bool) -> None:
        """Put the games in order, if the file was begun."""
        if self._file is None:
            return
        opened = self.path.open("wb") if self.is_stream else replacing(self.path)
        with opened as target, self._file as source, self._packed(target) as packed:
            for _, (start, size) in sorted(self._spans.items()):
                source.seek(start)
                data = source.read(size)
                packed.write(gzip.decompress(data) if self._gzipped else data)
        if finished and not self.is_stream:
            if costly:
                self._mark(self._keep)
            self._unfinished.unlink(missing_ok=True)

    def _mark(self, marker: Path) -> None:
        marker.write_text(_MARKER_NOTE.format(name=self.path.name), encoding="utf-8")

    def _packed(
        self, file: IO[bytes]
    ) -> contextlib.AbstractContextManager[IO[bytes] | gzip.GzipFile]:
        if self._gzipped:  # with no name or time, so that the same games give the same bytes
            return gzip.GzipFile("", "wb", 6, file, mtime=0)
        return contextlib.nullcontext(file)
