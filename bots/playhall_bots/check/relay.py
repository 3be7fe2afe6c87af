"""Stands between the bot and the server, and shows an observer all that passes.

A bot need not number its requests, so the relay follows each with a numbered ping of its own.
Any error ahead of that ping's answer is the server's verdict on the bot's request.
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

from playhall_bots.check.observer import Observer, Sent
from playhall_clients.handshake import open_socket
from playhall_protocol.base import MAX_FRAME_BYTES
from playhall_protocol.codec import decode_message, encoding_of, pack
from playhall_protocol.errors import PlayhallError, quoted
from playhall_protocol.to_client import Error, Ok

MARKER = 2**31 - 1207  # an id that no bot is likely to use
CLOSE_TOO_BIG = 1009


@contextlib.asynccontextmanager
async def relay(server_url: str, port: int, observer: Observer) -> AsyncIterator[str]:
    """Listen on loopback, and give the address for the bot."""

    def gate(socket: ServerConnection, request: Request) -> Response | None:
        if request.path.partition("?")[0] == "/ws":
            return None
        observer.progress = f"It asked for the path {quoted(request.path)}."
        return socket.respond(HTTPStatus.NOT_FOUND, "The socket is at /ws.\n")

    async def carry(bot: ServerConnection) -> None:
        await _Line(bot, await open_socket(server_url), observer).run()

    try:
        listener = await serve(
            carry, "127.0.0.1", port, process_request=gate, max_size=2**24, close_timeout=1
        )
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise PlayhallError(f"cannot listen on port {port}: {cause}") from None
    async with listener:
        yield f"ws://127.0.0.1:{next(iter(listener.sockets)).getsockname()[1]}/ws"


class _Line:
    """One of the bot's connections."""

    def __init__(self, bot: ServerConnection, server: ClientConnection, observer: Observer) -> None:
        self._bot, self._server, self._observer = bot, server, observer
        self._unanswered: deque[Sent] = deque()
        self._settled = asyncio.Event()
        self._settled.set()

    async def run(self) -> None:
        self._observer.opened()
        answers = asyncio.create_task(self._carry_answers())
        try:
            with contextlib.suppress(ConnectionClosed):
                await self._carry_requests()
            await self._settled.wait()  # its last words are judged too
        finally:
            answers.cancel()
            self._observer.closed(self)
            self._bot.transport.abort()
            await self._server.close()

    async def _carry_requests(self) -> None:
        async for frame in self._bot:
            sent = Sent.read(frame)
            size = len(frame.encode() if isinstance(frame, str) else frame)
            if size > MAX_FRAME_BYTES:
                refusal = Error(code="bad_message", message=f"a frame of {size} bytes is too big")
                self._observer.refused(sent, refusal)
                await self._bot.close(CLOSE_TOO_BIG)
                return
            if self._observer.drops_at(sent):
                return
            self._unanswered.append(sent)
            self._settled.clear()
            await self._server.send(frame)
            marker = pack({"type": "ping", "id": MARKER}, encoding_of(frame))
            await self._server.send(marker, text=isinstance(frame, str))

    async def _carry_answers(self) -> None:
        try:
            while True:
                frame = await self._server.recv()
                if self._observe(frame):
                    with contextlib.suppress(ConnectionClosed):
                        await self._bot.send(frame)
        except ConnectionClosed as closed:
            await self._bot.close(closed.rcvd.code if closed.rcvd else 1001)
        finally:
            self._settled.set()

    def _observe(self, frame: str | bytes) -> bool:
        """Says whether the frame is meant for the bot."""
        message = decode_message(frame)
        in_hand = self._unanswered[0] if self._unanswered else None
        if isinstance(message, Ok | Error) and message.id == MARKER and in_hand:
            self._observer.done(self, self._unanswered.popleft())
            if not self._unanswered:
                self._settled.set()
            return False
        if isinstance(message, Error) and in_hand:
            self._observer.refused(in_hand, message)
        elif message is not None:
            self._observer.heard(self, message, in_hand)
        return True
