"""The names and tokens that this machine remembers, so that a player keeps a seat and a rating."""

import hashlib
import os
import tempfile
from pathlib import Path

from filelock import BaseFileLock, FileLock
from platformdirs import user_data_path
from pydantic import BaseModel, ValidationError

from playhall_protocol.base import Name, Secret
from playhall_protocol.errors import PlayhallError


class _Saved(BaseModel, extra="allow"):
    name: Name | None = None
    tokens: dict[str, dict[str, Secret]] = {}  # by server, then by name


class Identities:
    """A player is a name at a server, so two names on one machine are two people."""

    def __init__(self, folder: Path | None = None) -> None:
        override = os.environ.get("PLAYHALL_DATA_DIR")
        folder = folder or Path(override or user_data_path("playhall", appauthor=False))
        self.path = folder / "identities.json"
        self._locks = folder / "locks"

    def usual_name(self) -> str | None:
        return self._read().name

    def token(self, server: str, name: str) -> str | None:
        return self._read().tokens.get(server, {}).get(name)

    def remember(self, server: str, name: str, token: str) -> None:
        """The first name ever used stays the usual one."""
        try:
            with FileLock(self._locks / "identities", timeout=5):
                saved = self._read()
                saved.name = saved.name or name
                saved.tokens.setdefault(server, {})[name] = token
                self._write(saved)
        except OSError as error:
            raise PlayhallError(f"cannot save {self.path}: {error}") from None

    def presence(self, server: str, name: str) -> BaseFileLock:
        """A lock for a terminal to hold while it is this player, which tells other terminals."""
        return FileLock(self._locks / hashlib.sha256(f"{server} {name}".encode()).hexdigest()[:16])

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
