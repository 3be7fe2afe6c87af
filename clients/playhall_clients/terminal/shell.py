"""What every view may ask of the application: the connection, dialogs, and a line of news."""

from collections.abc import Awaitable, Sequence
from time import monotonic

from playhall_clients.client import Client
from playhall_clients.terminal.connection import Connection
from playhall_clients.terminal.dialogs import Item, Menu, Value
from playhall_clients.terminal.text import sentence
from playhall_clients.terminal.textual_internals import QuietApp
from playhall_protocol.base import printable
from playhall_protocol.errors import PlayhallError
from playhall_protocol.offers import GameOffer

FLASH_SECONDS = 8


class Shell(QuietApp):
    def __init__(self, connection: Connection) -> None:
        super().__init__()
        self.connection = connection
        self.deadline: float | None = None  # of this player's prompt, on the monotonic clock
        self._flash, self._flash_until = "", 0.0

    @property
    def client(self) -> Client:
        return self.connection.client

    @property
    def games(self) -> Sequence[GameOffer]:
        """The server's games, in the order to show them."""
        return self.client.welcome.games

    def game_title(self, game: str) -> str:
        """A game's title, or its bare name if the server no longer has it."""
        return printable(next((offer.title for offer in self.games if offer.game == game), game))

    @property
    def news(self) -> str:
        return self._flash if monotonic() < self._flash_until else ""

    def flash(self, message: object) -> None:
        self._flash, self._flash_until = sentence(message), monotonic() + FLASH_SECONDS

    def clear_flash(self) -> None:
        self._flash_until = 0.0

    def redraw(self) -> None:
        """Show the latest state."""

    def attempt(self, task: Awaitable[object]) -> None:
        """Run something that waits on the server or the player, and show a refusal if one comes."""

        async def guarded() -> None:
            try:
                await task
            except PlayhallError as error:
                self.flash(error)
            self.redraw()

        self.run_worker(guarded())

    async def choose(self, title: str, items: Sequence[Item[Value]]) -> Value | None:
        return await self.push_screen_wait(Menu(title, items))

    async def choose_game(self, title: str) -> GameOffer | None:
        return await self.choose(title, [Item(offer, offer.title) for offer in self.games])

    async def confirm(self, question: str, yes: str) -> bool:
        return bool(await self.choose(question, [Item(True, yes), Item(False, "No, go back")]))
