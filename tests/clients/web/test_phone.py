"""On a small phone, either way up, nothing covers the hand or a move's button."""

from itertools import pairwise

import pytest
from playwright.async_api import expect

from playhall_games.whot.models import PACK
from tests.clients.web.described import BIDS, Described, court
from tests.clients.web.driver import IN_BROWSER, PHONE, sees, turn
from tests.clients.web.scripted import (
    ALL_IN_VIEW,
    SIDEWAYS,
    Script,
    agree_until,
    all_name,
    avalon,
    werewolf,
    whot,
)

pytestmark = [IN_BROWSER, pytest.mark.slow]

OTHERS = [["star-2"], ["star-5"], ["star-8"], ["square-1"], ["square-2"]]
HAND = ".hand .card, .own-hand .button, .market"
TABLES = {
    "six seats": (lambda: whot(list(PACK[6:10]), *OTHERS), HAND),
    "twenty cards": (lambda: whot(list(PACK[6:26]), *OTHERS), HAND),
    "avalon": (lambda: agree_until(avalon(seats=10), "vote", 0), ".avalon-controls .button"),
    "werewolf": (lambda: werewolf(seats=15), ".werewolf-controls .button"),
    "duel": (lambda: Script("rps", 2), ".throws button"),
    "plain": (lambda: Described(None, BIDS), ".move-tray button"),
    "described": (lambda: Described(*court()), ".move-tray button, .own-place button"),
}
# Names what lies over each element, or says that the table's edge cuts it off.
COVERED_BY = """all => all.flatMap((one) => {
    const box = one.getBoundingClientRect();
    const stage = document.querySelector(".stage").getBoundingClientRect();
    const covers = [...document.querySelectorAll(".chat-preview, .toast, .server-notice")];
    const over = covers.filter((cover) => {
        const { top, bottom, left, right } = cover.getBoundingClientRect();
        return top < box.bottom && box.top < bottom && left < box.right && box.left < right;
    });
    const cut = box.bottom > stage.bottom || box.right > stage.right || box.left < stage.left;
    return [...over.map((cover) => cover.className), ...(cut ? ["the edge"] : [])];
})"""
IS_CUT_SHORT = "all => all.map((one) => one.scrollWidth > one.clientWidth)"


@pytest.mark.parametrize("viewport", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
@pytest.mark.parametrize("table", TABLES)
async def test_chat_toasts_and_announcements_cover_no_control(server, visit, table, viewport):
    deal, controls = TABLES[table]
    script = deal()
    page = await script.open(visit, server, viewport=viewport)
    script.say(1, "Good luck, everyone")
    script.tell(
        {"type": "notice", "text": "The server restarts at ten. " * 5, "announcement": True},
        {"type": "error", "code": "not_allowed", "message": "Bola has gone, and a bot stands in"},
        {"type": "error", "code": "not_allowed", "message": "too late: that move was made for you"},
    )
    await expect(page.locator(".toast")).to_have_count(2)
    await expect(page.locator(controls).first).to_be_visible()
    assert await page.locator(controls).evaluate_all(COVERED_BY) == []
    assert await page.get_by_role("banner").get_by_role("button").evaluate_all(ALL_IN_VIEW)


async def test_the_chat_strip_gives_way_to_a_growing_hand_and_comes_back(server, visit):
    script = whot(list(PACK[6:26]), *OTHERS)
    page = await script.open(visit, server)
    script.say(1, "Good luck, everyone")
    await sees(page, "Good luck")
    script.play(0, {"type": "draw"})
    await expect(page.locator(".hand .card")).to_have_count(21)
    assert await page.locator(HAND).evaluate_all(COVERED_BY) == []
    await page.set_viewport_size({"width": 360, "height": 800})
    await expect(page.locator(".chat-preview")).to_have_css("height", "58px")


@pytest.mark.parametrize("table", TABLES)
async def test_a_notch_covers_nothing(server, visit, table):
    width, height, notch, home_bar = 844, 390, 47, 21
    deal, controls = TABLES[table]
    page = await deal().open(visit, server, viewport={"width": width, "height": height})
    devtools = await page.context.new_cdp_session(page)
    insets = {"left": notch, "right": notch, "bottom": home_bar}
    await devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    await expect(page.locator("#app")).to_have_css("padding-left", f"{notch}px")
    for control in await page.locator(f".bar button, {controls}").all():
        box = await control.bounding_box()
        assert notch <= box["x"] <= width - notch - box["width"]
        assert box["y"] + box["height"] <= height - home_bar


@pytest.mark.parametrize("viewport", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
async def test_a_toast_covers_neither_the_bar_nor_the_banners_button(server, visit, viewport):
    script = Script("avalon", 5, seat=None)
    script.room["host"] = "Ada"
    page = await script.open(visit, server, viewport=viewport, stopped_clock=True)
    script.tell({"type": "notice", "text": "Late Larry has arrived, and is watching."})
    await sees(page, "Late Larry")
    await sees(page, "Ask for a seat")
    covers = await page.locator(".bar button, .turn button").evaluate_all(COVERED_BY)
    assert not [cover for cover in covers if "toast" in cover]


async def test_a_long_line_keeps_to_its_own_place_in_the_strip(server, visit):
    script = all_name(werewolf(), None)
    page = await script.open(visit, server)
    script.say(1, "blah because of everything it is " * 15)
    script.say(2, "I am good")
    await sees(page, "I am good")
    long_line = page.locator(".chat-preview .chat-line").first
    await expect(long_line).to_have_css("overflow", "hidden")
    await expect(long_line).to_be_in_viewport(ratio=1)


async def test_five_last_card_tags_do_not_touch(server, visit):
    page = await whot(list(PACK[6:10]), *OTHERS).open(visit, server)
    await expect(page.locator(".last-card")).to_have_count(5)
    boxes = [await tag.bounding_box() for tag in await page.locator(".last-card").all()]
    assert all(left["x"] + left["width"] < right["x"] for left, right in pairwise(boxes))


async def test_the_last_vote_is_told_whole_beside_the_next_team(server, visit):
    script = agree_until(avalon(), "vote", 0)
    for seat in range(5):
        script.play(seat, {"type": "vote", "approve": seat < 2})
    page = await agree_until(script, "vote", 0).open(visit, server)
    script.say(1, "This one is better")
    told = page.locator(".recent p").filter(has_text="Against: Chidi, Dayo and Efe.")
    await expect(told).to_be_in_viewport(ratio=0.95)
    assert await told.evaluate_all(IS_CUT_SHORT) == [False]


@pytest.mark.parametrize("seat", [0, None], ids=["player", "watcher"])
async def test_the_header_is_whole_in_two_lines(server, visit, seat):
    page = await Script("rps", 2, seat=seat).open(visit, server)
    await turn(page).wait_for()
    assert await page.locator(".bar h1 > *").evaluate_all(IS_CUT_SHORT) == [False, False]
    assert (await page.locator(".bar h1").bounding_box())["height"] < 40
