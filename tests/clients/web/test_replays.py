"""A finished game's link: its replay and its analysis."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.clients.web.axe import IN_BOTH_LOOKS, NEEDS_AXE, Audit
from tests.clients.web.driver import (
    IN_BROWSER,
    MARKUP,
    button,
    cards,
    press,
    region,
    sees,
    this_move,
    was_told,
)
from tests.clients.web.finished import duel, game_at

pytestmark = IN_BROWSER

NO_PAUSES = "const later = setTimeout; window.setTimeout = (act) => later(act);"
CHARTS = {"whot": "Win chance", "avalon": "Suspicion", "rps": "Predictability"}


async def is_at(page, moves):
    await expect(this_move(page)).to_contain_text(f"Move {moves} of")


async def answering(visit, game, *answers):
    """Open a game whose analysis gives these answers in turn."""
    waiting = list(answers)

    async def intercept(page):
        await page.route("**/analysis", lambda route: route.fulfill(json=waiting.pop(0)))

    return await visit(game.link, intercept)


@pytest.mark.slow
async def test_a_stranger_steps_through_a_game_from_every_view(visit, finished):
    game, sockets = finished["whot"], []
    steps = game.get("/replay")["steps"]

    async def listen(page):
        page.on("websocket", lambda socket: sockets.append(socket))

    page = await visit(game.link, listen)
    dealt = [own["hand"] for own in steps[0]["privates"]]
    await expect(region(page, "Every hand").get_by_role("img")).to_have_count(sum(map(len, dealt)))
    await page.get_by_label("Show").select_option(index=3)
    assert sorted(card.lower().replace(" ", "-") for card in await cards(page)) == sorted(dealt[1])
    await page.get_by_label("Show").select_option("A spectator's view")
    await expect(region(page, re.compile("hand$"))).to_have_count(0)

    await press(page, "Step back", "Step forward", "Step forward", "Step back")
    await is_at(page, 1)
    await page.keyboard.press("ArrowRight")
    await is_at(page, 2)
    await page.get_by_role("slider").fill(str(len(steps) - 2))
    await press(page, "Play")
    await expect(region(page, "Ending")).to_contain_text(re.compile("win|draw"))
    await expect(button(page, "Play")).to_be_visible()

    await press(page, "Copy link")
    await was_told(page, "The link is copied.")
    await expect(page.get_by_label("Link to this game")).to_have_value(game.link)
    async with page.expect_download() as download:
        await page.get_by_role("button", name="Save the record").click()
    assert json.loads((await (await download.value).path()).read_text()) == game.get()
    await sees(page, MARKUP)
    await expect(page.locator("#app img")).to_have_count(0)
    assert not sockets  # so it cannot take the seat of a tab that is playing


@pytest.mark.slow
async def test_suspicion_is_set_against_the_truth_and_moves_the_replay(visit, finished):
    game = finished["avalon"]
    page = await visit(game.link)
    chart = region(page, "Suspicion").get_by_role("img")
    await expect(chart.get_by_text("evil", exact=True)).to_have_count(4)
    analysis = game.get("/analysis")["analysis"]

    await press(page, re.compile("^Turning point"))
    point = analysis["turning_point"]
    await is_at(page, analysis["at"][point])
    said = f"at move {analysis['at'][point]}: .*{re.escape(MARKUP)} {analysis['series'][0][point]}%"
    await expect(chart).to_have_accessible_name(re.compile(said))
    await chart.scroll_into_view_if_needed()
    before = await chart.bounding_box()
    await page.mouse.click((await page.locator(".scrub").bounding_box())["x"] + 1, 320)
    await is_at(page, 0)
    assert (await chart.bounding_box())["y"] == pytest.approx(before["y"], abs=1)
    await page.get_by_text("The numbers").click()
    await expect(region(page, "Percentages by move").get_by_role("row")).to_have_count(11)
    assert await page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")

    await page.get_by_role("slider").fill("2")
    await expect(this_move(page)).to_contain_text(re.compile(": (Approve|Reject)"))
    roles = page.get_by_role("list", name="Players").get_by_text("Merlin")
    await expect(roles).to_have_count(1)
    await page.get_by_label("Show").select_option("A spectator's view")
    await expect(this_move(page)).to_contain_text("moves in secret.")
    await expect(roles).to_have_count(0)


@pytest.mark.slow
async def test_advice_comes_after_a_wait_and_leads_to_that_players_hand(visit, finished):
    game = finished["whot"]
    steps = game.get("/replay")["steps"]
    seat = steps[2]["seat"]
    better = {"type": "play", "card": "whot-20", "request": "star"}
    advice = {"index": 1, "seat": seat, "played": {"type": "draw"}, "better": better, "cost": 12}
    analysis = {"kind": "dqn", "measure": "win_chance", "at": [0, 1], "series": [[30, 40]] * 3}
    ready = {"status": "ready", "analysis": {**analysis, "advice": [advice]}}
    page = await answering(visit, game, {"status": "pending"}, ready)
    await press(page, re.compile("Move 2 Played market Better Whot 20, need star"))
    await is_at(page, 1)
    await sees(page, "Better: Whot 20, need star.")
    await expect(page.get_by_text("12%")).to_have_count(0)
    assert len(await cards(page)) == len(steps[1]["privates"][seat]["hand"])


@pytest.mark.slow
async def test_an_analysis_that_never_comes_is_given_up_on(visit, finished):
    async def stall(page):
        await page.route("**/analysis", lambda route: route.fulfill(json={"status": "pending"}))
        await page.add_init_script(NO_PAUSES)

    page = await visit(finished["rps"].link, stall)
    await sees(page, "The analysis is taking longer than it should.")
    await expect(button(page, "Try again")).to_be_visible()


@pytest.mark.slow
async def test_with_no_worker_the_replay_works_and_says_why(start_server, visit, guest):
    server = start_server("--no-bots")
    ada = await guest("Ada", server)
    await duel(ada, await guest("Bola", server))
    page = await visit(game_at(server, ada.room["game_id"]).link)
    await expect(region(page, "Analysis")).to_contain_text("No bot that can analyse this game")
    await press(page, "Step forward", "Step forward")
    await expect(region(page, "Ending")).to_contain_text("Ada wins")


@pytest.mark.slow
async def test_a_running_game_is_refused_until_it_is_stopped(server, visit, guest):
    ada = await guest("Ada")
    await ada.host("rps", 2, ["random"])
    await ada.do("start")
    page = await visit(game_at(server, ada.room["game_id"]).link)
    await sees(page, "No finished game has this link.")
    await ada.do("abort")
    await press(page, "Try again")
    await sees(page, "This game was too short to analyse.")
    await page.keyboard.press("End")
    await expect(region(page, "Ending")).to_contain_text("The game was stopped")


@pytest.mark.slow
@NEEDS_AXE
@IN_BOTH_LOOKS
async def test_axe_finds_nothing_serious_in_replays(server, visit, finished, look):
    page = await visit(server.url, **look)
    audit = Audit(page)
    for game, chart in CHARTS.items():
        await page.goto(finished[game].link)
        await region(page, chart).wait_for()
        await audit(game)
    assert not audit.serious


@pytest.mark.slow
async def test_the_list_of_moves_counts_from_one_and_marks_those_made_for_a_player(visit, finished):
    game = finished["whot"]
    replay = game.get("/replay")
    replay["steps"][2]["assisted"] = True

    async def intercept(page):
        await page.route("**/replay", lambda route: route.fulfill(json=replay))

    page = await visit(game.link, intercept)
    await page.get_by_text("Every move").click()
    moves = page.get_by_role("list", name="Every move").get_by_role("button")
    await expect(moves).to_have_count(len(replay["steps"]) - 1)
    await moves.filter(has_text=re.compile("^2 +The clock or a stand-in moved for")).click()
    await is_at(page, 2)
    await expect(this_move(page)).to_contain_text("The clock or a stand-in")
