"""A websockets connection that is fair to the others, and cheap for small frames.

The library still does the handshake, the parsing, pongs and closing. Its queue of messages and its
`send` are bypassed: together they cost more than the game does.
"""

import asyncio
import struct
from collections import deque
from collections.abc import Awaitable, Callable
from time import thread_time

from websockets.asyncio.server import ServerConnection
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import OPEN, Event

# A read can bring 40,000 tiny frames. They are parsed this many bytes at a time, one chunk for
# each turn of the loop, so a flood delays other connections by a millisecond or two at most.
CHUNK_BYTES = 1024
# A message longer than that can take milliseconds to refuse. Its sender then waits this many times
# as long, which holds it to a twentieth of the server's time.
REST_FACTOR = 20

_SHORT, _MEDIUM, _LONG = struct.Struct("!BB"), struct.Struct("!BBH"), struct.Struct("!BBQ")
_FINAL_TEXT, _FINAL_BINARY = 0x80 | Opcode.TEXT, 0x80 | Opcode.BINARY

# Takes a message. If it returns something to wait for, the next message waits too.
Receiver = Callable[[str | bytes], Awaitable[None] | None]
Alert = Callable[[], object]


class GameConnection(ServerConnection):
    _unparsed = memoryview(b"")
    _fragments: tuple[Opcode, bytearray] | None = None
    _receiver: Receiver | None = None
    _on_chatter: Alert | None = None
    _on_backlog: Alert | None = None
    _busy: asyncio.Future[None] | None = None
    _inbox: deque[Frame] | None = None  # made only if needed, as most connections are idle
    _reading = True
    heard_at = 0.0  # on the loop's clock

    def listen(self, receiver: Receiver, on_chatter: Alert, on_backlog: Alert) -> None:
        """Start delivering messages.

        `on_chatter` hears of each frame that completes none. Writes never wait, so that a slow
        reader cannot stall its room; `on_backlog` hears of one that finds `write_limit` passed.
        """
        self._receiver, self._on_chatter, self._on_backlog = receiver, on_chatter, on_backlog
        self._catch_up()

    async def finished(self) -> None:
        """Wait until the connection has closed and its last message has been dealt with."""
        await self.wait_closed()
        while self._busy:
            await asyncio.wait([self._busy])
        self._receiver = self._on_chatter = self._on_backlog = None

    def write_message(self, payload: bytes, text: bool) -> None:
        """Send without waiting. A server's frames are not masked, and we never compress."""
        if self.protocol.state is not OPEN or self.transport.is_closing():
            return
        if self.paused and self._on_backlog:
            self._on_backlog()
            return
        first, size = _FINAL_TEXT if text else _FINAL_BINARY, len(payload)
        if size < 126:
            header = _SHORT.pack(first, size)
        elif size < 2**16:
            header = _MEDIUM.pack(first, 126, size)
        else:
            header = _LONG.pack(first, 127, size)
        self.transport.write(header + payload)

    def write_ping(self) -> None:
        if self.protocol.state is OPEN and not self.transport.is_closing():
            self.protocol.send_ping(b"")
            self.send_data()

    def data_received(self, data: bytes) -> None:
        self.heard_at = self.loop.time()
        if self._reading and len(data) <= CHUNK_BYTES:
            super().data_received(data)
            return
        self._unparsed = memoryview(bytes(self._unparsed) + data)
        if self._reading:
            self._pause()
            self.loop.call_soon(self._catch_up)

    def process_event(self, event: Event) -> None:
        if not isinstance(event, Frame):
            super().process_event(event)
        elif event.fin and (event.opcode is Opcode.BINARY or event.opcode is Opcode.TEXT):
            self._arrived(event)
        else:
            self._take_unusual(event)

    def _take_unusual(self, frame: Frame) -> None:
        # A ping has been answered by now, so pongs count as backlog too.
        alert = self._on_backlog if self.paused else self._on_chatter
        if alert and not self.transport.is_closing():
            alert()
        if frame.opcode in (Opcode.TEXT, Opcode.BINARY):
            self._fragments = (frame.opcode, bytearray(frame.data))
        elif frame.opcode is Opcode.CONT and self._fragments:
            opcode, data = self._fragments
            data += frame.data
            if frame.fin:
                self._fragments = None
                self._arrived(Frame(opcode, data))
        else:
            super().process_event(frame)

    def _arrived(self, message: Frame) -> None:
        if self._receiver and not self._busy and not self._inbox:
            self._deliver(self._receiver, message)
            return
        if self._inbox is None:
            self._inbox = deque()
        self._inbox.append(message)
        self._pause()

    def _deliver(self, receiver: Receiver, message: Frame) -> None:
        try:
            content = str(message.data, "utf-8") if message.opcode is Opcode.TEXT else message.data
        except UnicodeDecodeError:
            self.protocol.fail(CloseCode.INVALID_DATA, "a text frame must be UTF-8")
            self.send_data()
            return
        began = thread_time() if len(content) > CHUNK_BYTES else None
        waiting = receiver(content if isinstance(content, str) else bytes(content))
        if waiting is None and began is not None:
            waiting = asyncio.sleep(REST_FACTOR * (thread_time() - began))
        if waiting:
            self._busy = asyncio.ensure_future(waiting)
            self._busy.add_done_callback(self._done_waiting)

    def _done_waiting(self, _: asyncio.Future[None]) -> None:
        self._busy = None
        self._catch_up()

    def _pause(self) -> None:
        if self._reading and not self.transport.is_closing():
            self.transport.pause_reading()
        self._reading = False

    def _catch_up(self) -> None:
        """Deliver what has been waiting, then parse one more chunk, or else read again."""
        while self._inbox and self._receiver and not self._busy:
            self._deliver(self._receiver, self._inbox.popleft())
        if self._inbox or self._reading or self.transport.is_closing():
            return
        self._inbox = None
        if self._unparsed:
            chunk, self._unparsed = self._unparsed[:CHUNK_BYTES], self._unparsed[CHUNK_BYTES:]
            super().data_received(bytes(chunk))
            self.loop.call_soon(self._catch_up)
        else:
            self._reading = True
            self.transport.resume_reading()
