"""Parse the server addresses, links and proxy flags that users type."""

import re
from urllib.parse import urlsplit, urlunsplit

from playhall_protocol.errors import PlayhallError, quoted

DEFAULT_PORT = 8765
DEFAULT_URL = f"http://127.0.0.1:{DEFAULT_PORT}"

_SOCKET_SCHEMES = {"http": "ws", "ws": "ws", "https": "wss", "wss": "wss"}


def server_in_link(text: str) -> str | None:
    """Return the server's address in a link to a room or a tournament, or None for a bare code."""
    server, *rest = re.split(r"(?:#|%23)/", text.strip(), maxsplit=1)
    return server if server and rest else None


def proxy_in_flag(text: str) -> str | bool:
    """Convert `--proxy`, which is a URL, `none` or `system`, to the value that `connect` takes."""
    return {"none": False, "system": True}.get(text.lower(), text)


def socket_url(address: str) -> str:
    """Return the WebSocket URL for a page's URL, a socket's, or a bare `host` or `host:port`."""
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
