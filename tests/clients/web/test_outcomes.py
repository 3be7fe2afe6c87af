"""A forfeit, on the result, My games, the replay and the leaderboard."""

import pytest
from playwright.async_api import expect

from tests.clients.web.driver import IN_BROWSER, follow, join, link_to, region, sees

pytestmark = IN_BROWSER


@pytest.mark.slow
async def test_a_forfeit_is_told_alike_on_every_screen(server, visit, guest):
    host = await guest("Bola")
    code = await host.host("rps", 2, rules={"rounds": 1}, clock=1)
    page = await join(visit, link_to(server, code), "Ada")
    await host.until(lambda: all(host.room["seats"]))
    await host.do("start")
    prompt = await host.until(lambda: host.prompt)
    await host.do("move", prompt=prompt["id"], move={"type": "throw", "choice": "rock"})

    why = "Forfeit: you missed most of your moves."  # the clock throws for Ada
    await expect(region(page, "Result").get_by_role("heading")).to_have_text("You forfeit")
    await expect(region(page, "Result")).to_contain_text(why)
    await page.goto(f"{server.url}#/games")
    await expect(page.get_by_role("listitem").filter(has_text=why)).to_contain_text("forfeited")
    await follow(page, "Rock-paper-scissors")
    await page.get_by_role("slider").first.press("End")
    await expect(region(page, "Ending")).to_contain_text("missed most of their moves.")
    await page.goto(f"{server.url}#/leaderboard/rps")
    await sees(page, "1 game · provisional")
