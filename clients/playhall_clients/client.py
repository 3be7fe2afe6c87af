"""One player's connection: it matches answers to requests, and resumes by itself."""

import asyncio
import contextlib
import itertools
import random
import secrets
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from playhall_clients.address import DEFAULT_URL, socket_url
from playhall_clients.club_requests import ClubRequests
from playhall_clients.handshake import OPEN_TIMEOUT, Disconnected, dial, greet
from playhall_engine.installed import state_model
from playhall_protocol.base import CLOSE_DISPLACED, CLOSE_KICKED, PROTOCOL, Wire, printable
from playhall_protocol.club import Tournament
from playhall_protocol.codec import decode_message, encode_request, parse_request, plain_move
from playhall_protocol.errors import PlayhallError, Refused, explain
from playhall_protocol.offers import BotOffer
from playhall_protocol.talk import Chat
from playhall_protocol.to_client import (
    AnyState,
    Bots,
    ChatLog,
    Error,
    Games,
    Ok,
    Records,
    Renamed,
    Room,
    Rooms,
    RoomSummary,
    State,
    ToClient,
    Welcome,
)
from playhall_protocol.to_server import Entropy, Hello, Leave, Request

KEPT_LINES = 2000  # of a room's talk
FIRST_RETRY = 0.1
LONGEST_RETRY = 2.0  # a game has a clock, so never back off for long


class Dismissed(Disconnected):
    """The server ended this connection for good: displaced by another, kicked, or room closed."""


@dataclass(frozen=True)
class Reconnecting:
    """The link broke. A `Welcome` follows once it is back."""

    reason: str


Update = ToClient | Reconnecting


