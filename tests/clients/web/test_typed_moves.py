"""Moves with a field that the player types."""

import pytest
from playwright.async_api import expect

from tests.clients.web.described import Described, word_grid
from tests.clients.web.driver import IN_BROWSER, button, choose, press, region, sees
from tests.clients.web.scripted import sent

pytestmark = IN_BROWSER

ABOVE_A_KEYBOARD = {"width": 360, "height": 300}


def clue_box(page):
    return page.get_by_role("textbox", name="Your clue")


def reason(page):
    return region(page, "Your move").get_by_role("alert")


@pytest.mark.parametrize("drawn", [True, False])
async def test_the_text_is_sent_with_the_other_fields_and_never_the_example(server, visit, drawn):
    layout, moves, seats = word_grid()
    script = Described(layout if drawn else None, moves, seats)
    page = await script.open(visit, server)
    await expect(clue_box(page)).to_have_value("")
    await expect(page.get_by_role("radio")).to_have_count(3)
    await clue_box(page).fill(" a$&b ")
    await choose(page, "2")
    await press(page, "Say a$&b for 2")
    assert await sent(script, page) == [{"type": "clue", "word": "a$&b", "count": 2}]


@pytest.mark.slow
async def test_empty_or_long_text_is_not_sent_and_an_emoji_counts_once(server, visit):
    script = Described(*word_grid())
    page = await script.open(visit, server)
    await clue_box(page).press("Enter")
    await expect(reason(page)).to_have_text("Type something first.")
    await clue_box(page).fill("x" * 13)
    await sees(page, "13/12")
    await clue_box(page).press("Enter")
    await expect(reason(page)).to_contain_text("the limit is 12 characters")
    await clue_box(page).fill("🐳" * 12)
    await clue_box(page).press("Enter")
    assert [move["word"] for move in await sent(script, page)] == ["🐳" * 12]


@pytest.mark.slow
async def test_a_refusal_shows_by_the_box_which_keeps_its_text_above_the_keyboard(server, visit):
    script = Described(*word_grid())
    script.why_refused = "that word is on the table"
    page = await script.open(visit, server)
    await choose(page, "3")
    await clue_box(page).fill("whale")
    await page.set_viewport_size(ABOVE_A_KEYBOARD)
    await page.keyboard.press("Enter")
    await expect(reason(page)).to_have_text("That word is on the table.")
    await expect(clue_box(page)).to_be_focused()
    await expect(clue_box(page)).to_have_value("whale")
    for part in (clue_box(page), reason(page), button(page, "Say whale for 3")):
        await expect(part).to_be_in_viewport(ratio=0.95)


@pytest.mark.slow
async def test_a_draft_outlasts_a_reload_and_others_moves_and_goes_once_played(server, visit):
    script = Described(*word_grid())
    page = await script.open(visit, server, paced=True)
    await clue_box(page).fill("oc")
    await page.reload()
    await clue_box(page).press("End")
    await page.keyboard.type("e")
    script.happen("{1} gave a clue.")
    script.happen("{2} gave a clue.", new_prompt=True)
    await sees(page, "Chidi gave a clue.")
    await page.keyboard.type("an")
    await press(page, "Say ocean for 1")
    await script.asked("move")
    script.happen("{0} gave a clue.", new_prompt=True)
    await sees(page, "Ada gave a clue.")
    await expect(clue_box(page)).to_have_value("")
