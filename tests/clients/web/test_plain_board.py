"""Games that the page has no screen for."""

import asyncio
import re
import shutil

import pytest
from playwright.async_api import expect

from tests.clients.web.axe import NEEDS_AXE, Audit
from tests.clients.web.described import BIDS, RAISES, Challenge, Described, Play
from tests.clients.web.driver import (
    IN_BROWSER,
    MARKUP,
    button,
    choose,
    create,
    follow,
    join,
    link_to,
    play_out,
    press,
    region,
    sees,
    this_move,
    turn,
    your_turn,
)
from tests.clients.web.finished import game_at
from tests.clients.web.scripted import ALL_IN_VIEW, Script, sent, whot
from tests.support.plugins import plugin_env

pytestmark = IN_BROWSER

BY_LABEL = re.compile("^(Challenge|Bid)")

WITH_A_LIST_OPTION = """
from dataclasses import replace
from typing import Annotated

from liars_dice import LIARS_DICE, DiceRules
from playhall import Choices, Items

class PetRules(DiceRules):
    pets: Annotated[Items[str] | None, Choices({"cat": "Cats", "dog": "Dogs"}, most=3)] = None

GAME = replace(LIARS_DICE, name="pets", title="Pets", rules=PetRules, presets=())
"""

IN_WORDS = """
from dataclasses import replace

from liars_dice import LIARS_DICE, DiceNarrator
from playhall import Narrator

class InWords(DiceNarrator):
    table_layout = Narrator.table_layout

GAME = replace(LIARS_DICE, name="in_words", title="In words", narrator=InWords, presets=())
"""


async def challenge_or_bid(page):
    await your_turn(page).wait_for()
    await region(page, "Your move").get_by_role("button", name=BY_LABEL).first.click()


@pytest.mark.slow
async def test_a_game_in_words_is_played_replayed_and_rated(start_server, visit, tmp_path):
    env = plugin_env(tmp_path, {"in_words": IN_WORDS})
    server = start_server("--no-limits", env=env)
    page = await visit(server.url)
    await page.get_by_label("Your name").fill(MARKUP)
    await press(page, "Play now: In words")
    await expect(region(page, "Your secrets")).to_contain_text(re.compile(r"\d"))
    assert re.search("win", await play_out(page, challenge_or_bid))
    await page.get_by_text("Fair random seed verified").click()
    await sees(page, "The seed follows from the secret and the shares.")
    await sees(page, "save the record and run playhall review on it.")
    await expect(page.locator("#app")).to_contain_text(MARKUP)
    await expect(page.locator("#app img")).to_have_count(0)
    assert not re.search(r"\{\d+\}", await page.locator("#app").text_content())
    assert await page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")

    ending = await region(page, "Result").get_by_role("paragraph").first.inner_text()
    await follow(page, "Replay")
    secrets = region(page, "What each player sees").get_by_role("listitem")
    await expect(secrets).to_contain_text(["Dice: "] * 3)
    await press(page, "Step forward")
    await expect(this_move(page)).to_contain_text(" bid ")
    await page.get_by_label("Show").select_option("A spectator's view")
    await expect(region(page, "What each player sees")).to_have_count(0)
    await expect(region(page, "Your secrets")).to_have_count(0)
    await page.get_by_role("slider").press("End")
    await expect(region(page, "Ending")).to_contain_text(ending)
    await expect(region(page, "Analysis")).to_have_count(0)

    await page.goto(f"{server.url}#/leaderboard/in_words")
    await expect(page.get_by_role("list", name="Standings")).to_contain_text(MARKUP)


@pytest.mark.slow
async def test_a_game_that_is_no_longer_installed_is_named(start_server, visit, guest, tmp_path):
    server = start_server("--no-bots", env=plugin_env(tmp_path))
    host = await guest("Bola", server)
    page = await join(visit, link_to(server, await host.host("liars_dice", 2)), "Ada")
    await host.do("start")
    await host.do("abort")
    stopped = game_at(server, host.room["game_id"])
    await host.do("start")
    await turn(page).wait_for()

    shutil.rmtree(next(tmp_path.glob("plugins*")))
    await asyncio.to_thread(server.restart)
    await expect(page.get_by_role("alert")).to_contain_text("liars_dice")
    await page.goto(stopped.link)
    await expect(page.get_by_role("main").get_by_role("status")).to_contain_text("liars_dice")


