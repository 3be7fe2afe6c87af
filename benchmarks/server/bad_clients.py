"""Misbehaving clients. Each runs in its own process, and reconnects whenever it is cut off."""

import socket
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.synchronize import Event

import msgpack

from benchmarks.server.sockets import HOST, PING, framed, handshake
from playhall_protocol.base import MAX_FRAME_BYTES

BURST_BYTES = 2**16
ASKS_PER_SECOND = 50  # within the default rate, so only its backlog can get it cut off
_GET = b"GET /healthz HTTP/1.1\r\nHost: here\r\n"
_CHUNKED = b"Transfer-Encoding: chunked\r\n\r\n"


def _request(type: str, **fields: object) -> bytes:
    return framed(msgpack.packb({"type": type, "id": 1, **fields}))


def _enter(link: socket.socket, port: int) -> None:
    link.settimeout(2)
    link.connect((HOST, port))
    link.sendall(handshake(port, "/ws"))
    link.recv(4096)
    link.sendall(_request("hello", protocol=1, name="Nuisance"))


def _flood(frame: bytes, link: socket.socket, port: int, room: str, until: float) -> None:
    _enter(link, port)
    _repeat(frame, link, until)


def _repeat(data: bytes, link: socket.socket, until: float) -> None:
    burst = data * max(1, BURST_BYTES // len(data))
    while time.monotonic() < until:
        link.sendall(burst)
        link.setblocking(False)
        with suppress(BlockingIOError):
            if not link.recv(2**20):
                return
        link.settimeout(2)


def _flood_http(
    head: bytes, repeated: bytes, link: socket.socket, port: int, room: str, until: float
) -> None:
    link.settimeout(2)
    link.connect((HOST, port))
    link.sendall(head)
    _repeat(repeated, link, until)


def _stall(link: socket.socket, port: int, room: str, until: float) -> None:
    """Watch a measured room and keep asking for the lobby, but read none of it."""
    # With loopback's huge segments the kernel would soak up megabytes before the server noticed.
    link.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1400)
    link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    _enter(link, port)
    link.sendall(_request("join", room=room, watch=True))
    while time.monotonic() < until:
        link.sendall(_request("list_rooms"))
        time.sleep(1 / ASKS_PER_SECOND)


BAD_CLIENTS: dict[str, Callable[[socket.socket, int, str, float], None]] = {
    "malformed frames": partial(_flood, framed(b"\xc1 is never msgpack")),
    "ping requests": partial(_flood, _request("ping")),
    "WebSocket pings": partial(_flood, framed(b"", PING)),
    # Many small, faulty values take longer to refuse than one long one.
    "largest frames": partial(_flood, _request("offer", kinds=[{}] * (MAX_FRAME_BYTES - 32))),
    "never reads": _stall,
    "HTTP requests": partial(_flood_http, b"", _GET + b"\r\n"),
    "HTTP headers": partial(_flood_http, _GET, b"a: b\r\n"),
    "HTTP chunks": partial(_flood_http, _GET + _CHUNKED, b"1\r\na\r\n"),
}


def run_bad_client(name: str, port: int, room: str, seconds: float, begun: Event) -> None:
    begun.set()
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        with socket.socket() as link, suppress(OSError):
            BAD_CLIENTS[name](link, port, room, until)
