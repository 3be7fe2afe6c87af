"""The base class of the application: the part of it that views may use."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Sequence
from time import monotonic

from playhall_clients.client import Client
from playhall_clients.terminal.net.connection import Connection
from playhall_clients.terminal.roster import Roster
from playhall_clients.terminal.ui.dialogs import Dialog, Item, Menu, Question, Value
from playhall_clients.terminal.ui.text import sentence
from playhall_clients.terminal.ui.textual_internals import QuietApp
from playhall_protocol.base import MAX_NAME_LENGTH, printable
from playhall_protocol.errors import PlayhallError
from playhall_protocol.offers import GameOffer

FLASH_SECONDS = 5
POLL_SECONDS = 0.2


class DialogCancelled(Exception):
    """The player left a dialog without an answer, which ends the task that opened it."""


class Shell(QuietApp):
    """Gives views the connection, dialogs and flash messages.

    `pace` multiplies the time for which events stay on the screen.
    """

    def __init__(self, connection: Connection, pace: float = 1) -> None:
        super().__init__()
        self.connection = connection
        self.pace = pace
        # Half-written lines, by room and channel. They outlast a lost connection.
        self.drafts: dict[str, dict[str, str]] = defaultdict(dict)
        self._flash, self._flash_until = "", 0.0

    @property
    def client(self) -> Client:
        return self.connection.client

    @property
    def roster(self) -> Roster:
        return Roster(self.client)

    @property
    def games(self) -> Sequence[GameOffer]:
        """The server's games, in the order to show them."""
        return self.client.welcome.games

    def offer(self, game: str) -> GameOffer | None:
        return next((offer for offer in self.games if offer.game == game), None)

    def game_title(self, game: str) -> str:
        """Return a game's title, or its bare name if the server no longer has it."""
        offer = self.offer(game)
        return printable(offer.title if offer else game)

    @property
    def flash_text(self) -> str:
        return self._flash if monotonic() < self._flash_until else ""

    def flash(self, message: object, seconds: float = FLASH_SECONDS) -> None:
        """Show a message above the keys for `seconds`, or until a key is pressed."""
        self._flash, self._flash_until = sentence(message), monotonic() + seconds

    def clear_flash(self) -> None:
        self._flash_until = 0.0

    def redraw(self) -> None:
        """Show the latest state."""

    def attempt(self, task: Awaitable[object]) -> None:
        """Run a task in the background, and flash its error if it raises `PlayhallError`."""

        async def guarded() -> None:
            try:
                await task
            except PlayhallError as error:
                self.flash(error)
            except DialogCancelled:
                pass
            self.redraw()

        self.run_worker(guarded())

    async def wait_until_connected(self) -> None:
        """Wait, and say so, while the client is reconnecting."""
        while not self.client.connected:
            self.flash("this opens once the connection is back")
            await asyncio.sleep(POLL_SECONDS)
            self.clear_flash()

    async def ask(self, dialog: Dialog[Value]) -> Value:
        """Show a dialog and return its answer, or raise `DialogCancelled`."""
        answer = await self.push_screen_wait(dialog)
        if answer is None:
            raise DialogCancelled
        return answer

    async def choose(self, title: str, items: Sequence[Item[Value]]) -> Value:
        return await self.ask(Menu(title, items))

    async def choose_game(self, title: str) -> GameOffer:
        return await self.choose(title, [Item(offer, offer.title) for offer in self.games])

    async def confirm(self, question: str, yes: str, *, default: bool = True) -> bool:
        """Ask yes or no. With `default` false, a second press of enter does no harm."""
        choices = [Item(True, yes), Item(False, "No, go back")]
        return await self.choose(question, choices if default else choices[::-1])

    async def rename(self) -> None:
        name = await self.ask(Question("What should the table call you?", MAX_NAME_LENGTH))
        await self.client.request("rename", name=name)
