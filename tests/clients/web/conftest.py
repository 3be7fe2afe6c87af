import shutil
from contextlib import AsyncExitStack

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from tests.clients.web.driver import KEEP_TOASTS, LAN_HOST, MARKUP, PATIENCE_MS, PHONE
from tests.clients.web.finished import TABLES, finish
from tests.support.wire import Wire

# A new tab starts blank, with no host and no storage.
EVENTS_AT_ONCE = "if (location.host) localStorage['playhall:/:one-at-a-time'] = 'false'"
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1",
]


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("chromium is not on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as playwright:
        launched = await playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        yield launched
        await launched.close()


@pytest_asyncio.fixture(loop_scope="session")
async def visit(browser):
    """Open an address on a new person's phone. A script error or a breach of the CSP fails."""
    contexts, faults = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    async def open_page(url, prepare=None, paced=False, **options):
        context = await browser.new_context(
            **{"viewport": PHONE, "reduced_motion": "reduce", **options}
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", note)
        context.on("weberror", lambda error: faults.append(error.error))
        await context.add_init_script(KEEP_TOASTS)
        if not paced:
            await context.add_init_script(EVENTS_AT_ONCE)
        page = await context.new_page()
        if prepare:
            await prepare(page)
        await page.goto(url)
        return page

    yield open_page
    for context in contexts:
        await context.close()
    assert not faults


@pytest_asyncio.fixture(loop_scope="session")
async def guest(server):
    """Connect other people, who have no screen: `await guest("Bola")`."""
    async with AsyncExitStack() as stack:

        async def connect(name, at=server, **hello):
            wire = await Wire.greeted(at.ws, name, options={"max_queue": None}, **hello)
            stack.push_async_callback(wire.socket.close)
            return wire

        yield connect


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def finished(server):
    """One finished game of each kind, by its name."""
    return {game: await finish(server, game, MARKUP) for game in TABLES}
