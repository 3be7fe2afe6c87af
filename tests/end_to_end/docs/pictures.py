"""Retakes the docs' pictures of the page, from real games against the built-in bots.

python -m tests.end_to_end.docs.pictures [GAME ...]

The deals are random, so look at each picture before you commit it.
"""

import asyncio
import shutil
import sys
import tempfile

from playwright.async_api import async_playwright

from tests.clients.web.conftest import FLAGS
from tests.clients.web.driver import PHONE, remembering, your_turn
from tests.clients.web.shared_screen import LAPTOP, now, with_speech
from tests.support.paths import ROOT
from tests.support.plugins import plugin_env
from tests.support.server import Server
from tests.support.wire import Wire

SETTLE_SECONDS = 6  # for the bots to have their say, and for animations to end


def is_a_vote(state):
    return state["table"]["phase"] == "vote"


def has_a_choice_of_cards(state):
    moves, hand = state["prompt"]["moves"], state["private"]["hand"]
    return state["seq"] > 5 and len(moves) in (3, 4) and len(hand) in (5, 6)


# For each game: the bot, the seats, and the kind of turn that is worth a picture.
SCENES = {
    "whot": ("dqn", 4, has_a_choice_of_cards),
    "avalon": ("sleuth", 7, lambda state: is_a_vote(state) and len(state["table"]["quests"]) == 2),
    "werewolf": ("elder", 9, lambda state: is_a_vote(state) and state["table"]["day"] == 2),
    "poker": ("ponder", 4, lambda state: len(state["table"]["board"]) == 4),
}


async def play_to_the_scene(server, game):
    """Move at random until the scene comes, in as many games as that takes."""
    bot, seats, is_the_scene = SCENES[game]
    while True:
        ada = await Wire.greeted(server.ws, "Ada", options={"max_queue": None})
        await ada.host(game, seats, [bot] * (seats - 1), clock=None, bot_chat=True)
        await ada.do("start")
        while not ada.state["result"]:
            if ada.prompt and is_the_scene(ada.state):
                return ada
            await (ada.move() if ada.prompt else ada.receive())
        await ada.socket.close()


async def save(page, name):
    await asyncio.sleep(SETTLE_SECONDS)
    await page.screenshot(path=ROOT / "docs" / "images" / f"{name}.png")


async def retake(browser, server, game):
    ada = await play_to_the_scene(server, game)
    await asyncio.sleep(SETTLE_SECONDS)
    phone = await browser.new_page(viewport=PHONE, device_scale_factor=1.5, reduced_motion="reduce")
    await remembering(token=ada.token, name="Ada")(phone)
    await phone.goto(server.url)
    await your_turn(phone).wait_for()
    await save(phone, game)
    if game == "werewolf":
        screen = await browser.new_page(viewport=LAPTOP, reduced_motion="reduce")
        await with_speech(screen)
        await screen.goto(f"{server.url}#/screen/{ada.room['code']}")
        await now(screen).click()
        await save(screen, "screen")


async def main(games):
    with tempfile.TemporaryDirectory() as folder:
        with_poker = plugin_env(folder, examples=["poker"])
        server = Server(folder, "--public-url", "http://192.168.1.20:8765/", env=with_poker).start()
        try:
            async with async_playwright() as playwright:
                chromium = shutil.which("chromium")
                browser = await playwright.chromium.launch(executable_path=chromium, args=FLAGS)
                for game in games:
                    await retake(browser, server, game)
        finally:
            server.stop()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:] or SCENES))
