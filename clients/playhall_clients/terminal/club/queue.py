"""The queue for a table with strangers who want the same game."""

from rich.text import Text

from playhall_clients.terminal.shell import Shell
from playhall_clients.terminal.ui.countdown import Countdown
from playhall_clients.terminal.ui.dialogs import Item
from playhall_clients.terminal.ui.text import GREY, HEADING, KEY, counted
from playhall_clients.terminal.view import Action, Banner, Key, View, key
from playhall_protocol.club import Queue


async def find_opponents(shell: Shell) -> None:
    """Ask for a game and a size, with how many wait for each, and join that queue."""
    queues = await shell.connection.api.queues()

    def waiting(game: str, seats: int | None = None) -> str:
        count = sum(q.waiting for q in queues if q.game == game and seats in (None, q.seats))
        return f"  ({count} waiting)" * bool(count)

    games = [Item(offer, offer.title + waiting(offer.game)) for offer in shell.games]
    offer = await shell.choose("Find opponents for which game?", games)
    sizes = range(offer.min_seats, offer.max_seats + 1)
    items = [Item(size, counted(size, "seat") + waiting(offer.game, size)) for size in sizes]
    seats = sizes[0] if len(sizes) == 1 else await shell.choose("At what size of table?", items)
    await shell.client.seek(offer.game, seats)


class QueueView(View):
    def __init__(self, shell: Shell, queue: Queue, stop: Action) -> None:
        super().__init__(shell)
        self._queue, self._stop = queue, stop
        self._fill = Countdown(queue.fill_ms)

    def banner(self) -> Banner:
        missing, seconds = self._queue.seats - self._queue.waiting, self._fill.seconds
        if missing <= 0:
            return Banner("Enough are waiting. Finding those nearest your rating…")
        offer = f" Bots can fill in after {seconds} s." if seconds else ""
        offer = " Press f to fill the table with bots." if seconds == 0 else offer
        return Banner(f"Waiting for {counted(missing, 'more player')}.{offer}")

    def draw(self, width: int) -> list[Text]:
        queue = self._queue
        here = min(queue.waiting, queue.seats)
        return [
            Text(),
            Text(f"{self.shell.game_title(queue.game)} at {queue.seats} seats", HEADING),
            Text(),
            Text.assemble(("● " * here, KEY), ("○ " * (queue.seats - here), GREY)),
            Text(f"{queue.waiting} waiting, with you. The game starts by itself.", GREY),
        ]

    def keys(self) -> list[Key]:
        fill = key("f", "fill with bots", self.shell.client.fill_seek)
        stop = key("q", "stop waiting", self._stop, also="esc")
        return [stop] if self._fill.seconds is None else [fill, stop]
