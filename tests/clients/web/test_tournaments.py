"""Making, entering, playing and showing a tournament."""

import asyncio
import csv
import re

import pytest
from playwright.async_api import expect

from tests.clients.web.axe import IN_BOTH_LOOKS, NEEDS_AXE, Audit
from tests.clients.web.driver import (
    IN_BROWSER,
    MARKUP,
    button,
    choose,
    follow,
    press,
    region,
    sees,
    was_told,
    your_turn,
)

pytestmark = IN_BROWSER

PROJECTOR = {"width": 1920, "height": 1080}
PAGE_TURN_MS = 8000
ONE_THROW = {"game": "rps", "seats": 2, "rules": {"rounds": 1}, "clock": 300}


def prospects(page):
    return page.get_by_role("status", name="Tournament")


def standings(page):
    return page.get_by_role("table", name="Standings").locator("tbody tr")


def entered(page):
    return page.get_by_role("list", name="Entered").get_by_role("listitem")


def latest(wire):
    return next(message for message in reversed(wire.messages) if message["type"] == "tournament")


async def direct(server, wire, format, **plan):
    """Make a tournament of one-throw games, and give its code and link."""
    await wire.do("create_tournament", format=format, **ONE_THROW | plan)
    code = latest(wire)["code"]
    return code, f"{server.url}#/tournament/{code}"


async def enter(page, name):
    await page.get_by_label("Your name").fill(name)
    await press(page, "Enter the tournament")
    await expect(prospects(page)).to_contain_text("You are in")
    return page


async def throw(wire, choice):
    prompt = await wire.until(lambda: wire.prompt)
    await wire.do("move", prompt=prompt["id"], move={"type": "throw", "choice": choice})


async def play_through(page, sign):
    """Do only what the page asks, until it says where this player came."""
    over = prospects(page).filter(has_text="You came")
    while True:
        await your_turn(page).or_(over).wait_for()
        if await over.count():
            return await over.inner_text()
        await press(page, sign)
        await your_turn(page).wait_for(state="hidden")


@pytest.mark.slow
async def test_four_phones_enter_from_one_link_and_play_through(server, visit):
    director = await visit(server.url)
    await press(director, "Run a tournament")
    sheet = director.get_by_role("dialog")
    await sheet.get_by_label("Your name").fill("Ada")
    await sheet.get_by_label("Title").fill("Friday cup")
    await choose(sheet, "Round robin", "Rock-paper-scissors")
    await sheet.get_by_label("Rounds").select_option("1")
    await sheet.get_by_label("Clock").select_option("300 s a move")
    await press(director, "Create", "Play in it too")
    link = await director.get_by_label("Link to this tournament").input_value()
    others = [await enter(await visit(link), name) for name in ("Bola", "Chidi", "=Dayo")]
    await sees(director, "4 entrants, 3 rounds.")
    await press(director, "Start the tournament")

    signs = ["Paper", "Rock", "Rock", "Rock"]
    told = await asyncio.gather(*map(play_through, [director, *others], signs))
    assert re.fullmatch(r"You win the tournament!\s+You came 1st of 4, with 3 points.", told[0])
    for text in told[1:]:
        assert re.match(r"Ada wins the tournament\s+You came joint 2nd of 4, with 1 point.", text)

    await press(others[0], "Standings")
    await expect(standings(others[0]).first).to_contain_text("Ada")
    async with others[0].expect_download() as download:
        await press(others[0], "Download as CSV")
    with (await (await download.value).path()).open(encoding="utf-8-sig") as file:
        points = {row["name"]: row["points"] for row in csv.DictReader(file)}
    assert points == {"Ada": "3", "Bola": "1", "Chidi": "1", "'=Dayo": "1"}

    await press(others[0], "Earlier round")
    await follow(region(others[0], "Round 2 of 3"), "Replay")
    await follow(others[0], "Back to the tournament")
    await follow(others[0], "Back to the hall")
    await expect(region(others[0], "Your tournaments")).to_contain_text("Friday cup")
    await press(others[0], "Play now: Rock-paper-scissors")
    await your_turn(others[0]).wait_for()


@pytest.mark.slow
async def test_a_knockout_tells_who_has_a_bye_who_is_out_and_who_goes_on(server, visit, guest):
    code, link = await direct(server, director := await guest("Director"), "knockout")
    phones = {name: await enter(await visit(link), name) for name in ("Ada", "Bola", "Chidi")}
    await director.do("start_tournament", code=code)
    await director.until(lambda: latest(director)["tables"])
    winner, loser = (phones.pop(name) for name in latest(director)["tables"][0]["names"])
    [resting] = phones.values()

    await expect(prospects(resting)).to_contain_text("You have a bye this round")
    await press(resting, "Watch table 1")
    await sees(resting, "watching")
    await press(winner, "Back to the tournament", "Go to your table", "Paper")
    await press(loser, "Rock")
    await was_told(winner, "You go through")
    await was_told(winner, "Round 2 starts in")
    await expect(prospects(loser)).to_contain_text("You are out")

    await press(resting, "Rock", "Back to the tournament", "Withdraw")
    await press(resting.get_by_role("dialog"), "Withdraw")
    await expect(prospects(resting)).to_contain_text("You came 2nd of 3")
    await expect(prospects(winner)).to_contain_text("You win the tournament!")
    await expect(region(winner, "Result")).to_contain_text("You win by forfeit!")


