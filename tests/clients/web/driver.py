"""Using the page as a person does: by roles, names and clicks."""

import asyncio
import json
import re

import pytest
from playwright.async_api import expect

# One browser serves every test, so they share its event loop.
IN_BROWSER = pytest.mark.asyncio(loop_scope="session")

PATIENCE_MS = 60_000
PHONE = {"width": 360, "height": 640}
DESKTOP = {"width": 1280, "height": 800}
LAN_HOST = "playhall.test"  # loopback under another name, which is no secure context
MARKUP = "<img src=x onerror=alert(1)>"


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def turn(page):
    return page.get_by_role("status", name="Turn")


def your_turn(page):
    return turn(page).filter(has_text="Your turn")


async def press(page, *names):
    for name in names:
        await button(page, name).click()


async def follow(page, name):
    await page.get_by_role("link", name=name).first.click()


def this_move(page):
    return page.get_by_role("status", name="This move")


async def in_the_hall(page):
    await button(page, "Play now: Whot!").wait_for()


def seated(page):
    return page.get_by_role("list", name="Seated").get_by_role("listitem")


async def choose(page, *names):
    for name in names:
        await page.get_by_role("radio", name=name, exact=True).check()


def welcome_of(wire):
    return next(message for message in wire.messages if message["type"] == "welcome")


async def saved_token(page):
    saved = await page.wait_for_function("() => JSON.parse(localStorage['playhall:/:token'] ?? 0)")
    return await saved.json_value()


def remembering(**values):
    """For `visit`: a browser whose storage starts with these values."""

    async def prepare(page):
        for key, value in values.items():
            saved = json.dumps(json.dumps(value))
            await page.add_init_script(f"localStorage['playhall:/:{key}'] ??= {saved}")

    return prepare


async def cards(page):
    await region(page, "Your hand").wait_for()
    return await page.locator(".hand .card").evaluate_all("all => all.map(c => c.ariaLabel)")


async def join(visit, link, name, how="Join", **options):
    page = await visit(link, **options)
    await page.get_by_label("Your name").fill(name)
    await press(page, how)
    await button(page, "Leave the room").wait_for()
    return page


def link_to(server, code):
    return f"{server.url}#/room/{code}"


async def create(page, name, game="Whot!", seats=None):
    """Make a room with no clock, and give its link."""
    await page.get_by_label("Your name").fill(name)
    await press(page, "Create a room")
    await choose(page, game, *([str(seats)] if seats else []))
    await page.get_by_label("Clock").select_option("none")
    await press(page, "Create")
    return await page.get_by_label("Link to this room").input_value()


async def whot_move(page):
    await your_turn(page).wait_for()
    playable = page.locator(".hand button[aria-disabled=false]")
    if not await playable.count():
        await press(page, re.compile(r"Go to market|Pick \d"))
        return
    name = await playable.first.get_by_role("img").get_attribute("aria-label")
    await playable.first.click()
    if name == "Whot 20":
        await page.get_by_role("dialog").get_by_role("button", name="Circle").click()


async def get_ready(page):
    """Answer the ready check, if the table is waiting for this player."""
    await turn(page).wait_for()
    if await button(page, "I'm ready").count():
        await press(page, "I'm ready")


async def avalon_move(page):
    await get_ready(page)
    asked = await your_turn(page).inner_text()
    if "vote" in asked:
        await press(page, "Approve")
    elif "quest" in asked:
        await press(page, "Fail")
    else:
        size = int(found[0]) if (found := re.search(r"\d", asked)) else 1
        unpicked = page.locator(".avalon-seat[aria-pressed=false]")
        for _ in range(size):
            await unpicked.first.click()
        await press(page, re.compile("^(Propose|Inspect|Name) "))


async def play_out(page, move):
    """Move until the result shows, and give its headline."""

    async def keep_moving():
        while True:
            await move(page)

    result = region(page, "Result")
    tasks = [asyncio.create_task(job) for job in (keep_moving(), result.wait_for(timeout=0))]
    done, pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    for task in pending:
        task.cancel()
    done.pop().result()
    return await result.get_by_role("heading").inner_text()


async def sees(page, text):
    await expect(page.get_by_text(text).first).to_be_visible()


# Toasts, and a tournament's words between rounds, go away by themselves, and a busy machine
# could miss them.
KEEP_TOASTS = """
    window.told = new Set();
    new MutationObserver(() => {
        const passing = document.querySelectorAll(".toast, .entrant-status");
        for (const words of passing) told.add(words.textContent);
    }).observe(document, { childList: true, characterData: true, subtree: true });
"""


async def was_told(page, text):
    await page.wait_for_function("text => [...told].some(t => t.includes(text))", arg=text)
