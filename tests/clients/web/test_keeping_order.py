"""Forfeits, late entry, a director's powers, tables of strangers and announcements."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.clients.web.driver import (
    IN_BROWSER,
    button,
    choose,
    follow,
    press,
    region,
    sees,
    your_turn,
)
from tests.clients.web.test_club import operate
from tests.clients.web.test_tournaments import PROJECTOR, direct, enter, latest, prospects, throw

pytestmark = [IN_BROWSER, pytest.mark.slow]


async def entrants(guest, code, *names):
    wires = [await guest(name) for name in names]
    for wire in wires:
        await wire.do("join_tournament", code=code)
    return wires


async def test_a_double_tap_makes_one_tournament_whose_director_quiets_a_heckler(
    server, visit, guest
):
    page = await visit(server.url)
    await press(page, "Run a tournament")
    await page.get_by_role("dialog").get_by_label("Your name").fill("Ada")
    await choose(page, "Rock-paper-scissors", "Knockout")
    await button(page, "Create").evaluate("button => { button.click(); button.click(); }")
    await sees(page, "Nobody can enter once you start.")
    link = await page.get_by_label("Link to this tournament").input_value()
    await follow(page, "Back to the hall")
    await expect(region(page, "Your tournaments").get_by_role("listitem")).to_have_count(1)

    await page.goto(link)
    bola, _ = await entrants(guest, link, "Bola", "Chidi")
    await press(page, "Start the tournament", "Watch table 1")
    heckler = await guest("Heckler")
    await bola.until(lambda: bola.room)
    await heckler.do("join", room=bola.room["code"], watch=True)
    await press(page, "Room menu", "Manage Heckler")
    await press(page, "Mute")
    await sees(page, "muted")
    assert (await heckler.ask("chat", text="boo"))["code"] == "not_allowed"


async def test_a_latecomer_enters_and_one_who_is_removed_is_told_so(server, visit, guest):
    code, link = await direct(server, director := await guest("Director"), "swiss", rounds=3)
    cheat = await enter(await visit(link), "Cheat")
    await entrants(guest, code, "Bola", "Chidi", "Dayo")
    await director.do("start_tournament", code=code)
    await your_turn(cheat).wait_for()
    late = await visit(link)
    await late.get_by_label("Your name").fill("Late")
    await press(late, "Enter the tournament")
    await expect(prospects(late)).to_contain_text("You play from the next round")

    (own,) = (one for one in latest(director)["standings"] if one["name"] == "Cheat")
    await director.do("remove_entrant", code=code, player=own["player"])
    await expect(region(cheat, "Result")).to_contain_text("You forfeit")
    await expect(prospects(cheat)).to_contain_text("You were removed from the tournament")
    seat = late.get_by_role("list", name="Tables").locator("li li").filter(has_text="Cheat")
    await expect(seat).to_have_text("Cheatforfeit0")
    await director.do("cancel_tournament", code=code)
    await expect(late.get_by_role("list", name="Tables")).to_contain_text("cancelled")


async def test_a_match_shows_its_score_and_its_table_does_not_call_one_back(server, visit, guest):
    code, link = await direct(server, director := await guest("Director"), "knockout", games=3)
    page = await enter(await visit(link), "Ada")
    [bola] = await entrants(guest, code, "Bola")
    await director.do("start_tournament", code=code)
    await press(page, "Paper")
    await throw(bola, "rock")
    await sees(page, "The last game at this table")
    await page.get_by_text("Game 2 of 3, 1–0").wait_for()
    await bola.do("leave_tournament", code=code)
    await expect(prospects(page)).to_contain_text("You win the tournament!")
    await page.goto("about:blank")
    await page.goto(server.url)
    await press(page, "Play now: Whot!")
    await region(page, "Your hand").wait_for()


async def test_a_projector_shows_each_score_by_its_name_and_the_announcement(
    start_server, visit, guest
):
    server = start_server()
    await operate(server, "announce", "Pizza is here")
    code, _ = await direct(server, director := await guest("Director", server), "swiss")
    wires = [await guest(f"Player {number}", server) for number in range(20)]
    for wire in wires:
        await wire.do("join_tournament", code=code)
    await director.do("start_tournament", code=code)
    await asyncio.gather(*(throw(wire, "rock") for wire in wires[1:]))
    page = await visit(f"{server.url}#/tournament/{code}/live", viewport=PROJECTOR)
    await expect(page.get_by_role("alert")).to_have_text("Announcement: Pizza is here")
    assert await page.evaluate("() => document.documentElement.scrollHeight <= innerHeight")

    seats = page.locator(".table-seats:has(b)").first
    own, other = [await name.bounding_box() for name in await seats.locator(".name").all()]
    score = await seats.locator("b").first.bounding_box()
    assert score["x"] - own["x"] - own["width"] < (other["x"] - score["x"] - score["width"]) / 2
    await operate(server, "unannounce", None)
    await expect(page.get_by_role("alert")).to_have_count(0)


async def test_an_announcement_moves_no_card(start_server, visit):
    server = start_server()
    page = await visit(server.url)
    await press(page, "Play now: Whot!")
    await your_turn(page).wait_for()
    before = await region(page, "Your hand").bounding_box()
    await operate(server, "announce", "Please move your car from the gate. " * 8)
    await expect(page.get_by_role("alert")).to_contain_text("Please move")
    assert await region(page, "Your hand").bounding_box() == before
    await press(page, "Dismiss")
    await page.reload()
    await your_turn(page).wait_for()
    await expect(page.get_by_role("alert")).to_have_count(0)


async def test_a_stranger_gives_a_name_and_agrees_to_a_rematch(start_server, visit, guest):
    server = start_server()
    bola = await guest("Bola", server)
    await bola.do("seek", game="rps", seats=2)
    page = await visit(f"{server.url}#/queue")
    await press(page, "Join Rock-paper-scissors for 2")
    await page.get_by_role("dialog").get_by_label("Your name").fill("Ada")
    await press(page, "Join the queue", "Room menu")
    await expect(page.get_by_role("list", name="Seated")).to_contain_text("Ada")
    await expect(button(page, "Pause").or_(button(page, "Manage Bola"))).to_have_count(0)
    await bola.do("chat", text="hurry up")
    await press(page, "Hide chat of Bola", "Close")
    await expect(button(page, "Chat")).to_be_visible()  # with nothing unread
    await expect(page.get_by_text("hurry up")).to_have_count(0)

    await bola.until(lambda: bola.state)
    while not bola.state["result"]:
        seq = bola.state["seq"]
        await throw(bola, "rock")
        await press(page, "Paper")
        await bola.until(lambda seq=seq: bola.state["seq"] >= seq + 2)
    await bola.do("start")
    await expect(region(page, "Result")).to_contain_text("would like to play again")
    await press(page, "Play again")
    await your_turn(page).wait_for()
