"""The part of `Client` that matches replies to requests, tracks the room and reconnects."""

import asyncio
import contextlib
import itertools
import random
import secrets
from dataclasses import dataclass
from typing import Any, Self, TypeVar, cast

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from playhall_clients.handshake import OPEN_TIMEOUT, Disconnected, open_socket, send_hello
from playhall_engine.installed import state_model
from playhall_protocol.base import CLOSE_DISPLACED, CLOSE_KICKED, printable
from playhall_protocol.club import Tournament
from playhall_protocol.codec import decode_message, encode_request, parse_request
from playhall_protocol.errors import PlayhallError, Refused
from playhall_protocol.offers import BotOffer
from playhall_protocol.talk import BoardClaim, BoardRow, Chat, Retracted
from playhall_protocol.to_client import (
    AnyState,
    Bots,
    ChatLog,
    Error,
    Ok,
    Renamed,
    Room,
    State,
    ToClient,
    Welcome,
)
from playhall_protocol.to_server import Entropy, Hello, Leave, Request

KEPT_LINES = 2000  # of a room's chat
FIRST_RETRY_SECONDS = 0.1
LONGEST_RETRY_SECONDS = 2.0  # a game has a clock, so never back off for long


class ClosedByServer(Disconnected):
    """The server closed the connection for good: it was displaced or kicked, or its room closed."""


class Displaced(ClosedByServer):
    """The same player has connected from somewhere else."""


@dataclass(frozen=True)
class Reconnecting:
    """The connection broke. A `Welcome` follows once it is back."""

    reason: str


Update = ToClient | Reconnecting
Reply = TypeVar("Reply", bound=ToClient)