class Client(ClubRequests):
    """Made by `connect`. Iterate over it for the server's messages.

    `room`, `state`, `history` and `talk` are the latest known: maybe ahead of the message in hand.
    Each request returns once it is stored, and raises as `request` does.
    """

    def __init__(self, url: str, hello: Hello, proxy: str | bool = False) -> None:
        self.url = url
        self._proxy = proxy
        self.bots: list[BotOffer] = []
        self.room: Room | None = None
        self.state: AnyState | None = None
        self.history: list[Any] = []
        self.talk: list[Chat] = []
        self.tournament = None
        self._hello = hello
        self._socket: ClientConnection | None = None
        self._ids = itertools.count(1)
        self._asked: dict[int, tuple[Request, asyncio.Future[None]]] = {}
        self._updates: asyncio.Queue[Update | Exception] = asyncio.Queue()
        self._listed: list[RoomSummary] = []
        self._past = Games(games=[], more=False)
        self._shared_with: str | None = None  # the commitment that our entropy last went to

    @property
    def connected(self) -> bool:
        """False while the client is reconnecting."""
        return self._socket is not None

    def __aiter__(self) -> "Client":
        return self

    async def __anext__(self) -> Update:
        update = await self._updates.get()
        if isinstance(update, Exception):
            self._updates.put_nowait(update)
            raise update
        return update

    def recap(self) -> None:
        """Replace the unread messages with those that entering the room now would bring."""
        unread = [self._updates.get_nowait() for _ in range(self._updates.qsize())]
        whole = {"events": list(self.history), "full": True}
        state = self.state and self.state.model_copy(update=whole)
        endings = [update for update in unread if isinstance(update, Exception)]
        for update in filter(None, (self.room, ChatLog(lines=list(self.talk)), state, *endings)):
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
        self._asked[request_id] = (request, answer)
        with contextlib.suppress(ConnectionClosed):  # the reader fails every open request
            await self._socket.send(encode_request(request, "msgpack"))
        await answer

    async def list_rooms(self) -> list[RoomSummary]:
        """The server's public rooms, those between games first."""
        await self.request("list_rooms")
        return self._listed

    async def list_games(self, before: str | None = None) -> Games:
        """A page of this player's finished games. `before` is the last id of the page before."""
        await self.request("list_games", before=before)
        return self._past

    async def create(self, game: str, seats: int, **settings: object) -> Room:
        """Open a room as its host, and return it.

        `settings` are `rules`, `clock`, `public`, `bot_chat`, `paced` and `watch`.
        """
        await self.request("create", game=game, seats=seats, **settings)
        return self._entered()

    async def join(self, code: str, *, watch: bool = False) -> Room:
        """Take the lowest free seat in a room, or watch it, and return it. A link works too."""
        await self.request("join", room=code, watch=watch)
        return self._entered()

    async def add_bot(self, kind: str) -> None:
        """As the host, seat one of `bots`. Returns once it has sat down."""
        await self.request("add_bot", kind=kind)

    async def start(self) -> None:
        """As the host, deal a game. Every seat must be filled."""
        await self.request("start")

    async def move(self, prompt: int, move: Wire | Mapping[str, object]) -> None:
        """Answer the prompt that has this id, with one of its moves or the same move as a dict."""
        await self.request("move", prompt=prompt, move=plain_move(move))

    async def chat(
        self,
        text: str | None = None,
        *,
        claim: Wire | Mapping[str, object] | None = None,
        to: str | None = None,
    ) -> None:
        """Say a line, make a claim, or both. `to` is a channel that the game gives this seat."""
        said = {"text": text, "claim": claim and plain_move(claim), "to": to}
        await self.request("chat", **{key: part for key, part in said.items() if part is not None})

    async def leave(self) -> None:
        """Leave the room. In a running game a stand-in takes the seat."""
        await self.request("leave")

    def _entered(self) -> Room:
        if self.room is None:
            raise Disconnected("the room closed as it was entered")
        return self.room

    async def _open(self) -> None:
        socket = await dial(self.url, self._proxy)
        try:
            async with asyncio.timeout(OPEN_TIMEOUT):
                welcome = await greet(socket, self._hello)
        except BaseException as error:
            socket.transport.abort()
            if isinstance(error, TimeoutError):
                raise Disconnected(f"{self.url} sent no welcome; is it Playhall?") from None
            raise
        self._socket = socket
        self._take(welcome)

    async def _stay_connected(self) -> None:
        try:
            while True:
                reason = await self._read()
                self._updates.put_nowait(Reconnecting(reason))
                await self._reopen()
        except Exception as error:  # raised again in whoever iterates
            self._updates.put_nowait(error)

    async def _read(self) -> str:
        """Take messages until the link breaks, and say why it did."""
        socket = self._socket
        assert socket is not None
        try:
            while True:
                message = decode_message(await socket.recv(), state_model)
                if message is not None:
                    self._take(message)
                if isinstance(message, Room):
                    await self._share_entropy(socket, message)
        except ConnectionClosed as closed:
            reason = printable(closed.rcvd.reason) if closed.rcvd else ""
            if closed.rcvd and closed.rcvd.code in (CLOSE_DISPLACED, CLOSE_KICKED):
                raise Dismissed(reason or "the server ended this connection") from None
            return reason or "the connection was lost"
        finally:
            self._socket = None
            for _, answer in self._asked.values():
                if not answer.done():
                    answer.set_exception(Disconnected("the link broke before the server answered"))
            self._asked.clear()
            await socket.close()

    async def _reopen(self) -> None:
        delay = FIRST_RETRY
        while True:
            # The jitter keeps a restarted server's clients from all returning at once.
            await asyncio.sleep(delay * random.uniform(0.5, 1.0))
            try:
                return await self._open()
            except PlayhallError as error:
                if isinstance(error, Refused) and error.code not in ("unavailable", "rate_limited"):
                    raise
            delay = min(delay * 2, LONGEST_RETRY)

    def _take(self, message: ToClient) -> None:
        match message:
            case Ok(id=int(request_id)) | Error(id=int(request_id)):
                self._settle(request_id, message)
                return
            case Welcome():  # on connecting, and after `revoke`
                self._hello = self._hello.model_copy(update={"token": message.token, "name": None})
                self.welcome, self.bots = message, message.bots
                if message.room is None:
                    self._forget_room()
            case Room():
                if self.room is None or self.room.game_id != message.game_id:
                    self.state, self.history = None, []
                self.room = message
            case State():
                self.state = message
                if message.full:
                    self.history = []
                self.history.extend(message.events)
            case ChatLog():
                self.talk = list(message.lines)
            case Chat():
                self.talk = [*self.talk[1 - KEPT_LINES :], message]
            case Tournament():
                self.tournament = message
            case Renamed():
                self.welcome = self.welcome.model_copy(update={"name": message.name})
            case Rooms():
                self._listed = message.rooms
            case Games():
                self._past = message
            case Records():
                self._records = message
            case Bots():
                self.bots = message.bots
        self._updates.put_nowait(message)

    def _settle(self, request_id: int, reply: Ok | Error) -> None:
        if request_id not in self._asked:
            return
        request, answer = self._asked.pop(request_id)
        if isinstance(request, Leave) and isinstance(reply, Ok):
            self._forget_room()
        if answer.done():
            return
        if isinstance(reply, Ok):
            answer.set_result(None)
        else:
            answer.set_exception(Refused(reply.code, printable(reply.message)))

    def _forget_room(self) -> None:
        self.room, self.state, self.history, self.talk = None, None, [], []

    async def _share_entropy(self, socket: ClientConnection, room: Room) -> None:
        """Add to each deal's seed unasked, so that the server alone cannot choose it."""
        between_games = room.status in ("waiting", "finished")
        if between_games and room.seat is not None and room.commitment != self._shared_with:
            self._shared_with = room.commitment
            # Nobody waits on this id: a share that comes too late is refused, and that is harmless.
            share = Entropy(id=next(self._ids), text=secrets.token_hex(16))
            await socket.send(encode_request(share, "msgpack"))


@contextlib.asynccontextmanager
async def connect(
    url: str = DEFAULT_URL,
    *,
    name: str | None = None,
    token: str | None = None,
    slot: str = "",
    bot: bool = False,
    words: bool = False,
    password: str | None = None,
    proxy: str | bool = False,
) -> AsyncIterator[Client]:
    """Connect as a new player, or as the one that `token` belongs to; a `name` renames that one.

    With `words`, each room and state also comes in words that can be shown to a person.
    `password` is the server's, if it has one. `proxy` is a proxy's URL, or True for the system's,
    which is otherwise ignored because it can seldom reach a LAN.
    Only the first attempt raises `Disconnected`; afterwards the client reconnects by itself.
    """
    try:
        hello = Hello(
            protocol=PROTOCOL,
            name=name,
            token=token,
            slot=slot,
            bot=bot,
            words=words,
            password=password or None,
        )
    except ValidationError as error:
        raise Refused("bad_message", explain(error)) from None
    client = Client(socket_url(url), hello, proxy)
    await client._open()
    reader = asyncio.create_task(client._stay_connected())
    try:
        yield client
    finally:
        reader.cancel()
        await asyncio.wait([reader])
        if client._socket is not None:  # cancelled before it ever ran
            await client._socket.close()
