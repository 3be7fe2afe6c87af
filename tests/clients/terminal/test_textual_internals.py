"""These fail when Textual changes a private part that the client or the driver relies on."""

import inspect

import pytest
from textual.app import App
from textual.widgets import Static

from playhall_clients.terminal.ui.textual_internals import QuietApp
from tests.clients.terminal.driver import is_laid_out, screen_text


class Greeting(QuietApp):
    def compose(self):
        yield Static("Hello")


async def test_a_screen_can_be_read_and_says_when_it_awaits_a_layout():
    async with Greeting().run_test(size=(8, 2)) as pilot:
        screen = pilot.app.screen
        while not is_laid_out(screen):
            await pilot.pause()
        assert screen_text(screen) == "Hello   \n        "

        screen.query_one(Static).update("Hello\nagain")
        assert not is_laid_out(screen)


@pytest.mark.parametrize("in_a_worker", [False, True])
async def test_an_uncaught_exception_is_kept_and_not_printed(in_a_worker, capsys):
    async def divide():
        return 1 / 0

    app = Greeting()

    async def fail(_pilot):
        if in_a_worker:
            app.run_worker(divide())
        else:
            app.call_later(divide)

    await app.run_async(headless=True, auto_pilot=fail)

    assert list(inspect.signature(App._handle_exception).parameters) == ["self", "error"]
    assert isinstance(app.fault, ZeroDivisionError)
    assert "Traceback" not in "".join(capsys.readouterr())
