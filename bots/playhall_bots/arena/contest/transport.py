"""The loopback socket that entrants connect to. It passes their requests to their games."""

import contextlib
import secrets
from collections.abc import AsyncIterator
from typing import Any

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

from playhall_bots.arena.contest.entrants import EntrantProcess
from playhall_bots.arena.contest.game import ContestGame
from playhall_engine.installed import installed_games
from playhall_protocol.base import MAX_FRAME_BYTES, room_code
from playhall_protocol.codec import (
    Encoding,
    encoding_of,
    pack,
    parse_request,
    plain,
    request_id,
    unpack,
)
from playhall_protocol.errors import Refused, quoted
from playhall_protocol.to_client import Welcome
from playhall_protocol.to_server import (
    Entropy,
    Hello,
    Join,
    Leave,
    MakeMove,
    Ping,
    Retract,
    Say,
    ToServer,
)

REQUESTS_A_GAME = 20_000  # besides its moves; more is a flood
# These forfeit. A late or repeated move is only refused.
_BAD_MOVES = {"bad_message": "it sent a malformed move", "illegal_move": "it made an illegal move"}


class EntrantConnection:
    """One connection."""

    def __init__(self, socket: ServerConnection) -> None:
        self.socket = socket
        self.encoding: Encoding = "json"
        self.hello: Hello | None = None
        self.player, self.token = secrets.token_hex(8), secrets.token_hex(16)
        self.contestant: Contestant | None = None

    def send(self, message: dict[str, Any]) -> None:
        """Queue a message without waiting, so that an entrant that does not read delays nobody."""
        frame = pack(message, self.encoding)
        broadcast([self.socket], frame.decode() if self.encoding == "json" else frame)


class Contestant:
    """An entrant's process as the holder of a seat, in one game after another."""

    def __init__(self, process: EntrantProcess) -> None:
        self.process = process
        self.room, self.player, self.words = process.room, secrets.token_hex(8), False
        self.link: EntrantConnection | None = None  # once it has joined
        self.place: tuple[ContestGame, int] | None = None  # with its seat
        self.requests = 0
        self.last_step = 0

    def send(self, message: dict[str, Any]) -> None:
        if self.link:
            self.link.send(message)

    def forfeit(self, why: str) -> None:
        if self.place:
            self.place[0].forfeit(self.place[1], why)


class Listener:
    """Listens for the contestants in `expected`, by room code. `welcome` states the `limits`."""

    def __init__(self, limits: dict[str, int]) -> None:
        self._limits = limits
        self.expected: dict[str, Contestant] = {}
        self.url = ""

    @contextlib.asynccontextmanager
    async def listening(self) -> AsyncIterator[None]:
        options: dict[str, Any] = {"compression": None, "ping_interval": None, "close_timeout": 1}
        async with serve(self._serve, "127.0.0.1", 0, max_size=MAX_FRAME_BYTES, **options) as own:
            self.url = f"ws://127.0.0.1:{next(iter(own.sockets)).getsockname()[1]}/ws"
            yield

    async def _serve(self, socket: ServerConnection) -> None:
        link = EntrantConnection(socket)
        with contextlib.suppress(ConnectionClosed):
            async for frame in socket:
                if link.hello is None:
                    link.encoding = encoding_of(frame)
                self._answer(link, frame)

    def _answer(self, link: EntrantConnection, frame: str | bytes) -> None:
        data: dict[str, object] = {}
        reply: dict[str, Any] = {"type": "ok"}
        try:
            data = unpack(frame)
            self._do(link, parse_request(data))
        except Refused as refusal:
            reply = {"type": "error", "code": refusal.code, "message": refusal.message}
            if link.contestant and data.get("type") == "move" and refusal.code in _BAD_MOVES:
                link.contestant.forfeit(f"{_BAD_MOVES[refusal.code]}: {refusal.message}")
        except Exception as error:  # in the game's own code, which ends the run
            if not (link.contestant and link.contestant.place):
                raise
            game, _ = link.contestant.place
            game.error = error
            game.over.set()
        if (asked := request_id(data)) is not None:
            link.send({**reply, "id": asked})
        elif reply["type"] == "error":
            link.send(reply)
        if link.contestant and (data.get("type"), reply["type"]) != ("move", "ok"):
            link.contestant.requests += 1
            if link.contestant.requests > REQUESTS_A_GAME:
                link.contestant.forfeit(f"it sent more than {REQUESTS_A_GAME} requests in one game")

    def _do(self, link: EntrantConnection, request: ToServer) -> None:
        if isinstance(request, Hello) != (link.hello is None):
            raise Refused("not_allowed", "say hello first, and only once")
        place = link.contestant and link.contestant.place
        match request:
            case Hello():
                self._greet(link, request)
            case Join():
                self._admit(link, room_code(request.room))
            case MakeMove() if place:
                place[0].move(place[1], request)
            case Say() if place:
                place[0].chat(place[1], request)
            case Retract() if place:
                place[0].retract(place[1])
            case Leave() if place:
                place[0].forfeit(place[1], "it left the room")
            case Ping() | Entropy() | Leave() | Say():
                pass  # the deals follow from the arena's seed, so entropy is not used
            case _:
                raise Refused("not_allowed", f"the arena does not take {request.type} now")

    def _greet(self, link: EntrantConnection, hello: Hello) -> None:
        joined = (one.link for one in self.expected.values() if one.link)
        before = next((one for one in joined if one.token == hello.token), None)
        if before:  # any other token is from another run, and only means a new player
            link.player, link.token = before.player, before.token
            link.contestant, before.contestant = before.contestant, None
        link.hello = hello
        welcome = Welcome(
            player=link.player,
            name=hello.name or "Entrant",
            token=link.token,
            room=link.contestant.room if link.contestant else None,
            games=[game.offer for game in installed_games().values()],
            bots=[],
            limits=self._limits,
        )
        link.send(plain(welcome))
        if link.contestant:
            self._admit(link, link.contestant.room)

    def _admit(self, link: EntrantConnection, code: str) -> None:
        contestant = self.expected.get(code)
        if contestant is None or link.contestant not in (None, contestant):
            raise Refused("no_such_room", f"there is no room {quoted(code)}")
        if contestant.link and link.contestant is None:
            raise Refused("room_full", f"every seat in room {code} is taken")
        assert link.hello is not None
        link.contestant, contestant.link = contestant, link
        contestant.player, contestant.words = link.player, link.hello.words
        if contestant.place:
            contestant.place[0].show_room(contestant.place[1])
