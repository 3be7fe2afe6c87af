"""Turn whatever address a user has into the socket's."""

import re
from urllib.parse import urlsplit, urlunsplit

from playhall_protocol.errors import PlayhallError, quoted

DEFAULT_PORT = 8765
DEFAULT_URL = f"http://127.0.0.1:{DEFAULT_PORT}"

_SOCKET_SCHEMES = {"http": "ws", "ws": "ws", "https": "wss", "wss": "wss"}


def server_in_link(typed: str) -> str | None:
    """The server's address in a link to a room or a tournament. None for a bare code."""
    server, *rest = re.split(r"(?:#|%23)/", typed.strip(), maxsplit=1)
    return server if server and rest else None


def proxy_in_flag(typed: str) -> str | bool:
    """A command's `--proxy`, as `connect` takes it: a URL, or `none` or `system`."""
    return {"none": False, "system": True}.get(typed.lower(), typed)


def socket_url(address: str) -> str:
    """Accepts the page's address, the socket's, or a bare `host` or `host:port`."""
    address = address.strip()
    bare = "://" not in address
    try:
        parts = urlsplit(f"http://{address}" if bare else address)
        port = parts.port
    except ValueError as error:
        raise PlayhallError(f"{quoted(address, 80)} is not a server's address: {error}") from None
    if parts.scheme not in _SOCKET_SCHEMES or not parts.hostname:
        example = f"it should look like {DEFAULT_URL}"
        raise PlayhallError(f"{quoted(address, 80)} is not a server's address: {example}")
    host = f"{parts.netloc}:{DEFAULT_PORT}" if bare and port is None else parts.netloc
    path = parts.path.removesuffix("/index.html").rstrip("/").removesuffix("/ws") + "/ws"
    return urlunsplit((_SOCKET_SCHEMES[parts.scheme], host, path, "", ""))
