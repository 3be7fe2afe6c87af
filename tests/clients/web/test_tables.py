"""Particular moments at the table."""

import re

import pytest
from playwright.async_api import expect

from playhall_games.whot.models import PACK
from tests.clients.web.driver import IN_BROWSER, button, cards, press, region, sees, turn, was_told
from tests.clients.web.scripted import (
    ALL_IN_VIEW,
    SIDEWAYS,
    Script,
    agree_until,
    avalon,
    sent,
    whot,
)

pytestmark = IN_BROWSER


@pytest.mark.parametrize("moment", [("quest", 0), ("assassinate", 3)], ids=["quest", "shot"])
@pytest.mark.slow
async def test_avalon_looks_the_same_to_both_sides(server, visit, moment):
    screens = []
    for role in ("servant", "assassin"):
        page = await agree_until(avalon(role), *moment).open(visit, server)
        await expect(page).to_have_title(re.compile("Your turn"))
        screens.append(re.sub(r"\d+ s\b", "", await page.locator("#app").inner_html()))
    assert screens[0] == screens[1]


@pytest.mark.parametrize(("role", "success"), [("servant", True), ("assassin", False)])
@pytest.mark.slow
async def test_both_sides_can_tap_fail_but_only_evil_plays_it(server, visit, role, success):
    script = agree_until(avalon(role), "quest", 0)
    page = await script.open(visit, server)
    await press(page, "Fail")
    assert await sent(script, page) == [{"type": "quest", "success": success}]


@pytest.mark.slow
async def test_a_keyboard_sees_its_role_and_takes_the_shot(server, visit):
    script = agree_until(avalon("assassin"), "assassinate", 3)
    page = await script.open(visit, server)
    await button(page, "Hold to see your role").press("Enter")
    await expect(region(page, "Your role")).to_contain_text("With you: Chidi.")
    await button(page, re.compile("^Bola")).press("Space")
    await expect(region(page, "Your role")).to_have_count(0)
    await button(page, "Name Bola as Merlin").press("Enter")
    await sees(page, "You picked Bola")
    assert await sent(script, page) == [{"type": "assassinate", "target": 1}]


async def test_a_whot_asks_for_a_shape_and_carries_the_call(server, visit):
    script = whot(["whot-20", "square-3"], calls="required")
    page = await script.open(visit, server)
    await expect(button(page, "square 3")).to_be_disabled()
    await press(page, "Call last card", "Whot 20", re.compile("^Square"))
    move = {"type": "play", "card": "whot-20", "request": "square", "announce": True}
    assert await sent(script, page) == [move]


@pytest.mark.slow
async def test_a_whot_that_ends_the_game_asks_for_no_shape(server, visit):
    script = whot(["whot-20"])
    await press(await script.open(visit, server), "Whot 20")
    assert (await script.asked("move"))["move"]["card"] == "whot-20"


async def test_a_double_tap_draws_once(server, visit):
    script = whot(["square-3"])
    page = await script.open(visit, server)
    await button(page, "Go to market").dblclick()
    assert await sent(script, page) == [{"type": "draw"}]


@pytest.mark.slow
async def test_every_card_of_twenty_is_in_reach_on_a_small_phone(server, visit):
    page = await whot(list(PACK[6:26])).open(visit, server)
    assert len(await cards(page)) == 20
    reachable = await page.locator(".hand button").evaluate_all(
        """all => all.map((card) => {
            const { x, y, width, height } = card.getBoundingClientRect();
            const touched = document.elementFromPoint(x + width / 2, y + height / 2);
            return width >= 24 && card.contains(touched);
        })"""
    )
    assert all(reachable)
    assert await page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.slow
async def test_the_turn_banner_says_it_all_beside_a_clock_on_a_small_phone(server, visit):
    deal = {"hands": [["triangle-3"], ["star-2"]], "top": "triangle-13", "market": ["star-1"]}
    page = await Script("whot", 2, deal={**deal, "turn": 0}).open(visit, server)
    await expect(turn(page)).to_contain_text("triangle")
    await expect(page.get_by_role("timer")).to_be_visible()
    hidden = "p => [p.scrollWidth - p.clientWidth, p.scrollHeight - p.clientHeight]"
    assert max(await turn(page).evaluate(hidden)) <= 2  # a tall glyph may overhang its line


