"""A remembered player's connection, which can be opened again after the server has ended it."""

from contextlib import AsyncExitStack

from playhall_clients.address import socket_url
from playhall_clients.client import Client, connect
from playhall_clients.terminal.identity import Identities
from playhall_protocol.errors import Refused


class Connection:
    client: Client

    def __init__(self, url: str, name: str, identities: Identities) -> None:
        self.server = socket_url(url)
        self.name = name
        self.remark: str | None = None  # something the player has yet to be told
        self._identities = identities
        self._stack = AsyncExitStack()

    async def __aenter__(self) -> "Connection":
        try:
            await self.open()
        except BaseException:
            await self._stack.aclose()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._stack.aclose()

    @property
    def page(self) -> str:
        """The server's page, by the way that this terminal reaches it."""
        return "http" + self.server.removeprefix("ws").removesuffix("/ws")

    @property
    def share_address(self) -> str:
        return self.client.welcome.url or self.page

    def link(self, route: str) -> str:
        return f"{self.share_address.rstrip('/')}/#/{route}"

    def game_link(self, game_id: str) -> str:
        return self.link(f"game/{game_id}")

    async def open(self) -> None:
        await self._stack.aclose()
        try:
            await self._connect(self._identities.token(self.server, self.name))
        except Refused as refusal:
            if refusal.code != "bad_token":
                raise
            await self._connect(None)
            self.remark = "This server no longer knows you, so you start as a new player."
        self._identities.remember(self.server, self.name, self.client.welcome.token)
        # A resumed room follows the welcome, and any answer comes after it.
        await self.client.request("ping")

    async def join(self, code: str) -> None:
        """Take a seat, or watch if none is free."""
        try:
            await self.client.join(code)
        except Refused as refusal:
            if refusal.code != "room_full":
                raise
            await self.client.join(code, watch=True)
            self.remark = "No seat is free, so you are watching."

    async def _connect(self, token: str | None) -> None:
        opening = connect(self.server, name=self.name, token=token, words=True)
        self.client = await self._stack.enter_async_context(opening)
