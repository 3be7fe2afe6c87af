"""The shared screen at each game's largest table, with the longest names and lines."""

import random
import re

import pytest
from playwright.async_api import expect

from tests.clients.web.driver import IN_BROWSER, sees
from tests.clients.web.shared_screen import FAULTS, ScreenScript, layout_faults, now

pytestmark = [IN_BROWSER, pytest.mark.slow]

LONG_LINE = "Wherever we went, somebody was watching us. " * 11 + "W" * 16
TABLES = {
    "whot": ("whot", 6, {}),
    "knockout": ("whot", 6, {"knockout": True}),
    "avalon": ("avalon", 10, {"lady": True}),
    "werewolf": ("werewolf", 15, {}),
    "small village": ("werewolf", 10, {}),
    "rps": ("rps", 2, {"rounds": 12}),
    "oracle": ("oracle", 2, {"rounds": 12}),
}


def with_long_names(script):
    script.names = [f"{seat:02} {'Wm' * 18}W" for seat in range(script.seats)]
    script.occupants = {1: {"connected": False}, 0: {"bot": True}}
    late = {"player": "late", "name": "Latecomer " + "W" * 30, "bot": False, "connected": True}
    script.room = {"host": script.names[0], "spectators": [late], "want_seats": ["late"]}
    return script


def tally(script):
    return {"played": 12, "drawn": 1, "wins": dict.fromkeys(script.names[1:], 11)}


@pytest.mark.parametrize("table", TABLES)
async def test_a_whole_game_fits(server, visit, table):
    script, chance = with_long_names(ScreenScript(*TABLES[table])), random.Random(1)
    page, engine = await script.open(visit, server), script.engine
    for seat in range(script.seats):
        script.say(seat, LONG_LINE)
    measured = 0
    while not engine.result:
        if len(engine.events) >= measured:
            measured = 2 * len(engine.events) + 1
            assert not await layout_faults(page)
        seat = engine.to_move()[0]
        script.play(seat, chance.choice(engine.moves(seat)))
    script.change_room(**tally(script))
    await expect(page.get_by_role("list", name="Wins").locator("li")).to_have_count(script.seats)
    assert not await layout_faults(page)
    script.change_room(seats=[*script._room()["seats"][:-1], None])
    await sees(page, "Scan to take a seat")
    await sees(page, "Latecomer is waiting for a seat.")
    assert not await layout_faults(page)


@pytest.mark.parametrize(
    ("table", "event", "title"),
    [
        ("werewolf", "voted", "is voted out"),
        ("avalon", "voted", "Approved|Rejected"),
        ("avalon", "quested", "Quest 1"),
    ],
)
async def test_a_big_moment_takes_the_table_for_its_time(server, visit, table, event, title):
    script, chance = with_long_names(ScreenScript(*TABLES[table])), random.Random(2)
    page, engine = await script.open(visit, server, paced=True), script.engine
    await page.clock.install(time=0)
    await page.clock.pause_at(5)
    while not any(one.type == event for one in engine.events):
        seat = engine.to_move()[0]
        script.play(seat, chance.choice(engine.moves(seat)))
    script.tell({"type": "notice", "text": "All is sent", "announcement": True})
    await sees(page, "All is sent")
    await page.clock.run_for(1000 * len(engine.events) - 500)
    moment = page.get_by_role("heading", name=re.compile(title))
    await expect(moment).to_be_visible()
    await page.set_viewport_size({"width": 1280, "height": 640})
    await page.screenshot()  # draws a frame, so that the lists fit themselves to the new size
    assert not await page.evaluate(FAULTS, 24)
    await page.clock.run_for(1500)
    await expect(moment).to_be_hidden()


async def test_a_plug_in_of_twenty_seats_fits_and_turns_its_pages(server, visit):
    script = ScreenScript("werewolf", 15, name="unheard_of")
    script.seats = 20  # the plain table draws the room's seats, and the words that it is sent
    page = await with_long_names(script).open(visit, server)
    state = script._state()
    state["words"]["table"] = [f"{{{seat}}} has {seat} dice." for seat in range(20)]
    script.tell(state, {"type": "notice", "text": LONG_LINE, "announcement": True})
    await sees(page, "has 0 dice.")
    await expect(page.get_by_role("alert")).to_have_text(LONG_LINE)
    assert not await layout_faults(page)
    await page.set_viewport_size({"width": 1920, "height": 1080})
    await expect(page.get_by_text("has 0 dice.")).to_be_hidden()
    assert await page.get_by_role("list", name="Table").get_by_role("listitem").count()


@pytest.mark.parametrize("seats", [2, 10, 20])
async def test_the_lobby_fits(server, visit, seats):
    script = ScreenScript("rps", 2)
    script.seats = seats
    with_long_names(script).room |= {"status": "waiting", "game_id": None, **tally(script)}
    page = await script.open(visit, server)
    script.say(0, LONG_LINE)
    script.tell({"type": "notice", "text": LONG_LINE, "announcement": True})
    await expect(page.get_by_role("alert")).to_have_text(LONG_LINE)
    await expect(now(page)).to_contain_text("Start game")
    await sees(page, "192.168.1.20:8765")
    assert not await layout_faults(page)
