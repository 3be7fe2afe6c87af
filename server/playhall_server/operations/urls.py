"""The URLs of a database and a bus. No message or log may hold their passwords."""

from contextlib import suppress
from urllib.parse import urlsplit

from playhall_protocol.errors import PlayhallError


class Unreachable(PlayhallError):
    """The database or the bus does not answer, at least not yet."""


def without_password(url: str) -> str:
    """Return the URL without its user, password and parameters. Refuse an ambiguous one."""
    with suppress(ValueError):  # its text could quote the password
        scheme, netloc, path, *_ = urlsplit(url)
        # Any other @ may end a password, part of which would be taken for the host or the path.
        if url.lower().startswith(f"{scheme}://") and url.count("@") == int("@" in netloc):
            return f"{scheme}://{netloc.rpartition('@')[2]}{path}"
    raise PlayhallError(
        "the URL should look like scheme://user:password@host. Write any other @ as %40, "
        "and in a user or password write / ? # [ ] as %2F %3F %23 %5B %5D"
    )
