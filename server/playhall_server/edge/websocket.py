"""One WebSocket, as uvicorn's `ws` protocol, on the Sans-I/O layer of `websockets`.

The handshake goes to the ASGI app, which refuses it with a response or calls `accept`. Messages do
not go through ASGI: a write must be synchronous, so that the journal's order is the wire's.
"""

import asyncio
from collections.abc import Awaitable
from http import HTTPStatus
from time import thread_time
from typing import Any, Protocol, cast

from uvicorn import Config
from uvicorn.server import ServerState
from websockets.datastructures import Headers
from websockets.exceptions import InvalidState
from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol

from playhall_protocol.base import MAX_FRAME_BYTES
from playhall_protocol.codec import Encoding
from playhall_server.edge.pacing import (
    CHUNK_BYTES,
    CLOSE_SECONDS,
    FLOOD_REST_SECONDS,
    REST_FACTOR,
    end_writing,
)

WEBSOCKET = "websocket"  # the key of the `WebSocket`, in its handshake's state
_TEXT, _BINARY, _CONTINUATION = Opcode.TEXT, Opcode.BINARY, Opcode.CONT


class MessageListener(Protocol):
    def on_message(self, message: str | bytes) -> Awaitable[None] | None:
        """Take a message. If this returns something to wait for, the next message waits too."""

    def on_other_frame(self) -> None:
        """Note a ping, a pong or a fragment."""

    def on_backlog(self) -> None:
        """Note that there is more to send, though too much is unsent already."""

    def on_closed(self) -> None:
        """Note that the connection has closed, and its last message has been dealt with."""


