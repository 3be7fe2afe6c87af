"""A minimal WebSocket client, so that making load costs less than serving it."""

import asyncio
import base64
import os
from typing import Self

from websockets.speedups import apply_mask

HOST = "127.0.0.1"
TEXT, BINARY, CLOSE, PING, PONG = 1, 2, 8, 9, 10
_MASK = os.urandom(4)


def framed(payload: bytes, opcode: int = BINARY) -> bytes:
    size = len(payload)
    if size < 126:
        head = bytes((0x80 | opcode, 0x80 | size))
    elif size < 2**16:
        head = bytes((0x80 | opcode, 0x80 | 126)) + size.to_bytes(2)
    else:
        head = bytes((0x80 | opcode, 0x80 | 127)) + size.to_bytes(8)
    return head + _MASK + apply_mask(payload, _MASK)


def handshake(port: int, path: str) -> bytes:
    key = base64.b64encode(os.urandom(16)).decode()
    return (
        f"GET {path} HTTP/1.1\r\nHost: {HOST}:{port}\r\nUpgrade: websocket\r\n"
        f"Connection: Upgrade\r\nSec-WebSocket-Key: {key}\r\nSec-WebSocket-Version: 13\r\n\r\n"
    ).encode()


class Socket(asyncio.Protocol):
    """Calls `receive` for each message. No server here fragments or compresses one."""

    transport: asyncio.Transport

    def __init__(self) -> None:
        self._unread = b""
        self._upgraded: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()

    async def open(self, port: int, path: str) -> Self:
        await asyncio.get_running_loop().create_connection(lambda: self, HOST, port)
        self.transport.write(handshake(port, path))
        response = await self._upgraded
        if not response.startswith(b"HTTP/1.1 101"):
            raise ConnectionError(response.decode())
        return self

    def send(self, payload: bytes, opcode: int = BINARY) -> None:
        if not self.transport.is_closing():
            self.transport.write(framed(payload, opcode))

    def receive(self, payload: bytes) -> None:
        raise NotImplementedError

    def ponged(self) -> None:
        """A WebSocket ping has been answered."""

    def connection_made(self, transport: asyncio.Transport) -> None:
        self.transport = transport

    def data_received(self, data: bytes) -> None:
        data = self._unread + data
        if not self._upgraded.done():
            response, complete, rest = data.partition(b"\r\n\r\n")
            if not complete:
                self._unread = data
                return
            self._upgraded.set_result(response)
            data = rest
        self._unread = data[self._read_frames(data) :]

    def _read_frames(self, data: bytes) -> int:
        """Handle the whole frames in `data`, and say where they end."""
        at, end = 0, len(data)
        while end - at >= 2:
            start, size = at + 2, data[at + 1]
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > end:
                break
            opcode, payload = data[at] & 0x0F, data[start : start + size]
            if opcode <= BINARY:
                self.receive(payload)
            elif opcode == PING:
                self.send(payload, PONG)
            elif opcode == PONG:
                self.ponged()
            elif opcode == CLOSE:
                self.transport.close()
            at = start + size
        return at
