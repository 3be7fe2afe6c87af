"""uvicorn's HTTP/1.1 connection, with the limits on time, size and pace that it lacks."""

import asyncio
from http import HTTPStatus
from time import thread_time

import h11
from uvicorn import Config
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.server import ServerState

from playhall_server.edge.pacing import (
    CHUNK_BYTES,
    CLOSE_SECONDS,
    FLOOD_REST_SECONDS,
    REST_FACTOR,
    end_writing,
)
from playhall_server.edge.responses import respond

MAX_HEAD_BYTES = 128 * 1024  # other apps on the same host may have set large cookies
MAX_HEAD_LINES = 256
SLOWEST_READER_BYTES_PER_SECOND = 4096
RESPONSE_BYTES = "response_bytes"  # the key under which the app notes them, in a request's state


class HttpConnection(H11Protocol):
    """Reads nothing while it answers, so a client that half-closes still gets its response."""

    def __init__(self, config: Config, state: ServerState, request_seconds: float) -> None:
        super().__init__(config, state, app_state={})
        self._request_seconds = request_seconds
        self._unread = bytearray()
        self._head_bytes = self._head_lines = 0
        self._done = False  # it was refused, upgraded or lost
        self._deadline: asyncio.TimerHandle | None = None
        self._due = 0.0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._abort_after(self._request_seconds)

    def connection_lost(self, exc: Exception | None) -> None:
        self._finish()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if not self._done:
            self._unread += data
            self._read_chunk()

    def on_response_complete(self) -> None:
        sending = self.scope["state"].get(RESPONSE_BYTES, 0) / SLOWEST_READER_BYTES_PER_SECOND
        self._abort_after(self._request_seconds + sending)
        self._head_bytes = self._head_lines = 0
        super().on_response_complete()
        self._read_on(FLOOD_REST_SECONDS)

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        early = self.conn.trailing_data[0] + self._unread
        self._finish()
        self.transport.resume_reading()
        # A socket needs no cookie, and websockets would refuse a long one.
        self.headers = [header for header in self.headers if header[0] != b"cookie"]
        super().handle_websocket_upgrade(event)
        if early and isinstance(socket := self.transport.get_protocol(), asyncio.Protocol):
            socket.data_received(early)

    def send_400_response(self, msg: str) -> None:
        self._refuse(HTTPStatus.BAD_REQUEST, "That is not a valid HTTP request.\n")

    @property
    def _answering(self) -> bool:
        return self.cycle is not None and not self.cycle.response_complete

    def _read_chunk(self) -> None:
        if self._done or self._answering or not self._unread or self.transport.is_closing():
            return
        chunk = bytes(self._unread[:CHUNK_BYTES])
        del self._unread[:CHUNK_BYTES]
        if self.conn.their_state is h11.IDLE:
            self._head_bytes += len(chunk)
            self._head_lines += chunk.count(b"\n")
        if self._head_bytes > MAX_HEAD_BYTES or self._head_lines > MAX_HEAD_LINES:
            limit = f"{MAX_HEAD_BYTES // 1024} KiB and {MAX_HEAD_LINES} lines"
            status = HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
            self._refuse(status, f"A request's headers may take {limit}.\n")
            return
        began = thread_time()
        super().data_received(chunk)
        if self._answering and not self._done:
            self._abort_after(max(self._request_seconds, self._due - self.loop.time()))
        self._read_on(REST_FACTOR * (thread_time() - began))

    def _read_on(self, rest_seconds: float) -> None:
        """Go on to the next chunk after a rest, or else to the socket, unless it is answering."""
        if self._done or self.transport.is_closing():
            return
        if not (self._answering or self._unread):
            self.transport.resume_reading()
            return
        self.transport.pause_reading()
        if not self._answering:
            self.loop.call_later(rest_seconds, self._read_chunk)

    def _refuse(self, status: HTTPStatus, text: str) -> None:
        self._finish()
        self._abort_after(CLOSE_SECONDS)
        if self._answering:
            self.cycle.disconnected = True
        if self.conn.our_state in (h11.IDLE, h11.SEND_RESPONSE):
            response = respond(status, text, extra={"Connection": "close"})
            head = h11.Response(
                status_code=status, headers=response.raw_headers, reason=status.phrase
            )
            self.transport.write(h11.Connection(h11.SERVER).send(head) + response.body)
        self.transport.resume_reading()
        end_writing(self.transport)

    def _abort_after(self, seconds: float) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._due = self.loop.time() + seconds
        self._deadline = self.loop.call_later(seconds, self.transport.abort)

    def _finish(self) -> None:
        self._done = True
        self._unread.clear()
        if self._deadline:
            self._deadline.cancel()