class BaseClient:
    """Sends requests, and yields the server's messages when iterated over."""

    welcome: Welcome

    def __init__(self, url: str, hello: Hello, proxy: str | bool = False) -> None:
        self.url = url
        self._proxy = proxy
        self.bots: list[BotOffer] = []
        self.room: Room | None = None
        self.state: AnyState | None = None
        self.history: list[Any] = []
        self.talk: list[Chat] = []
        self.board: list[BoardClaim] = []
        self.tournament: Tournament | None = None
        self._hello = hello
        self._proposed_token: str | None = None  # asked for by a `revoke` that got no answer
        self._socket: ClientConnection | None = None
        self._ids = itertools.count(1)
        self._pending: dict[int, tuple[Request, asyncio.Future[None]]] = {}
        self._updates: asyncio.Queue[Update | Exception] = asyncio.Queue()
        self._latest: dict[type, ToClient] = {}  # the last message of each type
        self._entropy_sent_for: str | None = None  # a deal's commitment

    @property
    def connected(self) -> bool:
        """False while the client is reconnecting."""
        return self._socket is not None

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Update:
        update = await self._updates.get()
        if isinstance(update, Exception):
            self._updates.put_nowait(update)
            raise update
        return update

    def reset_updates(self) -> None:
        """Replace the unread messages with those that entering the room now would bring."""
        unread = [self._updates.get_nowait() for _ in range(self._updates.qsize())]
        whole = {"events": list(self.history), "full": True}
        state = self.state and self.state.model_copy(update=whole)
        endings = [update for update in unread if isinstance(update, Exception)]
        talk = ChatLog(lines=list(self.talk), board=self.board)
        for update in filter(None, (self.room, talk, state, *endings)):
            self._updates.put_nowait(update)

    async def request(self, type: str, /, **fields: object) -> None:
        """Send any request of the protocol and wait until it is stored.

        Raises `Refused` with the server's reason, or `Disconnected` if no answer can come.
        """
        request_id = next(self._ids)
        request = parse_request({"type": type, "id": request_id, **fields})
        if self._socket is None:
            raise Disconnected("the server cannot be reached just now")
        answer = asyncio.get_running_loop().create_future()
        self._pending[request_id] = (request, answer)
        with contextlib.suppress(ConnectionClosed):  # the reader fails every open request
            await self._socket.send(encode_request(request, "msgpack"))
        await answer

    async def _query(self, reply: type[Reply], request: str, /, **fields: object) -> Reply:
        """Send a request, and return the message of type `reply` that answers it."""
        await self.request(request, **fields)
        return cast(Reply, self._latest[reply])

    async def _open(self) -> None:
        socket = await open_socket(self.url, self._proxy, for_person=self._hello.ready_check)
        try:
            async with asyncio.timeout(OPEN_TIMEOUT):
                welcome = await send_hello(socket, self._hello)
        except BaseException as error:
            socket.transport.abort()
            if isinstance(error, TimeoutError):
                raise Disconnected(f"{self.url} sent no welcome; is it Playhall?") from None
            raise
        self._socket = socket
        self._receive(welcome)

    async def _stay_connected(self) -> None:
        try:
            while True:
                reason = await self._read()
                self._updates.put_nowait(Reconnecting(reason))
                await self._reopen()
        except Exception as error:  # raised again in whoever iterates
            self._updates.put_nowait(error)

    async def _read(self) -> str:
        """Receive messages until the connection breaks, and return the reason."""
        socket = self._socket
        assert socket is not None
        try:
            while True:
                message = decode_message(await socket.recv(), state_model)
                if message is not None:
                    self._receive(message)
                if isinstance(message, Room):
                    await self._share_entropy(socket, message)
        except ConnectionClosed as closed:
            reason = printable(closed.rcvd.reason) if closed.rcvd else ""
            if closed.rcvd and closed.rcvd.code in (CLOSE_DISPLACED, CLOSE_KICKED):
                kind = Displaced if closed.rcvd.code == CLOSE_DISPLACED else ClosedByServer
                raise kind(reason or "the server ended this connection") from None
            return reason or "the connection was lost"
        finally:
            self._socket = None
            for _, answer in self._pending.values():
                if not answer.done():
                    answer.set_exception(Disconnected("the link broke before the server answered"))
            self._pending.clear()
            await socket.close()

    async def _reopen(self) -> None:
        delay = FIRST_RETRY_SECONDS
        while True:
            # The jitter keeps a restarted server's clients from all returning at once.
            await asyncio.sleep(delay * random.uniform(0.5, 1.0))
            try:
                return await self._open()
            except Refused as refusal:
                if refusal.code == "bad_token" and self._proposed_token:
                    self._hello = self._hello.model_copy(update={"token": self._proposed_token})
                    self._proposed_token = None
                elif not refusal.temporary:
                    raise
            except PlayhallError:
                pass
            delay = min(delay * 2, LONGEST_RETRY_SECONDS)

    def _receive(self, message: ToClient) -> None:
        match message:
            case Ok(id=int(request_id)) | Error(id=int(request_id)):
                self._resolve_request(request_id, message)
                return
            case Welcome():  # on connecting, and after `revoke`
                self._hello = self._hello.model_copy(update={"token": message.token, "name": None})
                self.welcome, self.bots = message, message.bots
                if message.room is None:
                    self._forget_room()
            case Room():
                if self.room is None or self.room.game_id != message.game_id:
                    self.state, self.history, self.board = None, [], []
                self.room = message
            case State():
                self.state = message
                if message.full:
                    self.history = []
                self.history.extend(message.events)
            case ChatLog():
                self.talk, self.board = list(message.lines), message.board
            case Chat():
                self.talk = [*self.talk[1 - KEPT_LINES :], message]
            case Retracted():
                message.apply_to(self.talk)
            case BoardRow():
                others = [claim for claim in self.board if claim.seat != message.seat]
                self.board = sorted([*others, *message.claims], key=lambda claim: claim.seat)
            case Tournament():
                self.tournament = message
                if self._has_lost_seat(message):
                    self._forget_room()
            case Renamed():
                self.welcome = self.welcome.model_copy(update={"name": message.name})
            case Bots():
                self.bots = message.bots
        self._latest[type(message)] = message
        self._updates.put_nowait(message)

    def _resolve_request(self, request_id: int, reply: Ok | Error) -> None:
        if request_id not in self._pending:
            return
        request, answer = self._pending.pop(request_id)
        if isinstance(request, Leave) and isinstance(reply, Ok):
            self._forget_room()
        if answer.done():
            return
        if isinstance(reply, Ok):
            answer.set_result(None)
        else:
            answer.set_exception(Refused(reply.code, printable(reply.message)))

    def _has_lost_seat(self, tournament: Tournament) -> bool:
        """Return whether this player is out of the tournament whose game they were playing."""
        room, me = self.room, self.welcome.player
        if not room or room.tournament != tournament.code or room.status != "playing":
            return False
        gone = (
            one.player for one in tournament.standings if one.status in ("left", "disqualified")
        )
        return room.seat is not None and me in gone

    def _forget_room(self) -> None:
        self.room, self.state, self.history, self.talk, self.board = None, None, [], [], []

    async def _share_entropy(self, socket: ClientConnection, room: Room) -> None:
        """Add a random share to each deal's seed, so that the server alone cannot choose it."""
        between_games = room.status in ("waiting", "finished")
        if between_games and room.seat is not None and room.commitment != self._entropy_sent_for:
            self._entropy_sent_for = room.commitment
            # Nobody waits on this id: a share that comes too late is refused, and that is harmless.
            share = Entropy(id=next(self._ids), text=secrets.token_hex(16))
            await socket.send(encode_request(share, "msgpack"))
