"""What the host of a game night does between games."""

import pytest
from playwright.async_api import expect

from tests.clients.web.driver import IN_BROWSER, button, choose, link_to, press, sees
from tests.clients.web.scripted import whot

pytestmark = [IN_BROWSER, pytest.mark.slow]


async def won_by_the_host(server, visit):
    script = whot(["circle-3"])
    script.room["host"] = "Ada"
    page = await script.open(visit, server)
    script.play(0, {"type": "play", "card": "circle-3"})
    await button(page, "Play again").wait_for()
    return script, page


async def test_the_result_offers_another_game_and_asks_before_the_host_leaves(server, visit):
    script, page = await won_by_the_host(server, visit)
    await press(page, "Change game")
    await choose(page, "3")
    await press(page, "Save")
    assert (await script.asked("configure"))["seats"] == 3
    await press(page, "Leave the room")
    await sees(page, "one of them becomes the host")


async def test_a_free_seat_is_given_as_the_reason_for_no_rematch(server, visit):
    script, page = await won_by_the_host(server, visit)
    ada = {"player": "Ada", "name": "Ada", "bot": False, "connected": True, "stand_in": False}
    script.change_room(seats=[ada, None])
    await sees(page, "A seat is free. Fill it in the lobby before another game.")


async def test_the_seats_come_first_while_a_screen_shows_the_code(server, visit):
    script = whot(["circle-3"])
    page = await script.open(visit, server)
    for screens, first in ((0, "Invite friends"), (1, "Seats")):
        script.change_room(status="waiting", screens=screens)
        await expect(page.locator(".lobby h2").first).to_have_text(first)


async def test_a_wrong_code_can_be_typed_again(server, visit, guest):
    code = await (await guest("Bola")).host("whot", 2)
    page = await visit(link_to(server, "QQQQQ"))
    await page.get_by_label("Room code or link").fill(code)
    await press(page, "Join")
    await sees(page, "Bola invites you to Whot!")
