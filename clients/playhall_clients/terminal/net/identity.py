"""The names and tokens saved on this machine, so that a player keeps a seat and a rating."""

import contextlib
import hashlib
import itertools
import os
import tempfile
from collections.abc import Iterator
from operator import not_
from pathlib import Path

from filelock import BaseFileLock, FileLock
from platformdirs import user_data_path
from pydantic import BaseModel, Field, ValidationError

from playhall_protocol.base import MAX_NAME_LENGTH, Name, Secret
from playhall_protocol.errors import PlayhallError


class _Saved(BaseModel, extra="allow"):
    name: Name | None = None
    tokens: dict[str, dict[str, Secret]] = {}  # by server, then by name
    carried: dict[str, Name] = {}  # by server: the player last imported by a device link
    # By token: the one that an unanswered `revoke` asked for in its place.
    proposed: dict[str, Secret] = Field(default_factory=dict, exclude_if=not_)


class Identities:
    """A player is a name at a server, so two names on one machine are two people."""

    def __init__(self, folder: Path | None = None) -> None:
        override = os.environ.get("PLAYHALL_DATA_DIR")
        folder = folder or Path(override or user_data_path("playhall", appauthor=False))
        self.path = folder / "identities.json"
        self._locks = folder / "locks"

    def default_name(self, server: str = "") -> str | None:
        saved = self._read()
        return saved.carried.get(server, saved.name)

    def token(self, server: str, name: str) -> str | None:
        return self._read().tokens.get(server, {}).get(name)

    def remember(self, server: str, name: str, token: str) -> None:
        """Save a player's token. The first name ever saved stays the default."""
        with self._editing() as saved:
            saved.name = saved.name or name
            saved.tokens.setdefault(server, {})[name] = token

    def add_name(self, server: str, name: str, token: str) -> bool:
        """Save a renamed player under the new name too. Return False if that name is taken."""
        if self.token(server, name) is not None:
            return False
        self.remember(server, name, token)
        return True

    def propose(self, old: str, new: str) -> None:
        """Note a token that may be about to replace another, in case the answer is lost."""
        with self._editing() as saved:
            saved.proposed[old] = new

    def proposed(self, old: str) -> str | None:
        return self._read().proposed.get(old)

    def replace_token(self, server: str, old: str, new: str) -> None:
        """Replace a player's token under every name that the player has here."""
        with self._editing() as saved:
            tokens = saved.tokens.setdefault(server, {})
            tokens.update({name: new for name, token in tokens.items() if token == old})
            saved.proposed.pop(old, None)

    def make_default(self, server: str, name: str, token: str) -> str | None:
        """Make this the default player at a server, and return the earlier one's name.

        Another player who had the same name is kept under a numbered one.
        """
        with self._editing() as saved:
            tokens = saved.tokens.setdefault(server, {})
            earlier = saved.carried.get(server, saved.name)
            if tokens.get(name, token) != token:
                numbered = (f"{name[: MAX_NAME_LENGTH - 5]} {n}" for n in itertools.count(2))
                earlier = next(spare for spare in numbered if spare not in tokens)
                tokens[earlier] = tokens[name]
            tokens[name], saved.carried[server] = token, name
            return earlier if earlier and tokens.get(earlier, token) != token else None

    def terminal_lock(self, server: str, name: str) -> BaseFileLock:
        """Return the lock that a terminal holds while it plays as this player."""
        tokens = self._read().tokens.get(server, {})
        name = next((first for first in tokens if tokens[first] == tokens.get(name)), name)
        return FileLock(self._locks / hashlib.sha256(f"{server} {name}".encode()).hexdigest()[:16])

    @contextlib.contextmanager
    def _editing(self) -> Iterator[_Saved]:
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
