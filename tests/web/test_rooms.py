"""The lobby, the host's controls, and who a browser is."""

import re

import pytest
from playwright.async_api import expect

from tests.web.driver import (
    IN_BROWSER,
    button,
    create,
    join,
    link_to,
    press,
    region,
    sees,
    turn,
    was_told,
)

pytestmark = IN_BROWSER


def seated(page):
    return page.get_by_role("list", name="Seated").get_by_role("listitem")


async def test_the_host_sets_the_table(server, visit, guest):
    ada = await visit(server.url)
    link = await create(ada, "Ada")
    bola = await join(visit, link, "Bola")
    watcher = await guest("Chidi")
    await watcher.do("join", room=link.rpartition("/")[2], watch=True)

    await press(ada, "Change rules")
    for choice in ("Avalon", "7", "Percival and Morgana"):
        await ada.get_by_role("radio", name=choice, exact=True).check()
    await ada.get_by_role("checkbox", name="Bots may talk").check()
    await press(ada, "Save")
    await expect(region(bola, "House rules")).to_contain_text("Merlin, Percival, Servant × 2")
    await watcher.until(lambda: watcher.room["bot_chat"])

    await press(ada, "Add a bot", "Fill the table with logic")
    await sees(ada, "Everyone is seated")
    await press(ada, "Manage Bola", "Move up a seat")
    await expect(seated(bola).first).to_contain_text("Bola")

    await press(ada, "Manage Bola", "Make host")
    await was_told(ada, "Bola is now the host.")
    await press(bola, "Manage Ada", "Remove from the room")
    await sees(ada, "The host removed you from the room.")
    await press(ada, "Back to the hall")
    await expect(button(ada, "Play now: Whot!")).to_be_enabled()


async def test_presets_are_described_and_fit_the_seats(server, visit):
    page = await visit(server.url)
    await press(page, "Create a room")
    full_court = page.get_by_role("radio", name="Full court")
    await page.get_by_role("radio", name="Avalon").check()
    await sees(page, "The one to learn on.")
    await expect(full_court).to_have_count(0)
    await page.get_by_role("radio", name="7").check()
    await full_court.check()
    await page.get_by_role("radio", name="6").check()
    await expect(page.get_by_role("radio", name="Merlin and the Assassin")).to_be_checked()

    await page.get_by_text("House rules").click()
    await page.get_by_role("checkbox", name="Morgana").check()
    await press(page, "Create")
    await sees(page, "Morgana has nobody to fool without Percival.")
    await press(page, "How to play")
    await sees(page, "2 of the 6 players")


@pytest.mark.slow
async def test_the_host_keeps_a_game_going_when_a_phone_dies(server, visit, guest):
    ada = await visit(server.url)
    link = await create(ada, "Ada", "Rock-paper-scissors")
    bola = await guest("Bola")
    await bola.do("join", room=link.rpartition("/")[2])
    chidi = await join(visit, link, "Chidi")
    await was_told(chidi, "Every seat is taken, so you are watching.")

    await press(ada, "Start game", "Room menu", "Pause")
    await expect(turn(chidi)).to_have_text("Paused by Ada")
    await expect(button(ada, "Rock")).to_be_disabled()
    await press(ada, "Resume")

    bola.drop()
    await sees(chidi, "offline")
    await press(ada, "Rock", "Let a bot stand in")
    await sees(chidi, "stand-in")
    await sees(chidi, "Round 2 of 30")

    await press(ada, "Room menu", "Manage Bola", "Give the seat to Chidi")
    await was_told(chidi, "The host gave Bola's seat to Chidi.")
    await expect(button(chidi, "Rock")).to_be_visible()

    await press(ada, "Stop the game", "Stop it")
    await expect(region(chidi, "Result")).to_contain_text("The game was stopped")


async def test_the_clock_counts_down_and_a_public_room_is_listed(server, visit, guest):
    host = await guest("Bola")
    code = await host.host("rps", 2, clock=300, public=True)
    page = await join(visit, server.url, "Ada", how=f"Join room {code}")
    await host.do("start")
    await expect(page.get_by_role("timer")).to_have_text(re.compile(r"^2\d\d s$"))


async def test_the_level_chooses_the_opponent(server, visit, guest):
    offers = (await guest("Bola")).messages[0]["bots"]
    easy = {bot["kind"] for bot in offers if bot.get("level") == "easy" and "whot" in bot["games"]}
    page = await visit(server.url)
    await page.get_by_role("radio", name="Easy").check()
    await press(page, "Play now: Whot!")
    name = await page.locator(".opponent .name").first.inner_text()
    assert name.split()[0] in easy  # twins are told apart by a letter


@pytest.mark.slow
async def test_a_bot_says_why_it_cannot_sit(start_server, visit, guest):
    server = start_server("--no-bots")
    page = await visit(server.url)
    await create(page, "Ada", "Avalon", 6)
    await press(page, "Add a bot")
    await sees(page, "no bot on call")
    worker = await guest("worker", server)
    picky = {"kind": "picky", "games": ["avalon"], "tables": [{"seats": 5}], "needs": "five seats"}
    await worker.do("offer", key=server.key_file.read_text().strip(), kinds=[picky])
    await sees(page, "Cannot sit here. Five seats.")
    await expect(button(page, "Add picky")).to_be_disabled()


async def test_a_second_tab_takes_over_and_the_first_can_be_someone_else(server, visit):
    first = await visit(server.url)
    await create(first, "Ada")
    second = await first.context.new_page()
    await second.goto(server.url)
    await expect(seated(second).first).to_contain_text("Ada")

    await sees(first, "You are playing in another tab")
    await press(first, "Be a second player in this tab")
    await first.get_by_label("Your name").fill("Bola")
    await press(first, "Join")
    await expect(seated(second).nth(1)).to_contain_text("Bola")


async def test_an_unknown_token_and_an_unknown_room_get_sentences(server, visit):
    async def plant_token(page):
        await page.add_init_script("localStorage.setItem('playhall:/:token', '\"stale\"')")

    page = await visit(link_to(server, "AAAAA"), plant_token)
    await was_told(page, "you start as a new player")
    await page.get_by_label("Your name").fill("Ada")
    await press(page, "Join")
    await was_told(page, "There is no room 'AAAAA'.")
