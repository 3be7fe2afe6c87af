"""A websockets connection that is fair to the others, and cheap for small frames.

This is the one place that leans on the library's inner workings. The library still does the
handshake, and any frame but a whole message: pings, fragments, closing, and faults. Its parser, its
queue and its `send` are bypassed for whole messages, since they cost more than the game does.
"""

import asyncio
import re
import struct
from collections.abc import Awaitable, Callable
from time import thread_time
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import OPEN, Event

from playhall_protocol.base import MAX_FRAME_BYTES
from playhall_protocol.codec import Encoding

try:
    from websockets.speedups import apply_mask
except ImportError:  # where the library has no wheel
    from websockets.utils import apply_mask

# A read can bring 40,000 tiny frames. About this many bytes of them are taken in each turn of the
# loop, so a flood delays other connections by a millisecond or two at most.
CHUNK_BYTES = 1024
# A message longer than that can take milliseconds to refuse. Its sender then waits this many times
# as long, which holds it to a twentieth of the server's time.
REST_FACTOR = 20
# One that is being cut off rests between chunks. A flood would otherwise keep the loop from ever
# idling, and the thread that commits would wait hundreds of milliseconds for Python's lock.
CLOSING_REST_SECONDS = 0.01
MAX_REQUEST_HEAD_BYTES = 128 * 1024
SLOWEST_READER_BYTES_PER_SECOND = 4096

_SHORT, _MEDIUM, _LONG = struct.Struct("!BB"), struct.Struct("!BBH"), struct.Struct("!BBQ")
_FINAL_TEXT, _FINAL_BINARY = 0x80 | Opcode.TEXT, 0x80 | Opcode.BINARY
_MASKED, _MASK_BYTES = 0x80, 4
# The library drops a request that has a body or a long header. We need neither bodies nor cookies.
_UNUSED_HEADERS = re.compile(rb"\r\n(?:cookie|content-length|transfer-encoding):[^\r\n]*", re.I)

# Takes a message. If it returns something to wait for, the next message waits too.
Receiver = Callable[[str | bytes], Awaitable[None] | None]
Callback = Callable[[], object]


