"""Plays the terminal client as a person would: by reading the screen and pressing keys.

`python driver.py URL GAME` plays one game against the server's bots, and prints the last screen.
"""

import asyncio
import itertools
import re
import sys
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from textual.pilot import Pilot
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Input, OptionList

from playhall_clients.terminal.app import PlayhallApp
from playhall_clients.terminal.net.connection import Connection
from playhall_clients.terminal.net.identity import Identities

PATIENCE_SECONDS = 30
READY_CHECK = "Press o when you are ready"


# These two use Textual's private parts, which `test_textual_internals.py` checks.
def screen_text(screen: Screen[object]) -> str:
    """Return what a screen shows, without its colours."""
    return "\n".join(strip.text for strip in screen._compositor.render_strips())


def is_laid_out(screen: Screen[object]) -> bool:
    """Return whether layout is done. Until Textual's timer runs, new text shows in old boxes."""
    widgets = screen.walk_children(Widget, with_self=True)
    return not any(widget._layout_required or widget.message_queue_size for widget in widgets)


class Terminal:
    def __init__(self, app: PlayhallApp, pilot: Pilot[None]) -> None:
        self.app = app
        self.press, self._click = pilot.press, pilot.click
        self._targets = itertools.cycle("123456789")

    @property
    def screen(self) -> str:
        return screen_text(self.app.screen)

    async def until(self, wanted: Callable[[str], object]) -> str:
        for _ in range(PATIENCE_SECONDS * 50):
            if self.app.fault:
                raise self.app.fault
            if is_laid_out(self.app.screen) and wanted(screen := self.screen):
                return screen
            await asyncio.sleep(0.02)
        raise AssertionError(f"the screen stayed like this:\n{self.screen}")

    async def sees(self, *any_of: str) -> str:
        return await self.until(lambda screen: any(text in screen for text in any_of))

    async def answer(self, text: str) -> None:
        await self.press(*text, "enter")

    async def click(self, text: str) -> None:
        """Click on the first place that shows this text."""
        lines = (await self.sees(text)).splitlines()
        row = next(at for at, line in enumerate(lines) if text in line)
        await self._click(offset=(lines[row].index(text), row))

    async def paste(self, text: str) -> None:
        """Answer the open question with a text too long to type."""
        await self.sees("enter confirm")
        self.app.screen.query_one(Input).value = text
        await self.press("enter")

    async def pick(self, label: str) -> None:
        """Choose from the open menu."""
        await self.until(lambda screen: label in screen and "↑↓ choose  enter confirm" in screen)
        options = self.app.screen.query_one(OptionList).options
        row = next(at for at, option in enumerate(options) if label in option.prompt.plain)
        await self.press(*["down"] * row, "enter")

    async def take_turn(self, screen: str) -> None:
        if READY_CHECK in screen:
            await self.press("o")
        elif "Press l to call" in screen:
            await self.press("l")
        elif "space go on" in screen:
            await self.press("space")
        elif "↑↓ or a number" in screen:
            await self.answer(next(self._targets))
        elif "space pick" in screen:
            await self.answer(next(self._targets))  # seat after seat, until the choice is taken
        else:
            hints = screen.splitlines()[-2]
            offered = re.search(r"\b(enter|m|y|f|r|l|p)\b", hints)
            assert offered, f"no key is offered:\n{screen}"
            await self.press(offered[1])

    async def play_out(self) -> str:
        while "GAME OVER" not in (screen := await self.sees("YOUR TURN", "GAME OVER", READY_CHECK)):
            await self.take_turn(screen)
        return screen


@asynccontextmanager
async def terminal(
    url: str,
    name: str,
    folder: Path,
    size: tuple[int, int] = (80, 24),
    pace: float = 0,
    password: str | None = None,
) -> AsyncIterator[Terminal]:
    async with Connection(url, name, Identities(folder), password) as connection:
        app = PlayhallApp(connection, pace)
        async with app.run_test(size=size) as pilot:
            yield Terminal(app, pilot)
        if app.fault:
            raise app.fault


async def play(url: str, game: str, folder: Path) -> str:
    async with terminal(url, "Driver", folder) as player:
        await player.sees("Play now")
        await player.press(str([offer.game for offer in player.app.games].index(game) + 1))
        return await player.play_out()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        last_screen = asyncio.run(play(sys.argv[1], sys.argv[2], Path(scratch)))
    print(last_screen)
