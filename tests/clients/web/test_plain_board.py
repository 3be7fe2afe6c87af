"""Games that the page has no screen for."""

import asyncio
import re
import shutil

import pytest
from playwright.async_api import expect

from tests.clients.web.axe import NEEDS_AXE, Audit
from tests.clients.web.driver import (
    IN_BROWSER,
    MARKUP,
    button,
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
from tests.clients.web.scripted import Script, sent
from tests.support.plugins import plugin_env

pytestmark = IN_BROWSER

WITH_A_LIST_OPTION = """
from dataclasses import replace
from typing import Annotated

from liars_dice import LIARS_DICE, DiceRules
from playhall import Choices, Items

class PetRules(DiceRules):
    pets: Annotated[Items[str] | None, Choices({"cat": "Cats", "dog": "Dogs"}, most=3)] = None

GAME = replace(LIARS_DICE, name="pets", title="Pets", rules=PetRules, presets=())
"""


async def challenge_or_bid(page):
    await your_turn(page).wait_for()
    await region(page, "Your move").get_by_role("button").first.click()


@pytest.mark.slow
async def test_liars_dice_is_played_replayed_and_rated(start_server, visit, tmp_path):
    server = start_server("--no-limits", env=plugin_env(tmp_path))
    page = await visit(server.url)
    await page.get_by_label("Your name").fill(MARKUP)
    await press(page, re.compile("^Play now: Liar"))
    await expect(region(page, "Your secrets")).to_contain_text(re.compile(r"\d"))
    assert re.search("win", await play_out(page, challenge_or_bid))
    await page.get_by_text("Fair deal partly verified").click()
    await sees(page, "The seed follows from the secret and the shares.")
    await sees(page, "This page cannot deal this game from the seed.")
    await expect(page.locator("#app")).to_contain_text(MARKUP)
    await expect(page.locator("#app img")).to_have_count(0)
    assert not re.search(r"\{\d+\}", await page.locator("#app").text_content())
    assert await page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")

    ending = await region(page, "Result").get_by_role("paragraph").first.inner_text()
    await follow(page, "Replay and analysis")
    secrets = region(page, "What each player sees").get_by_role("listitem")
    await expect(secrets).to_contain_text(["Dice: "] * 3)
    await press(page, "Step forward")
    await expect(this_move(page)).to_contain_text(" bid ")
    await page.get_by_label("Show").select_option("A spectator's view")
    await expect(region(page, "What each player sees")).to_have_count(0)
    await expect(region(page, "Your secrets")).to_have_count(0)
    await page.get_by_role("slider").press("End")
    await expect(region(page, "Ending")).to_contain_text(ending)

    await page.goto(f"{server.url}#/leaderboard/liars_dice")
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
    script = Script("rps", 2, name="unheard_of")
    page = await script.open(visit, server)
    await expect(region(page, "Your move").get_by_role("button")).to_have_count(3)
    await button(page, "Paper").dblclick()
    assert await sent(script, page) == [{"type": "throw", "choice": "paper"}]


@pytest.mark.slow
@NEEDS_AXE
async def test_axe_finds_nothing_serious_on_the_plain_board(server, visit):
    roles = ["merlin", "assassin", "minion", "servant", "servant"]
    script = Script("avalon", 5, deal={"roles": roles, "leader": 0}, name="unheard_of")
    audit = Audit(await script.open(visit, server))
    await region(audit.page, "Your move").wait_for()
    await audit("plain")
    assert not audit.serious
