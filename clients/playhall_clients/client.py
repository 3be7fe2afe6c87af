"""The public `Client`, with a method for each common request, and `connect`."""

import asyncio
import contextlib
import secrets
from collections.abc import AsyncIterator, Callable, Mapping, Sequence

from pydantic import ValidationError

from playhall_clients.address import DEFAULT_URL, socket_url
from playhall_clients.base_client import BaseClient
from playhall_clients.handshake import Disconnected
from playhall_protocol.base import PROTOCOL, Wire
from playhall_protocol.club import Format, Tournament
from playhall_protocol.codec import plain_move
from playhall_protocol.errors import Refused, explain
from playhall_protocol.offers import TablePattern
from playhall_protocol.to_client import Games, Records, Room, Rooms, RoomSummary
from playhall_protocol.to_server import Hello


class Client(BaseClient):
    """One player's connection, made by `connect`. Iterate over it for the server's messages.

    `room`, `state`, `history` and `talk` are the latest known, and may be ahead of the iteration.
    So is `board`, the claim board, which comes only with `words`.
    Each request returns once it is stored, and raises as `request` does. A link works in place of
    a room's or a tournament's code.
    """

    async def list_rooms(self) -> list[RoomSummary]:
        """Return the server's public rooms, with those between games first."""
        return (await self._query(Rooms, "list_rooms")).rooms

    async def list_games(self, before: str | None = None) -> Games:
        """Return a page of this player's finished games. `before` is the last page's last id."""
        return await self._query(Games, "list_games", before=before)

    async def create(self, game: str, seats: int, **settings: object) -> Room:
        """Open a room as its host, and return it.

        `settings` are `rules`, `clock`, `public`, `bot_chat`, `paced` and `watch`.
        """
        await self.request("create", game=game, seats=seats, **settings)
        return self._current_room()

    async def join(self, code: str, *, watch: bool = False) -> Room:
        """Take the lowest free seat in a room, or watch it, and return the room."""
        await self.request("join", room=code, watch=watch)
        return self._current_room()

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
        plain: bool = False,
    ) -> None:
        """Say a line, make a claim, or both. `to` is a channel that the game gives this seat.

        The server reads claims in a line that has none, unless it is `plain`.
        """
        said = {
            "text": text,
            "claim": claim and plain_move(claim),
            "to": to,
            "plain": plain or None,
        }
        await self.request("chat", **{key: part for key, part in said.items() if part is not None})

    async def retract(self) -> None:
        """Withdraw the claims that the server heard in this seat's latest line."""
        await self.request("retract")

    async def leave(self) -> None:
        """Leave the room. In a running game a stand-in takes the seat."""
        await self.request("leave")

    async def seek(self, game: str, seats: int) -> None:
        """Join the queue for a table. Once enough players wait, `room` and `state` arrive."""
        await self.request("seek", game=game, seats=seats)

    async def unseek(self) -> None:
        """Leave the queue for a table."""
        await self.request("unseek")

    async def fill_seek(self) -> None:
        """After a while in a queue, start with whoever waits, and bots in the other seats."""
        await self.request("fill_seek")

    async def create_tournament(
        self, game: str, seats: int, format: Format, **settings: object
    ) -> Tournament:
        """Open a tournament as its director, who is not yet an entrant, and return it.

        `format` is `round_robin`, `swiss` or `knockout`. `settings` are `rules`, `clock`, `title`,
        `rounds` (of a Swiss) and `games` (for each pairing).
        """
        return await self._query(
            Tournament, "create_tournament", game=game, seats=seats, format=format, **settings
        )

    async def join_tournament(
        self, code: str, tables: Sequence[TablePattern] | None = None
    ) -> Tournament:
        """Enter a tournament, and return it. The server then seats this player for each game.

        With `tables`, a table that is short of players is not shrunk to any other kind.
        """
        return await self._query(Tournament, "join_tournament", code=code, tables=tables)

    async def leave_tournament(self, code: str) -> None:
        """Withdraw for good, and give up any game in progress."""
        await self.request("leave_tournament", code=code)

    async def start_tournament(self, code: str) -> None:
        """As the director, close the entries and seat the first round."""
        await self.request("start_tournament", code=code)

    async def cancel_tournament(self, code: str) -> None:
        """As the director, end a tournament with no winner."""
        await self.request("cancel_tournament", code=code)

    async def add_tournament_bot(self, code: str, kind: str) -> None:
        """As the director, enter a built-in bot before the start."""
        await self.request("add_tournament_bot", code=code, kind=kind)

    async def remove_entrant(self, code: str, player: str) -> None:
        """As the director, take out the player who has this id. They cannot enter again."""
        await self.request("remove_entrant", code=code, player=player)

    async def revoke(self, save: Callable[[str], None] | None = None) -> str:
        """Replace this player's token, and return the new one. Its other connections are closed.

        `save` is given the new token first. If the link then breaks, one of the two tokens works,
        and this client reconnects with that one.
        """
        if self._proposed_token is None or self._proposed_token == self.welcome.token:
            self._proposed_token = self.welcome.player + secrets.token_urlsafe(32)
        if save:
            save(self._proposed_token)
        await self.request("revoke", token=self._proposed_token)
        return self.welcome.token

    async def erase_me(self) -> None:
        """Erase this player for good. The token stops working, and no record keeps the name."""
        await self.request("erase_me")

    async def download_games(self) -> list[str]:
        """Return this player's records, oldest first, each as a line of a .jsonl file."""
        lines: list[str] = []
        after = None
        while True:
            page = await self._query(Records, "download_games", after=after)
            lines += page.lines
            if (after := page.next) is None:
                return lines

    def _current_room(self) -> Room:
        if self.room is None:
            raise Disconnected("the room closed as it was entered")
        return self.room


@contextlib.asynccontextmanager
async def connect(
    url: str = DEFAULT_URL,
    *,
    name: str | None = None,
    token: str | None = None,
    slot: str = "",
    bot: bool = False,
    words: bool = False,
    ready_check: bool = False,
    password: str | None = None,
    proxy: str | bool = False,
) -> AsyncIterator[Client]:
    """Connect as a new player, or as the one that `token` belongs to; a `name` renames that one.

    With `words`, each room and state also comes in words that can be shown to a person.
    With `ready_check`, a game with secret roles holds its clocks until you request `ready`.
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
            ready_check=ready_check,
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
