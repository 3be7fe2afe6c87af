"""A proxy between the bot and the server, which shows every frame to an observer.

A bot need not number its requests, so the relay follows each with a numbered ping of its own.
Any error that comes before that ping's reply belongs to the bot's request.
"""

import asyncio
import contextlib
import os
from collections import deque
from collections.abc import AsyncIterator
from http import HTTPStatus

from websockets.asyncio.client import ClientConnection
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from playhall_bots.check.observer import BotFrame, Observer
from playhall_clients.handshake import open_socket
from playhall_protocol.base import MAX_FRAME_BYTES
from playhall_protocol.codec import decode_message, encoding_of, pack
from playhall_protocol.errors import PlayhallError, quoted
from playhall_protocol.to_client import Error, Ok

PING_ID = 2**31 - 1207  # an id that no bot is likely to use
CLOSE_TOO_BIG = 1009


@contextlib.asynccontextmanager
async def relay(server_url: str, port: int, observer: Observer) -> AsyncIterator[str]:
    """Listen on loopback, and yield the address that the bot should connect to."""

    def check_path(socket: ServerConnection, request: Request) -> Response | None:
        if request.path.partition("?")[0] == "/ws":
            return None
        observer.progress = f"It asked for the path {quoted(request.path)}."
        return socket.respond(HTTPStatus.NOT_FOUND, "The socket is at /ws.\n")

    async def handle(bot: ServerConnection) -> None:
        await _RelayedConnection(bot, await open_socket(server_url), observer).run()

    try:
        listener = await serve(
            handle, "127.0.0.1", port, process_request=check_path, max_size=2**24, close_timeout=1
        )
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise PlayhallError(f"cannot listen on port {port}: {cause}") from None
    async with listener:
        yield f"ws://127.0.0.1:{next(iter(listener.sockets)).getsockname()[1]}/ws"


class _RelayedConnection:
    """One of the bot's connections, paired with one to the server."""

    def __init__(self, bot: ServerConnection, server: ClientConnection, observer: Observer) -> None:
        self._bot, self._server, self._observer = bot, server, observer
        self._unanswered: deque[BotFrame] = deque()
        self._all_answered = asyncio.Event()
        self._all_answered.set()

    async def run(self) -> None:
        self._observer.on_open()
        answers = asyncio.create_task(self._forward_replies())
        try:
            with contextlib.suppress(ConnectionClosed):
                await self._forward_requests()
            await self._all_answered.wait()  # its last requests are judged too
        finally:
            answers.cancel()
            self._observer.on_close(self)
            self._bot.transport.abort()
            await self._server.close()

    async def _forward_requests(self) -> None:
        async for frame in self._bot:
            sent = BotFrame.read(frame)
            size = len(frame.encode() if isinstance(frame, str) else frame)
            if size > MAX_FRAME_BYTES:
                refusal = Error(code="bad_message", message=f"a frame of {size} bytes is too big")
                self._observer.on_refusal(sent, refusal)
                await self._bot.close(CLOSE_TOO_BIG)
                return
            if self._observer.should_drop(sent):
                return
            self._unanswered.append(sent)
            self._all_answered.clear()
            await self._server.send(frame)
            ping = pack({"type": "ping", "id": PING_ID}, encoding_of(frame))
            await self._server.send(ping, text=isinstance(frame, str))

    async def _forward_replies(self) -> None:
        try:
            while True:
                frame = await self._server.recv()
                if self._observe(frame):
                    with contextlib.suppress(ConnectionClosed):
                        await self._bot.send(frame)
        except ConnectionClosed as closed:
            await self._bot.close(closed.rcvd.code if closed.rcvd else 1001)
        finally:
            self._all_answered.set()

    def _observe(self, frame: str | bytes) -> bool:
        """Show a frame to the observer, and return whether to forward it to the bot."""
        message = decode_message(frame)
        request = self._unanswered[0] if self._unanswered else None
        if isinstance(message, Ok | Error) and message.id == PING_ID and request:
            self._observer.on_request_done(self, self._unanswered.popleft())
            if not self._unanswered:
                self._all_answered.set()
            return False
        if isinstance(message, Error) and request:
            self._observer.on_refusal(request, message)
        elif message is not None:
            self._observer.on_message(self, message, request)
        return True
