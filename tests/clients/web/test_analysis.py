"""An analysis, in words that a newcomer can follow."""

import pytest
from playwright.async_api import expect

from tests.clients.web.driver import IN_BROWSER, region
from tests.clients.web.finished import game_at

pytestmark = IN_BROWSER


@pytest.mark.slow
async def test_a_drawn_guessing_game_is_a_draw_and_is_told_in_rounds(server, visit, guest):
    ada, bola = await guest("Ada"), await guest("Bola")
    await bola.do("join", room=await ada.host("rps", 2, rules={"rounds": 12}))
    await ada.do("start")
    for played in range(12):
        for wire in (ada, bola):
            await wire.until(lambda wire=wire, n=played: wire.prompt and wire.state["seq"] >= 2 * n)
            await wire.do("move", prompt=wire.prompt["id"], move=wire.prompt["moves"][0])

    page = await visit(game_at(server, ada.room["game_id"]).link)
    panel = region(page, "Predictability")
    await expect(panel.locator(".lane .tag")).to_have_text(["drew", "drew"])
    await expect(panel.locator(".axis")).to_contain_text("round 12")
    await expect(panel).to_contain_text("This is not the score.")
    await expect(panel).not_to_contain_text("move 24")
