"""Taps as an iPhone and a screen reader send them, and moves that the server never gets."""

import re

import pytest
from playwright.async_api import expect

from tests.clients.web.described import BIDS, Described, court
from tests.clients.web.driver import IN_BROWSER, button, press, region, turn, was_told, your_turn
from tests.clients.web.scripted import Script, agree_until, avalon, sent, werewolf, whot

pytestmark = [IN_BROWSER, pytest.mark.slow]

TALKBACK_CLICK = """one => {
    const init = { bubbles: true, pointerType: "mouse", pressure: 0 };
    const press = ["pointerdown", "pointerup"].map((type) => new PointerEvent(type, init));
    const click = new PointerEvent("click", { ...init, detail: 1, buttons: 1 });
    for (const event of [...press, click]) one.dispatchEvent(event);
}"""
MOVES = {
    "whot": (lambda: whot(["square-3"]), "Go to market"),
    "avalon": (lambda: agree_until(avalon(), "vote", 0), "Approve"),
    "werewolf": (werewolf, "Nobody"),
    "duel": (lambda: Script("rps", 2), "Rock"),
    "plain": (lambda: Described(None, BIDS), "Challenge"),
    "described": (lambda: Described(*court()), "Duke"),
}


async def tap_like_an_iphone(control, seconds=(0, 0.15)):
    """Tap at each of these times, whatever the machine's load. Every click has a `detail` of 1."""
    box, page = await control.bounding_box(), control.page
    devtools = await page.context.new_cdp_session(page)
    start = await page.evaluate("() => Date.now() / 1000")
    at = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    for second in seconds:
        for half in ("mousePressed", "mouseReleased"):
            event = {"type": half, "button": "left", "clickCount": 1, "timestamp": start + second}
            await devtools.send("Input.dispatchMouseEvent", event | at)


def announced(page, text):
    return page.locator("[aria-live=polite]").filter(has_text=text)


@pytest.mark.parametrize(("seconds", "dialogs"), [((0, 0.15), 1), ((0, 1), 0)])
async def test_only_a_slow_second_tap_closes_what_the_first_opened(server, visit, seconds, dialogs):
    page = await whot(["square-3"]).open(visit, server, has_touch=True)
    await tap_like_an_iphone(button(page, "How to play"), seconds)
    await expect(page.get_by_role("dialog")).to_have_count(dialogs)


async def test_a_double_tap_on_a_whot_asks_for_no_shape_by_itself(server, visit):
    script = whot(["whot-20", "square-3"])
    page = await script.open(visit, server, has_touch=True)
    await tap_like_an_iphone(button(page, "Whot 20"))
    await press(page, "Close")
    assert await sent(script, page) == []


async def test_quick_throws_at_a_bot_all_count(server, visit):
    script = Script("rps", 2)
    script.occupants[1] = {"bot": True}
    page = await script.open(visit, server, has_touch=True)
    await tap_like_an_iphone(button(page, "Rock"), (0, 0.1, 0.2, 0.3))
    await expect(page.locator(".queued")).to_have_text("3 more on the way")


async def test_a_double_tap_in_a_duel_of_one_round_is_one_throw_and_no_word(server, visit):
    script = Script("rps", 2, {"rounds": 1})
    page = await script.open(visit, server, has_touch=True)
    await tap_like_an_iphone(button(page, "Rock"))
    assert await page.evaluate("() => [...told]") == []
    assert await sent(script, page) == [{"type": "throw", "choice": "rock"}]


async def test_waiting_for_the_other_player_is_not_said_once_they_have_thrown(server, visit):
    script, rock = Script("rps", 2), {"type": "throw", "choice": "rock"}
    script.play(0, rock)
    page = await script.open(visit, server, stopped_clock=True)
    await button(page, "Paper").click(force=True)
    await was_told(page, "Your choice is in. Waiting for Bola.")
    script.play(1, rock)
    await your_turn(page).wait_for()
    await expect(page.locator(".toast")).to_have_count(0)


@pytest.mark.parametrize("game", MOVES)
async def test_a_move_into_a_dead_connection_is_not_said_to_be_in(server, visit, game):
    deal, move = MOVES[game]
    script = deal()
    page = await script.open(visit, server, stopped_clock=True)
    script.silent = True
    await press(page, move)
    await expect(turn(page)).to_have_text("Sending your move…")
    await expect(page.get_by_text(re.compile("is in|have chosen"))).to_have_count(0)
    await page.clock.run_for(4000)
    await was_told(page, "your move may not have arrived")
    script.silent = False
    await page.clock.resume()
    await your_turn(page).wait_for()
    await press(page, move)
    assert len(await sent(script, page)) == 1


@pytest.mark.parametrize("deal", [avalon, werewolf])
async def test_talkback_toggles_the_role_card_and_a_finger_does_not(server, visit, deal):
    page = await deal().open(visit, server, has_touch=True)
    role = button(page, "Hold to see your role")
    for cards in (1, 0):
        await role.evaluate(TALKBACK_CLICK)
        await expect(region(page, "Your role")).to_have_count(cards)
    await role.tap()
    await expect(role).to_have_attribute("aria-expanded", "false")


async def test_closing_the_role_card_answers_the_ready_check(server, visit):
    script = werewolf()
    script.room["unready"] = [0]
    page = await script.open(visit, server)
    await button(page, "Hold to see your role").press("Enter")
    await region(page, "Your role").wait_for()
    await page.keyboard.press("Enter")
    assert await script.asked("ready") == {}


async def test_a_screen_reader_hears_the_card_drawn_and_why_a_knockout_deal_ended(server, visit):
    script = whot(["square-3"], ["star-8"], ["cross-1"], market=["star-1", "star-3"], knockout=True)
    page = await script.open(visit, server, paced=True, stopped_clock=True)
    script.play(0, {"type": "draw"})
    await expect(announced(page, "You drew star 1.")).to_have_count(1)
    # A region that comes with its text already in it is not read out.
    listened_to = await announced(page, "You drew").element_handle()
    await page.clock.run_for(1000)
    script.play(1, {"type": "draw"})
    await expect(page.locator(".recent")).to_contain_text("Bola goes to market")
    await page.clock.run_for(1000)
    await expect(region(page, "The count of deal 1")).to_contain_text("market ran out")
    await expect(turn(page)).to_have_text("The hands are counted")
    assert "Bola is out." in await listened_to.text_content()
