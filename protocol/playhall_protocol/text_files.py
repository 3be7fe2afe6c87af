"""Reading the small files that users edit, however their editor saved them."""

import json
from pathlib import Path

from playhall_protocol.errors import PlayhallError


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise PlayhallError(f"cannot read {path}: {error.strerror}") from None


def read_text(path: Path) -> str:
    """Read UTF-8 or UTF-16, with or without a byte-order mark, and with any line endings."""
    content = read_bytes(path)
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise PlayhallError(f"{path}, line {line}: not UTF-8 text; save it as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_secret(path: Path) -> str:
    """Return the token or key in a file, or "" if there is none yet."""
    return read_text(path).strip() if path.exists() else ""


def write_secret(path: Path, secret: str) -> None:
    """Save a token or key where only its owner can read it."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.write_text(f"{secret}\n")
    except OSError as error:
        raise PlayhallError(f"cannot write {path}: {error.strerror}") from None
