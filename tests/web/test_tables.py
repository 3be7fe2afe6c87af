"""Particular moments at the table."""

import re

import pytest
from playwright.async_api import expect

from playhall_games.avalon.models import Propose, Quest, Vote
from playhall_games.whot.models import PACK
from tests.web.driver import IN_BROWSER, button, cards, press, region, sees, turn
from tests.web.scripted import Script, sent

pytestmark = IN_BROWSER


def whot(hand, **rules):
    deal = {"hands": [hand, ["star-2"]], "top": "circle-7", "market": ["star-1"], "turn": 0}
    return Script("whot", 2, rules, deal)


def avalon(role, quests):
    """Seat 0 has this role and is on every team, and so many quests have succeeded."""
    others = ["merlin", "assassin", "minion", "servant", "servant"]
    others.remove(role)
    script = Script("avalon", 5, deal={"roles": [role, *others], "leader": 1})
    engine = script.engine
    while (table := engine.table()).phase != "assassinate":
        if (table.phase, len(table.quests)) == ("quest", quests):
            break
        seat = engine.to_move()[0]
        moves = engine.moves(seat)
        wanted = [m for m in moves if m in (Vote(approve=True), Quest(success=True))]
        engine.play(seat, moves[0] if isinstance(moves[0], Propose) else wanted[0])
    return script


@pytest.mark.parametrize("quests", [0, 3], ids=["quest", "shot"])
async def test_avalon_looks_the_same_to_both_sides(server, visit, quests):
    screens = []
    for role in ("servant", "assassin"):
        page = await avalon(role, quests).open(visit, server)
        await expect(page).to_have_title(re.compile("Your turn"))
        screens.append(re.sub(r"\d+ s\b", "", await page.locator("#app").inner_html()))
    assert screens[0] == screens[1]


@pytest.mark.parametrize(("role", "success"), [("servant", True), ("assassin", False)])
async def test_both_sides_can_tap_fail_but_only_evil_plays_it(server, visit, role, success):
    script = avalon(role, 0)
    page = await script.open(visit, server)
    await press(page, "Fail")
    assert await sent(script, page) == [{"type": "quest", "success": success}]


async def test_a_keyboard_sees_its_role_and_takes_the_shot(server, visit):
    script = avalon("assassin", 3)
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


async def test_a_double_tap_draws_once(server, visit):
    script = whot(["square-3"])
    page = await script.open(visit, server)
    await button(page, "Go to market").dblclick()
    assert await sent(script, page) == [{"type": "draw"}]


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


async def test_the_turn_banner_says_it_all_beside_a_clock_on_a_small_phone(server, visit):
    deal = {"hands": [["triangle-3"], ["star-2"]], "top": "triangle-13", "market": ["star-1"]}
    page = await Script("whot", 2, deal={**deal, "turn": 0}).open(visit, server)
    await expect(turn(page)).to_contain_text("triangle")
    await expect(page.get_by_role("timer")).to_be_visible()
    hidden = "p => [p.scrollWidth - p.clientWidth, p.scrollHeight - p.clientHeight]"
    assert max(await turn(page).evaluate(hidden)) <= 2  # a tall glyph may overhang its line