class GameConnection(ServerConnection):
    _unread = b""  # begins at the start of a frame
    _fragments: tuple[Opcode, bytearray] | None = None
    _receiver: Receiver | None = None
    _on_other_frame: Callback | None = None
    _on_backlog: Callback | None = None
    _busy: asyncio.Future[None] | None = None
    _reading = True
    _responding = False  # over HTTP, so whatever else comes is a body that nobody wants
    heard_at = 0.0  # on the loop's clock

    def __init__(self, *arguments: Any, request_seconds: float = 10, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._request_seconds = request_seconds

    # The HTTP request

    async def handshake(self, *arguments: Any, **options: Any) -> None:
        """Time the handshake out. The library's `open_timeout` would cut a long response off."""
        async with asyncio.timeout(self._request_seconds) as self._handshake_timeout:
            await super().handshake(*arguments, **options)
        del self._handshake_timeout

    def extend_send_timeout(self, size: int) -> None:
        """Extend the timeout before responding, so that a slow reader gets all of a large body."""
        self._responding = True
        self._set_reading(True)
        self.close_timeout = (self.close_timeout or 0) + size / SLOWEST_READER_BYTES_PER_SECOND
        self._handshake_timeout.reschedule(self.loop.time() + self.close_timeout + 1)

    def _read_request(self) -> None:
        head, ending, rest = self._unread.partition(b"\r\n\r\n")
        if not self._unread[:1].isalpha():  # such as a browser that tries TLS first
            self.transport.abort()
        elif ending or len(head) > MAX_REQUEST_HEAD_BYTES:
            self._unread = rest
            super().data_received(_UNUSED_HEADERS.sub(b"", head) + ending if ending else head)

    # Messages

    def listen(self, receiver: Receiver, on_other_frame: Callback, on_backlog: Callback) -> None:
        """Start delivering messages.

        `on_other_frame` is called for each ping or fragment. Writes never wait, so that a slow
        reader cannot stall its room; `on_backlog` is called if one finds `write_limit` passed.
        """
        self._receiver = receiver
        self._on_other_frame, self._on_backlog = on_other_frame, on_backlog
        self._read_frames()

    async def finished(self) -> None:
        """Wait until the connection has closed and its last message has been dealt with."""
        await self.wait_closed()
        while self._busy:
            await asyncio.wait([self._busy])
        self._receiver = self._on_other_frame = self._on_backlog = None

    def write_message(self, payload: bytes, encoding: Encoding) -> None:
        """Send without waiting. A server's frames are not masked, and we never compress."""
        transport = self.transport
        if self.protocol._state is not OPEN or transport.is_closing():
            return
        if self.paused and self._on_backlog:
            self._on_backlog()
            return
        first, size = _FINAL_TEXT if encoding == "json" else _FINAL_BINARY, len(payload)
        if size < 126:
            header = _SHORT.pack(first, size)
        elif size < 2**16:
            header = _MEDIUM.pack(first, 126, size)
        else:
            header = _LONG.pack(first, 127, size)
        transport.write(header + payload)

    def write_ping(self) -> None:
        if self.protocol.state is OPEN and not self.transport.is_closing():
            self.protocol.send_ping(b"")
            self.send_data()

    def data_received(self, data: bytes) -> None:
        self.heard_at = self.loop.time()
        if self._responding or self.protocol.eof_sent:
            return
        self._unread += data
        if self.request is None:
            self._read_request()
        elif self._reading and len(self._unread) <= CHUNK_BYTES:
            # Once every ready socket is read: unbroken by system calls, the handlers run faster.
            self.loop.call_soon(self._read_frames)
        elif self._reading:
            self._read_frames()

    def _read_frames(self) -> None:
        """Handle about CHUNK_BYTES of whole frames. Pause reading while any must wait."""
        unread, start = self._unread, 0
        while start < len(unread):
            if self._busy or self._receiver is None or start > CHUNK_BYTES:
                self._unread = unread[start:]
                self._set_reading(False)
                if self._receiver and not self._busy:
                    closing = self.protocol.state is not OPEN
                    self.loop.call_later(CLOSING_REST_SECONDS if closing else 0, self._read_frames)
                return
            payload, end = _bounds(unread, start)
            if end - payload > MAX_FRAME_BYTES:
                super().data_received(unread[start:payload])  # which is enough to refuse it
            elif end > len(unread):
                break
            elif self._is_whole_message(unread[start], unread[start + 1]):
                content = apply_mask(unread[payload:end], unread[payload - _MASK_BYTES : payload])
                self._deliver(content, text=unread[start] == _FINAL_TEXT)
            elif not self.transport.is_closing():
                super().data_received(unread[start:end])
            start = len(unread) if self.protocol.eof_sent else end
        self._unread = unread[start:]
        if not self._reading:
            self._set_reading(True)

    def _is_whole_message(self, first: int, second: int) -> bool:
        return first in (_FINAL_BINARY, _FINAL_TEXT) and second >= _MASKED and not self._fragments

    def process_event(self, event: Event) -> None:
        if not isinstance(event, Frame):
            super().process_event(event)
            return
        # A ping has been answered by now, so pongs count as backlog too.
        callback = self._on_backlog if self.paused else self._on_other_frame
        if callback and not self.transport.is_closing():
            callback()
        if event.opcode in (Opcode.TEXT, Opcode.BINARY):
            self._fragments = (event.opcode, bytearray())
        elif event.opcode is not Opcode.CONT or self._fragments is None:
            super().process_event(event)
            return
        opcode, content = self._fragments
        content += event.data
        if event.fin:
            self._fragments = None
            self._deliver(bytes(content), text=opcode is Opcode.TEXT)

    def _deliver(self, content: bytes, *, text: bool) -> None:
        assert self._receiver is not None
        try:
            message = content.decode() if text else content
        except UnicodeDecodeError:
            self.protocol.fail(CloseCode.INVALID_DATA, "a text frame must be UTF-8")
            self.send_data()
            return
        began = thread_time() if len(content) > CHUNK_BYTES else None
        waiting = self._receiver(message)
        if waiting is None and began is not None:
            waiting = asyncio.sleep(REST_FACTOR * (thread_time() - began))
        if waiting:
            self._busy = asyncio.ensure_future(waiting)
            self._busy.add_done_callback(self._done_waiting)

    def _done_waiting(self, _: asyncio.Future[None]) -> None:
        self._busy = None
        self._read_frames()

    def _set_reading(self, reading: bool) -> None:
        if reading != self._reading and not self.transport.is_closing():
            (self.transport.resume_reading if reading else self.transport.pause_reading)()
        self._reading = reading

    def connection_lost(self, error: Exception | None) -> None:
        super().connection_lost(error)
        self.loop.call_soon(self._break_cycles)

    def _break_cycles(self) -> None:
        """Break reference cycles, so that a closed connection is freed without the collector."""
        protocol = self.protocol
        protocol.parser.close()
        protocol.parser_exc = protocol.handshake_exc = None
        protocol.logger = self.logger = getattr(self.logger, "logger", self.logger)


def _bounds(data: bytes, start: int) -> tuple[int, int]:
    """Return where the payload of the frame at `start` begins and ends, maybe beyond `data`."""
    if len(data) < start + 2:
        return start + 2, start + 2
    size, after = data[start + 1] & ~_MASKED, start + 2
    if size >= 126:
        after += 2 if size == 126 else 8
        size = int.from_bytes(data[start + 2 : after]) if after <= len(data) else 0
    payload = after + (_MASK_BYTES if data[start + 1] & _MASKED else 0)
    return payload, payload + size
