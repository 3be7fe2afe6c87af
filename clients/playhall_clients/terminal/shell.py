"""What every view may ask of the application: the connection, dialogs, and a line of news."""

from collections.abc import Awaitable, Sequence
from time import monotonic

from textual.app import App
from textual.worker import WorkerFailed

from playhall_clients.client import Client
from playhall_clients.terminal.connection import Connection
from playhall_clients.terminal.dialogs import Item, Menu, Value
from playhall_clients.terminal.ink import sentence
from playhall_protocol.errors import PlayhallError

FLASH_SECONDS = 8


class Shell(App[None]):
    def __init__(self, connection: Connection) -> None:
        super().__init__()
        self.connection = connection
        self.fault: BaseException | None = None
        self.deadline: float | None = None  # of this player's prompt, on the monotonic clock
        self._flash, self._flash_until = "", 0.0

    @property
    def client(self) -> Client:
        return self.connection.client

    @property
    def news(self) -> str:
        return self._flash if monotonic() < self._flash_until else ""

    def flash(self, message: object) -> None:
        self._flash, self._flash_until = sentence(message), monotonic() + FLASH_SECONDS

    def clear_flash(self) -> None:
        self._flash_until = 0.0

    def redraw(self) -> None:
        """Show the latest state."""

    def attempt(self, errand: Awaitable[object]) -> None:
        """Run something that waits on the server or the player, and show a refusal if one comes."""

        async def guarded() -> None:
            try:
                await errand
            except PlayhallError as error:
                self.flash(error)
            self.redraw()

        self.run_worker(guarded())

    async def choose(self, title: str, items: Sequence[Item[Value]]) -> Value | None:
        return await self.push_screen_wait(Menu(title, items))

    async def confirm(self, question: str, yes: str) -> bool:
        return bool(await self.choose(question, [Item(True, yes), Item(False, "No, go back")]))

    def _handle_exception(self, error: Exception) -> None:
        # Textual would print a traceback with local variables, and the token is among them.
        self.fault = self.fault or (error.error if isinstance(error, WorkerFailed) else error)
        self.exit(return_code=1)
