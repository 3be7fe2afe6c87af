"""The names and tokens that this machine remembers, so that a player keeps a seat and a rating."""

import contextlib
import hashlib
import itertools
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from filelock import BaseFileLock, FileLock
from platformdirs import user_data_path
from pydantic import BaseModel, ValidationError

from playhall_protocol.base import MAX_NAME_LENGTH, Name, Secret
from playhall_protocol.errors import PlayhallError


class _Saved(BaseModel, extra="allow"):
    name: Name | None = None
    tokens: dict[str, dict[str, Secret]] = {}  # by server, then by name
    carried: dict[str, Name] = {}  # by server: the player last brought from another device


class Identities:
    """A player is a name at a server, so two names on one machine are two people."""

    def __init__(self, folder: Path | None = None) -> None:
        override = os.environ.get("PLAYHALL_DATA_DIR")
        folder = folder or Path(override or user_data_path("playhall", appauthor=False))
        self.path = folder / "identities.json"
        self._locks = folder / "locks"

    def usual_name(self, server: str = "") -> str | None:
        saved = self._read()
        return saved.carried.get(server, saved.name)

    def token(self, server: str, name: str) -> str | None:
        return self._read().tokens.get(server, {}).get(name)

    def remember(self, server: str, name: str, token: str) -> None:
        """The first name ever used stays the usual one."""
        with self._changing() as saved:
            saved.name = saved.name or name
            saved.tokens.setdefault(server, {})[name] = token

    def add_name(self, server: str, name: str, token: str) -> bool:
        """Keep a renamed player under the new name as well, unless somebody here has it."""
        if self.token(server, name) is not None:
            return False
        self.remember(server, name, token)
        return True

    def replace_token(self, server: str, old: str, new: str) -> None:
        """Under every name that the player has here."""
        with self._changing() as saved:
            tokens = saved.tokens.setdefault(server, {})
            tokens.update({name: new for name, token in tokens.items() if token == old})

    def adopt(self, server: str, name: str, token: str) -> str | None:
        """Make this the usual player at a server, and give the name of whoever makes way.

        Another player who had the name is kept under a numbered one.
        """
        with self._changing() as saved:
            tokens = saved.tokens.setdefault(server, {})
            earlier = saved.carried.get(server, saved.name)
            if tokens.get(name, token) != token:
                numbered = (f"{name[: MAX_NAME_LENGTH - 5]} {n}" for n in itertools.count(2))
                earlier = next(spare for spare in numbered if spare not in tokens)
                tokens[earlier] = tokens[name]
            tokens[name], saved.carried[server] = token, name
            return earlier if earlier and tokens.get(earlier, token) != token else None

    def presence(self, server: str, name: str) -> BaseFileLock:
        """A lock for a terminal to hold while it is this player, which tells other terminals."""
        tokens = self._read().tokens.get(server, {})
        name = next((first for first in tokens if tokens[first] == tokens.get(name)), name)
        return FileLock(self._locks / hashlib.sha256(f"{server} {name}".encode()).hexdigest()[:16])

    @contextlib.contextmanager
    def _changing(self) -> Iterator[_Saved]:
        try:
            with FileLock(self._locks / "identities", timeout=5):
                saved = self._read()
                yield saved
                self._write(saved)
        except OSError as error:
            raise PlayhallError(f"cannot save {self.path}: {error}") from None

    def _read(self) -> _Saved:
        try:
            return _Saved.model_validate_json(self.path.read_text("utf-8-sig"))
        except FileNotFoundError:
            return _Saved()
        except UnicodeDecodeError:
            cause = "it is not UTF-8 text"
        except ValidationError as error:
            cause = error.errors()[0]["msg"]  # without the input, which holds the tokens
        raise PlayhallError(
            f"{self.path} is damaged ({cause}). It was left as it is: "
            "mend it, or move it away to start as a new player."
        )

    def _write(self, saved: _Saved) -> None:
        descriptor, draft = tempfile.mkstemp(dir=self.path.parent)  # mode 0600
        try:
            with os.fdopen(descriptor, "w", encoding="utf-8") as file:
                file.write(saved.model_dump_json(indent=2))
                file.flush()
                os.fsync(file.fileno())
            Path(draft).replace(self.path)
        finally:
            Path(draft).unlink(missing_ok=True)