@pytest.mark.slow
async def test_a_typed_code_enters_and_a_wrong_one_says_so(server, visit, guest):
    code, _ = await direct(server, bola := await guest("Bola"), "swiss", title=MARKUP)
    page = await visit(server.url)
    for typed, answer in (("zzzzzz", "There is no tournament ZZZZZZ"), (code.lower(), MARKUP)):
        await page.goto(f"{server.url}#/")
        await page.get_by_label("Room code").fill(typed)
        await press(page, "Join")
        await sees(page, answer)
    await sees(page, "Bola invites you to play")
    await enter(page, "Ada")

    await follow(page, "Back to the hall")
    await page.reload()
    await sees(page, f"Back to {MARKUP}")
    await bola.do("join_tournament", code=code)
    await bola.do("start_tournament", code=code)
    await your_turn(page).wait_for()  # called to the table from the hall
    await bola.do("cancel_tournament", code=code)


@pytest.mark.slow
async def test_the_director_adds_bots_removes_an_entrant_and_cancels(server, visit):
    director = await visit(server.url)
    await press(director, "Run a tournament", "Create")
    link = await director.get_by_label("Link to this tournament").input_value()
    await button(director, "Start the tournament").click(force=True)
    await was_told(director, "It takes two entrants")
    await press(director, "Add a bot", "Add random", "Close")
    pest = await enter(await visit(link), "Pest")
    await expect(entered(director)).to_have_count(2)

    await press(director, "Remove an entrant", "Remove Pest", "Remove", "Close")
    await sees(pest, "The director removed you from the tournament.")
    await press(pest, "Enter the tournament")
    await was_told(pest, "The director has removed you")
    await press(director, "Call it off")
    await press(director.get_by_role("dialog"), "Call it off")
    await expect(prospects(pest)).to_contain_text("The tournament was cancelled")


@pytest.mark.slow
async def test_the_live_page_follows_a_large_field_with_no_socket(server, visit, guest):
    code, link = await direct(server, director := await guest("Director"), "swiss", rounds=1)
    sockets = []

    async def listen(page):
        page.on("websocket", lambda socket: sockets.append(socket))
        await page.clock.install()

    screen = await visit(f"{link}/live", listen, viewport=PROJECTOR)
    await expect(region(screen, "Scan to enter")).to_contain_text(code)
    players = [await guest(f"Player {number}") for number in range(24)]
    for wire in players:
        await wire.do("join_tournament", code=code)
    await expect(entered(screen)).to_have_count(24)
    await director.do("start_tournament", code=code)
    await sees(screen, "12 tables are still playing.")
    await sees(screen, "Buchholz")
    for shown in ("21 to 24 of 24", "11 to 20 of 24"):
        while shown not in await region(screen, "Standings").inner_text():
            await screen.clock.fast_forward(PAGE_TURN_MS)
        assert await screen.evaluate("() => document.body.scrollHeight <= innerHeight")

    await press(screen, "Hold this page")
    await asyncio.gather(*map(throw, players, ["paper", *["rock"] * 23]))
    await sees(screen, "Player 0 wins the tournament")
    assert not sockets


@pytest.mark.slow
@NEEDS_AXE
@IN_BOTH_LOOKS
async def test_axe_finds_nothing_serious_in_a_tournament(server, visit, guest, look):
    page = await visit(server.url, **look)
    audit = Audit(page)
    await press(page, "Run a tournament")
    await page.get_by_label("Title").wait_for()
    await audit("plan")
    await press(page, "Close")

    code, link = await direct(server, bola := await guest("Bola"), "round_robin")
    await bola.do("join_tournament", code=code)
    await page.goto(f"{link}/live")
    await entered(page).wait_for()
    await audit("live entries")
    await page.goto(link)
    await enter(page, "Ada")
    await audit("entered")
    await bola.do("start_tournament", code=code)
    await press(page, "Paper")
    await throw(bola, "rock")
    await sees(page, "You win the tournament!")
    await audit("result")
    await press(page, "Standings")
    await standings(page).first.wait_for()
    await audit("standings")
    await page.goto(f"{link}/live")
    await sees(page, "Ada wins the tournament")
    await audit("live standings")
    assert not audit.serious
