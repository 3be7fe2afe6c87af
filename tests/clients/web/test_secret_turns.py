import pytest
from playwright.async_api import expect

from tests.clients.web.driver import IN_BROWSER, press, turn
from tests.clients.web.scripted import agree_until, avalon

pytestmark = IN_BROWSER


@pytest.mark.slow
@pytest.mark.parametrize("offline", [1, 4])
async def test_the_host_is_offered_a_stand_in_for_anyone_offline_at_the_shot(
    server, visit, offline
):
    script = agree_until(avalon(), "assassinate", 3)
    script.occupants[offline] = {"connected": False}
    script.room["host"] = script.names[0]
    page = await script.open(visit, server)
    await expect(turn(page)).to_contain_text("is offline")
    await press(page, "Let a bot stand in")
    assert await script.asked("stand_in") == {"seat": offline}
