"""The ready check, a latecomer's request for a seat, and notices after a reload."""

import pytest
from playwright.async_api import expect

from tests.clients.web.driver import IN_BROWSER, button, create, join, press, sees, turn

pytestmark = [IN_BROWSER, pytest.mark.slow]


async def test_the_clock_waits_for_everyone_and_a_latecomer_asks_for_a_seat(server, visit, guest):
    ada = await visit(server.url)
    link = await create(ada, "Ada", "Werewolf", 5)
    bola = await join(visit, link, "Bola")
    for name in ("Chidi", "Dayo", "Efe"):
        await (await guest(name, ready_check=name != "Efe")).do("join", room=link)
    await press(ada, "Start game", "I'm ready")
    await expect(turn(ada)).to_have_text("Waiting for Bola, Chidi and Dayo to see their roles")
    await bola.reload()
    await expect(turn(bola)).to_contain_text("Look at your role")
    await press(bola, "Hold to see your role")
    await expect(turn(ada)).to_have_text("Waiting for Chidi and Dayo to see their roles")
    await expect(button(bola, "Go on without them")).to_have_count(0)
    await press(ada, "Go on without them")
    await expect(turn(bola)).to_contain_text("Your turn")

    late = await join(visit, link, "Femi", how="Just watch")
    await press(late, "Ask for a seat")
    await expect(button(late, "Ask for a seat")).to_have_count(0)
    await ada.reload()
    await press(ada, "Chat")
    await sees(ada, "Femi asks for a seat.")