@pytest.mark.slow
async def test_a_refused_card_says_why(server, visit):
    hand = ["square-3", "cross-5", "circle-1"]
    script = whot(hand, ["circle-2", "star-2"], finish_on_special="refused")
    page = await script.open(visit, server)
    await button(page, "square 3").click(force=True)
    await was_told(page, "Square 3 is neither a circle nor a 7.")
    await button(page, "cross 5").click(force=True)
    await expect(page.locator(".toast")).to_have_text(["Cross 5 is neither a circle nor a 7."])
    await expect(page.get_by_role("alert")).to_have_count(0)
    script.play(0, {"type": "draw"})
    await expect(turn(page)).to_have_text("Bola is playing")
    await button(page, "circle 1").click(force=True)
    await was_told(page, "It is Bola's turn.")


@pytest.mark.slow
async def test_a_last_card_that_may_not_end_the_game_says_so(server, visit):
    page = await whot(["circle-1"], finish_on_special="refused").open(visit, server)
    await button(page, "circle 1").click(force=True)
    await was_told(page, "you cannot finish on a special card")


@pytest.mark.slow
async def test_double_decking_goes_on_or_passes_and_semi_last_card_is_called(server, visit):
    rules = {"double_decking": True, "semi_last_card": True, "calls": "required"}
    script = whot(["circle-3", "square-3", "cross-3", "cross-10"], **rules)
    script.play(0, {"type": "play", "card": "circle-3"})
    page = await script.open(visit, server)
    await expect(turn(page)).to_have_text("Your turn: add another 3, or pass")
    await press(page, "Call semi last card", "square 3")
    move = (await script.asked("move"))["move"]
    assert move == {"type": "play", "card": "square-3", "announce": True}
    script.play(0, move)
    await press(page, "Pass")
    assert (await script.asked("move"))["move"] == {"type": "pass"}
    script.play(0, {"type": "pass"})
    await expect(turn(page)).to_have_text("Bola is playing")
    await expect(page.locator(".recent")).not_to_contain_text("ends the turn")


@pytest.mark.slow
async def test_a_pass_that_is_the_only_move_makes_itself(server, visit):
    script = whot(["circle-3", "cross-10"], double_decking=True)
    script.play(0, {"type": "play", "card": "circle-3"})
    await script.open(visit, server)
    assert (await script.asked("move"))["move"] == {"type": "pass"}


@pytest.mark.slow
async def test_a_phone_on_its_side_shows_the_hand_and_the_vote(server, visit):
    script = whot(list(PACK[6:14]), ["star-2"], ["star-5"], ["star-8"])
    page = await script.open(visit, server, viewport=SIDEWAYS)
    await cards(page)
    assert await page.locator(".hand button, .market, .own-hand .button").evaluate_all(ALL_IN_VIEW)
    page = await agree_until(avalon(seats=10), "vote", 0).open(visit, server, viewport=SIDEWAYS)
    await button(page, "Approve").wait_for()
    assert await page.locator(".avalon-seat, .avalon-controls .button").evaluate_all(ALL_IN_VIEW)


@pytest.mark.slow
async def test_ten_long_names_are_told_apart_and_bots_are_marked(server, visit):
    script = avalon(seats=10)
    script.names = [f"Christopher Adeyemi-Cole {name}" for name in script.names]
    script.occupants[3] = {"bot": True}
    page = await script.open(visit, server)
    names = page.locator(".avalon-seat .seat-name")
    await expect(names).to_have_count(10)
    assert len(set(await names.all_inner_texts())) == 10
    assert await names.evaluate_all("all => all.every((n) => n.scrollWidth <= n.clientWidth)")
    await expect(names.filter(has_text="bot")).to_contain_text("Dayo")
    assert await page.locator(".avalon-seat").evaluate_all(ALL_IN_VIEW)


@pytest.mark.slow
async def test_the_lady_is_explained_once_and_refuses_her_holder(server, visit):
    script = agree_until(avalon(lady=True), "vote", 1)
    page = await script.open(visit, server)
    note = page.get_by_text("The Lady of the Lake shows only Ada")
    await button(page, "Approve").wait_for()
    await expect(note).to_have_count(0)
    agree_until(script, "inspect", 2)
    await expect(note).to_be_visible()
    await press(page, re.compile("^Ada"))
    await was_told(page, "cannot be used on anyone who has held her")
    script.play(0, {"type": "inspect", "target": 2})
    script.play(script.engine.table().leader, {"type": "propose", "team": [0, 2]})
    agree_until(script, "quest", 2)
    script.play(0, {"type": "quest", "success": True})
    script.play(2, {"type": "quest", "success": False})  # or the game would be decided
    await expect(turn(page)).to_have_text("Chidi is using the Lady")
    await expect(page.get_by_text("The Lady of the Lake shows")).to_have_count(0)