@pytest.mark.slow
async def test_an_option_may_hold_a_value_several_times(start_server, visit, tmp_path):
    server = start_server("--no-bots", env=plugin_env(tmp_path, {"pets": WITH_A_LIST_OPTION}))
    page = await visit(server.url)
    await create(page, "Ada", "Pets")
    await expect(region(page, "House rules")).to_contain_text("the game decides")
    await press(page, "Change game or rules")
    await page.get_by_label("Pets: let the game decide").uncheck()
    await press(page, "Cats: one more", "Cats: one more", "Dogs: one more")
    await press(page, "Save")
    await expect(region(page, "House rules")).to_contain_text("Cats × 2, Dogs")


@pytest.mark.slow
async def test_one_of_many_moves_is_chosen_field_by_field(server, visit):
    roles = ["merlin", "assassin", *["minion"] * 3, *["servant"] * 5]
    script = Script("avalon", 10, deal={"roles": roles, "leader": 0}, name="unheard_of")
    assert len(script.engine.moves(0)) == 120
    page = await script.open(visit, server)
    first, second, third = (page.get_by_label(f"Team {place}") for place in (1, 2, 3))
    await first.select_option("Chidi")
    await expect(second.get_by_role("option", name="Bola")).to_be_disabled()
    await third.select_option("Jide")
    await second.select_option("Efe")
    await press(page, "Propose Chidi, Efe and Jide")
    assert await sent(script, page) == [{"type": "propose", "team": [2, 4, 9]}]


async def test_each_of_a_few_moves_has_a_button(server, visit):
    script = Described(None, [Challenge(), Play(card="Duke"), Play(card="Duke", target=1)])
    page = await script.open(visit, server)
    buttons = region(page, "Your move").get_by_role("button")
    await expect(buttons).to_have_text(["Challenge", "Play Duke", "Play Duke on Bola"])
    await button(page, "Challenge").dblclick()
    assert await sent(script, page) == [{"type": "challenge"}]


async def test_one_of_180_bids_is_chosen_by_its_label(server, visit):
    script = Described(None, BIDS, seats=6)
    page = await script.open(visit, server)
    tray = region(page, "Your move")
    await expect(tray.get_by_role("radio")).to_have_count(6)
    assert await tray.locator("button, input").evaluate_all(ALL_IN_VIEW)
    await page.get_by_role("slider", name="Count").fill("15")
    await press(page, "Count: higher")
    await choose(page, "fives")
    await press(page, "Bid 17 fives")
    assert await sent(script, page) == [{"type": "bid", "count": 17, "face": 5}]


@pytest.mark.slow
async def test_one_of_100_raises_is_chosen_with_no_raw_value_shown(server, visit):
    script = Described(None, RAISES)
    page = await script.open(visit, server)
    slider = page.get_by_role("slider")
    await slider.press("End")
    await press(page, "Cents: lower")
    await expect(slider).to_have_attribute("aria-valuetext", "$100")
    await expect(region(page, "Your move")).not_to_contain_text("10000")
    await press(page, "Raise to $100")
    assert await sent(script, page) == [{"type": "raise", "cents": 10_000}]


@pytest.mark.slow
async def test_a_list_of_many_moves_shows_their_labels(server, visit):
    hand = ["circle-1", "circle-2", "circle-3", "circle-4", "circle-5", "circle-8", "star-7"]
    script = whot(hand, market=["star-1"], name="unheard_of")
    page = await script.open(visit, server)
    await page.get_by_label("Card", exact=True).select_option(label="star 7")
    await expect(region(page, "Your move")).not_to_contain_text("circle-")
    await press(page, "Play star 7")
    assert [move["card"] for move in await sent(script, page)] == ["star-7"]


@pytest.mark.slow
async def test_a_long_event_can_be_read_in_full_after_the_next(server, visit):
    cups = "; ".join(f"{{{seat}}} 1 2 3 4 6" for seat in range(6))
    script = Described(None, BIDS, seats=6)
    page = await script.open(visit, server)
    script.happen(f"{{0}} challenged 7 fives and found 6 ({cups}). {{1}} loses a die.")
    script.happen("{1} bid 2 fours.")
    await sees(page, "Bola bid 2 fours.")
    await expect(page.get_by_text("Bola loses a die.")).to_be_in_viewport(ratio=1)


@pytest.mark.slow
@NEEDS_AXE
async def test_axe_finds_nothing_serious_on_the_plain_board(server, visit):
    roles = ["merlin", "assassin", "minion", "servant", "servant"]
    script = Script("avalon", 5, deal={"roles": roles, "leader": 0}, name="unheard_of")
    audit = Audit(await script.open(visit, server))
    await region(audit.page, "Your move").wait_for()
    await audit("plain")
    assert not audit.serious