class WebSocket(asyncio.Protocol):
    transport: asyncio.Transport

    def __init__(self, config: Config, server_state: ServerState, app_state: object) -> None:
        self.loop = asyncio.get_running_loop()
        self.heard_at = 0.0  # on the loop's clock
        self._app = config.loaded_app
        self._server = server_state
        self._protocol = ServerProtocol(max_size=MAX_FRAME_BYTES)
        self._handshaking = True
        self._request: Request | None = None
        self._listener: MessageListener | None = None
        self._unread = b""
        self._frames: list[Frame] = []  # parsed and not yet handled, the next one last
        self._fragments: tuple[Opcode, bytearray] | None = None
        self._waiting = True  # for the app, a handler or its next turn, each of which calls `_read`
        self._busy: asyncio.Future[None] | None = None
        self._reading = True
        self._backlogged = False
        self._writable = True
        self._lost = False
        self._close_timer: asyncio.TimerHandle | None = None

    # The handshake

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self._server.connections.add(self)  # type: ignore[arg-type]

    def _start_handshake(self, head: bytes) -> None:
        self._handshaking = False
        self._protocol.receive_data(head)
        self._flush()  # a refusal, if websockets cannot read the request
        for request in self._protocol.events_received():
            self._request = cast(Request, request)
            task = self.loop.create_task(self._ask_app(self._request))
            self._server.tasks.add(task)
            task.add_done_callback(self._server.tasks.discard)

    async def _ask_app(self, request: Request) -> None:
        path, _, query = request.path.partition("?")
        headers = request.headers.raw_items()
        peer = self.transport.get_extra_info("peername")
        scope = {
            "type": "websocket",
            "method": request.method,
            "client": peer and peer[:2],
            "raw_path": path.encode(),
            "query_string": query.encode(),
            "headers": [(key.lower().encode(), value.encode("latin-1")) for key, value in headers],
            "state": {WEBSOCKET: self},
        }
        refusal: dict[str, Any] = {}

        async def send(message: dict[str, Any]) -> None:
            refusal.update(message)

        try:
            await self._app(scope, None, send)
        except BaseException:
            self.abort()
            raise
        if refusal:
            status = HTTPStatus(refusal["status"])
            fields = Headers((key.decode(), value.decode()) for key, value in refusal["headers"])
            fields["Connection"] = "close"
            self._protocol.send_response(Response(status, status.phrase, fields, refusal["body"]))
            self._flush()

    def accept(self, backlog_bytes: int) -> bool:
        """Answer the handshake, and return whether it was a valid one. If so, call `listen`."""
        assert self._request is not None
        self._protocol.send_response(self._protocol.accept(self._request))
        self._request = None
        self._flush()
        if self._writable:
            self.transport.set_write_buffer_limits(backlog_bytes, backlog_bytes)
        return self._writable

    def listen(self, listener: MessageListener) -> None:
        self._listener = listener
        self._read()

    # Writing

    def write_message(self, payload: bytes, encoding: Encoding) -> None:
        """Send without waiting, so that a slow reader cannot stall its room."""
        if not self._writable or self.transport.is_closing():
            return
        if self._backlogged and self._listener:
            self._listener.on_backlog()
            return
        protocol = self._protocol
        try:
            if encoding == "json":
                protocol.send_text(payload)
            else:
                protocol.send_binary(payload)
        except InvalidState:  # it is closing
            return
        for data in protocol.data_to_send():
            self.transport.write(data)

    def write_ping(self) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_ping(b"")
            self._flush()

    def close(self, code: int, reason: str) -> None:
        """Start the closing handshake, which the client has CLOSE_SECONDS to finish."""
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(code, reason)
            self._flush()
        self._abort_soon()

    def abort(self) -> None:
        self._writable, self._unread = False, b""
        self._frames.clear()
        if not self._lost:
            self.transport.abort()

    def pause_writing(self) -> None:
        self._backlogged = True

    def resume_writing(self) -> None:
        self._backlogged = False

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            if not self._writable or self.transport.is_closing():
                self._writable = False
            elif data:
                self.transport.write(data)
            else:
                self._writable = False
                self._set_reading(True)
                end_writing(self.transport)
                self._abort_soon()

    def _abort_soon(self) -> None:
        if self._close_timer is None and not self._lost:
            self._close_timer = self.loop.call_later(CLOSE_SECONDS, self.abort)

    # Reading

    def data_received(self, data: bytes) -> None:
        self.heard_at = self.loop.time()
        if self._handshaking:
            self._start_handshake(data)
        elif self._writable:
            self._unread += data
            if self._waiting:
                self._set_reading(False)
            else:
                # Once every ready socket is read: unbroken by system calls, handlers run faster.
                self._waiting = True
                self.loop.call_soon(self._read)

    def _read(self, _: object = None) -> None:
        """Handle about CHUNK_BYTES of frames, and arrange to be called again if more remain."""
        protocol, frames, listener = self._protocol, self._frames, self._listener
        assert listener is not None
        self._busy = None
        while self._unread and not frames:
            protocol.receive_data(self._unread[:CHUNK_BYTES])
            self._unread = self._unread[CHUNK_BYTES:]
            frames += reversed(protocol.events_received())  # type: ignore[arg-type]
            self._flush()
        while frames and self._busy is None:
            self._handle(frames.pop(), listener)
        if self._busy is not None:
            self._busy.add_done_callback(self._read)
        elif self._unread:
            self._set_reading(False)
            self.loop.call_later(FLOOD_REST_SECONDS if self._close_timer else 0, self._read)
        elif self._lost:
            self._listener = None
            listener.on_closed()
        else:
            self._waiting = False
            if not self._reading:
                self._set_reading(True)

    def _handle(self, frame: Frame, listener: MessageListener) -> None:
        opcode = frame.opcode
        if frame.fin and (opcode is _BINARY or opcode is _TEXT):
            self._deliver(bytes(frame.data), opcode, listener)
            return
        # A ping has been answered by now, so pongs count as backlog too.
        if self._writable:
            listener.on_backlog() if self._backlogged else listener.on_other_frame()
        if opcode is _BINARY or opcode is _TEXT:
            self._fragments = (opcode, bytearray(frame.data))
        elif opcode is _CONTINUATION and self._fragments:
            opcode, content = self._fragments
            content += frame.data
            if frame.fin:
                self._fragments = None
                self._deliver(bytes(content), opcode, listener)

    def _deliver(self, content: bytes, opcode: Opcode, listener: MessageListener) -> None:
        try:
            message = content.decode() if opcode is _TEXT else content
        except UnicodeDecodeError:
            self._protocol.fail(CloseCode.INVALID_DATA, "a text frame must be UTF-8")
            self._frames.clear()
            self._flush()
            return
        began = thread_time() if len(content) > CHUNK_BYTES else None
        waiting = listener.on_message(message)
        if waiting is None and began is not None:
            waiting = asyncio.sleep(REST_FACTOR * (thread_time() - began))
        if waiting:
            self._busy = asyncio.ensure_future(waiting)

    def _set_reading(self, reading: bool) -> None:
        if reading != self._reading and not self.transport.is_closing():
            (self.transport.resume_reading if reading else self.transport.pause_reading)()
        self._reading = reading

    def connection_lost(self, exc: Exception | None) -> None:
        self._lost, self._writable = True, False
        self._server.connections.discard(self)
        if self._close_timer:
            self._close_timer.cancel()
        # This also frees the parser's buffer, which would otherwise wait for a full collection.
        self._protocol.fail(CloseCode.ABNORMAL_CLOSURE)
        if not self._waiting:
            self._read()
