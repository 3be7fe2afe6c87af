"""The addresses of a database and a bus, whose passwords no message may ever hold."""

import re
from urllib.parse import quote, unquote

from playhall_protocol.errors import PlayhallError

# A password is often pasted in as it is, with / # ? or @ in it. So it runs to the last @, unless
# that is in the value of one of these parameters.
_PARAMETER = re.compile(r"[?&](?:user|username|password|sslpassword|application_name|options)=")


class Unreachable(PlayhallError):
    """The database or the bus does not answer, at least not yet."""


def with_quoted_password(url: str) -> str:
    """The URL as a driver can read it. A password that is quoted already stays the same."""
    scheme, credentials, place, parameters = _parts(url)
    user, colon, password = credentials.partition(":")
    login = f"{user}{colon}{quote(unquote(password), safe='')}@" if credentials else ""
    return f"{scheme}://{login}{place}{parameters}"


def without_password(url: str) -> str:
    """What to call the server in a message: no user, no password and no parameters."""
    scheme, _, place, _ = _parts(url)
    if not re.fullmatch(r"[\w+]+", scheme) or "://" not in url:
        return "(an address that cannot be read)"
    return f"{scheme}://{place.partition('?')[0]}"


def _parts(url: str) -> tuple[str, str, str, str]:
    scheme, _, rest = url.partition("://")
    end = found.start() if (found := _PARAMETER.search(rest)) else len(rest)
    credentials, _, place = rest[:end].rpartition("@")
    return scheme, credentials, place, rest[end:]
