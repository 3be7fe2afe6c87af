"""Each game, played to its end by clicking, and then reviewed."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.clients.web.driver import (
    IN_BROWSER,
    avalon_move,
    button,
    cards,
    create,
    follow,
    join,
    link_to,
    play_out,
    press,
    region,
    sees,
    this_move,
    turn,
    whot_move,
    your_turn,
)

pytestmark = IN_BROWSER


async def review(page, chart, unit="Move"):
    """From a result: open its replay, step through it, and wait for this chart of the analysis."""
    ending = await region(page, "Result").get_by_role("paragraph").first.inner_text()
    await follow(page, "Replay and analysis")
    await press(page, "Step forward")
    await expect(this_move(page)).to_contain_text(f"{unit} 1 of")
    await page.keyboard.press("End")
    await expect(region(page, "Ending")).to_contain_text(ending)
    await expect(region(page, chart).get_by_role("img")).to_be_visible()
    await follow(page, "Back to the room")


@pytest.mark.slow
async def test_two_browsers_and_a_bot_play_whot_through_a_reload_and_a_restart(start_server, visit):
    server = start_server()
    ada = await visit(server.url, reduced_motion="no-preference")
    bola = await join(visit, await create(ada, "Ada"), "Bola")
    await press(ada, "Add a bot", "Add streak", "Start game")

    hand = await cards(bola)
    await bola.reload()
    assert set(hand) <= set(await cards(bola))  # the bot may have called general market

    await asyncio.to_thread(server.kill)
    await sees(ada, "Reconnecting")
    await asyncio.to_thread(server.start)

    headlines = await asyncio.gather(play_out(ada, whot_move), play_out(bola, whot_move))
    assert all(re.search("win|draw", headline) for headline in headlines)
    for page in (ada, bola):
        await sees(page, "Fair deal verified")
    await expect(bola.get_by_role("list", name="Hands and totals").locator("li")).to_have_count(3)
    await review(ada, "Win chance")

    await press(ada, "Play again")
    await expect(region(bola, "Your hand")).to_be_visible()


@pytest.mark.slow
async def test_a_knockout_with_required_calls_ends_in_standings(server, visit, guest):
    host = await guest("Bola")
    rules = {"knockout": True, "calls": "required", "hand_size": 3, "specials": []}
    code = await host.host("whot", 3, ["streak"] * 2, rules=rules, clock=None, watch=True)
    ada = await join(visit, link_to(server, code), "Ada")
    await host.do("start")

    async def move(page):
        await your_turn(page).wait_for()
        if await button(page, "Call last card").count():
            await press(page, "Call last card")
        await whot_move(page)

    await play_out(ada, move)
    await sees(ada, "out in deal 1")
    await sees(ada, "out in deal 2")
    await host.until(lambda: host.state and host.state["result"])
    events = [event for message in host.messages for event in message.get("events", [])]
    assert not any(event.get("cause") == "missed_call" for event in events)


@pytest.mark.slow
async def test_two_browsers_and_bots_play_avalon_with_the_lady(server, visit, guest):
    host = await guest("Chidi")
    rules = {"roles": ["merlin", "percival", "assassin", "morgana"], "lady": True}
    code = await host.host("avalon", 5, ["random"] * 3, rules=rules, watch=True)
    pages = [await join(visit, link_to(server, code), name) for name in ("Ada", "Bola")]
    await host.do("start")

    ada = pages[0]
    await button(ada, "Hold to see your role").hover()
    await expect(region(ada, "Your role")).to_have_count(0)
    await ada.mouse.down()
    role = await region(ada, "Your role").get_by_role("heading").inner_text()
    await ada.mouse.up()
    await expect(region(ada, "Your role")).to_have_count(0)

    await asyncio.gather(*(play_out(page, avalon_move) for page in pages))
    for page in pages:
        seats = page.get_by_role("list", name="Players").get_by_role("listitem")
        await expect(seats.filter(has_text="Ada")).to_contain_text(role)
        await sees(page, "Fair deal verified")
    await expect(region(ada, "Grid of votes").get_by_role("row")).to_have_count(7)
    await review(ada, "Suspicion")


@pytest.mark.slow
async def test_play_now_takes_one_tap_and_the_bot_says_what_gave_you_away(server, visit):
    page = await visit(server.url)
    await press(page, "Play now: Rock-paper-scissors")
    for played in range(30):
        await sees(page, f"Round {played + 1} of 30")
        await (page.keyboard.press("r") if played > 2 else press(page, "Rock"))
    result = region(page, "Result")
    await expect(result.get_by_role("heading")).to_contain_text("wins")
    await expect(result.get_by_role("figure")).to_contain_text("rock")
    await expect(page.get_by_role("img", name=re.compile(r"in \d+ of 30 rounds"))).to_be_visible()
    await review(page, "Predictability", unit="Round")


@pytest.mark.slow
async def test_the_oracle_game_counts_how_often_you_were_predicted(server, visit, guest):
    oracle = await guest("Delphi")
    code = await oracle.host("oracle", 2, rules={"rounds": 3}, watch=True)
    page = await join(visit, link_to(server, code), "Ada")
    await oracle.do("join", room=code)
    await oracle.do("start")
    for choice in ("Left", "Right", "Left"):
        await expect(page).to_have_title(re.compile("Your turn"))
        await press(page, choice)
        await expect(turn(page)).to_have_text("Waiting for Delphi")
        await expect(page).to_have_title("Playhall")
        await oracle.until(lambda: oracle.prompt)
        guess = {"type": "throw", "choice": "left"}
        await oracle.do("move", prompt=oracle.prompt["id"], move=guess)
    await sees(page, "Delphi wins")
    await sees(page, "Predicted in 2 of 3 rounds")
    await review(page, "Predictability", unit="Round")
