"""A saved player's connection, which can be opened again after the server has ended it."""

from contextlib import AsyncExitStack
from functools import partial

from playhall_clients.address import socket_url
from playhall_clients.client import Client, connect
from playhall_clients.terminal.net.api import Api
from playhall_clients.terminal.net.identity import Identities
from playhall_clients.terminal.net.links import is_tournament
from playhall_clients.terminal.roster import Roster
from playhall_protocol.errors import PlayhallError, Refused


class PasswordNeeded(PlayhallError):
    """A private server wants its password from a new player, and got none or a wrong one."""


class Connection:
    client: Client

    def __init__(
        self,
        url: str,
        name: str,
        identities: Identities,
        password: str | None = None,
        proxy: str | bool = False,
    ) -> None:
        self.password = password  # the server's; only a new player needs it, so it is not saved
        self.server = socket_url(url)
        page = "http" + self.server.removeprefix("ws").removesuffix("/ws")
        self.api = Api(page, proxy, token=lambda: self.client.welcome.token)
        self._saved_as = name  # the server may know the player by a newer name
        self.pending_notice: str | None = None  # to be flashed on the screen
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
    def name(self) -> str:
        return self.client.welcome.name

    @property
    def share_address(self) -> str:
        return self.client.welcome.url or self.api.page

    def link(self, route: str) -> str:
        return f"{self.share_address.rstrip('/')}/#/{route}"

    def game_link(self, game_id: str) -> str:
        return self.link(f"game/{game_id}")

    async def open(self) -> None:
        await self._stack.aclose()
        saved = self._identities.token(self.server, self._saved_as)
        if saved is None:
            await self._connect(None)
        elif not await self._resume(saved):
            await self._connect(None)
            self.pending_notice = "This server no longer knows you, so you start as a new player."
        self._identities.remember(self.server, self._saved_as, self.client.welcome.token)
        if self.save_name():
            self.pending_notice = self.pending_notice or f"You are now called {self.name}."
        # A resumed room follows the welcome, and any answer comes after it.
        await self.client.request("ping")

    def save_name(self) -> bool:
        """Let `--name` find this player by their current name. Return whether it is new."""
        return self._identities.add_name(self.server, self.name, self.client.welcome.token)

    async def revoke(self) -> None:
        old, identities = self.client.welcome.token, self._identities
        # The client may have resumed with the token of an earlier one, whose answer was lost.
        if (saved := identities.token(self.server, self._saved_as)) and identities.proposed(
            saved
        ) == old:
            identities.replace_token(self.server, saved, old)
        new = await self.client.revoke(save=partial(identities.propose, old))
        identities.replace_token(self.server, old, new)

    async def join(self, code: str) -> None:
        """Enter a tournament, or a room: in a seat, or watching if none is free."""
        if is_tournament(code):
            await self.client.join_tournament(code)
            return
        try:
            room = await self.client.join(code)
        except Refused as refusal:
            if refusal.code != "room_full":
                raise
            room = await self.client.join(code, watch=True)
        titles = {offer.game: offer.title for offer in self.client.welcome.games}
        place = f"{Roster(self.client).host_name}'s table of {titles.get(room.game, room.game)}"
        watching = f"No seat is free, so you are watching {place}"
        self.pending_notice = watching if room.seat is None else f"You have a seat at {place}"

    async def _resume(self, saved: str) -> bool:
        """Connect with a saved token, or the one that replaced it. Return whether either works."""
        for token in filter(None, (saved, self._identities.proposed(saved))):
            try:
                await self._connect(token)
            except Refused as refusal:
                if refusal.code != "bad_token":
                    raise
            else:
                if token != saved:
                    self._identities.replace_token(self.server, saved, token)
                return True
        return False

    async def _connect(self, token: str | None) -> None:
        name = None if token else self._saved_as  # with a token, a name would rename the player
        password = None if token else self.password
        opening = connect(
            self.server,
            name=name,
            token=token,
            words=True,
            ready_check=True,
            password=password,
            proxy=self.api.proxy,
        )
        try:
            self.client = await self._stack.enter_async_context(opening)
        except Refused as refusal:
            if token or refusal.code != "not_allowed":
                raise
            raise PasswordNeeded(refusal.message) from None
