"""The lobby, the host's controls, and who may come in."""

import re

import pytest
from playwright.async_api import expect

from tests.clients.web.driver import (
    IN_BROWSER,
    button,
    create,
    follow,
    in_the_hall,
    join,
    link_to,
    press,
    region,
    seated,
    sees,
    turn,
    was_told,
    welcome_of,
    your_turn,
)
from tests.clients.web.finished import duel

pytestmark = IN_BROWSER


@pytest.mark.slow
async def test_the_host_sets_the_table(server, visit, guest):
    ada = await visit(server.url)
    link = await create(ada, "Ada")
    bola = await join(visit, link, "Bola")
    watcher = await guest("Chidi")
    await watcher.do("join", room=link.rpartition("/")[2], watch=True)

    await press(ada, "Change game or rules")
    for choice in ("Avalon", "7", "Percival and Morgana"):
        await ada.get_by_role("radio", name=choice, exact=True).check()
    await ada.get_by_role("checkbox", name="Bots may talk").uncheck()
    await press(ada, "Save")
    await expect(region(bola, "House rules")).to_contain_text("Merlin, Percival, Servant × 2")
    await watcher.until(lambda: not watcher.room["bot_chat"])

    await press(ada, "Add a bot", "Fill the table with random")
    await sees(ada, "Everyone is seated")
    await press(ada, "Manage Bola", "Move up a seat")
    await expect(seated(bola).first).to_contain_text("Bola")

    await press(ada, "Manage Bola", "Make host")
    await was_told(ada, "Bola is now the host.")
    await press(bola, "Manage Ada", "Remove from the room", "Remove")
    await sees(ada, "The host removed you from the room.")
    await press(ada, "Back to the hall")
    await expect(button(ada, "Play now: Whot!")).to_be_enabled()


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

    await press(ada, "Stop the game")
    await sees(ada, "it counts as your loss")
    await press(ada, "Stop it")
    await expect(region(chidi, "Result")).to_contain_text("The game was stopped")


@pytest.mark.slow
async def test_the_clock_counts_down_and_a_public_room_is_listed(server, visit, guest):
    host = await guest("Bola")
    code = await host.host("rps", 2, clock=300, public=True)
    page = await join(visit, server.url, "Ada", how=f"Join room {code}")
    await host.do("start")
    await expect(page.get_by_role("timer")).to_have_text(re.compile(r"^4:\d\d$"))


@pytest.mark.slow
async def test_the_host_mutes_bans_and_locks(server, visit, guest):
    ada = await visit(server.url)
    code = (await create(ada, "Ada")).rpartition("/")[2]
    pest, stranger = await guest("Pest"), await guest("Stranger")
    await pest.do("join", room=code)
    await press(ada, "Manage Pest", "Mute")
    await expect(seated(ada).nth(1)).to_contain_text("muted")
    assert (await pest.ask("chat", text="hey"))["code"] == "not_allowed"

    await press(ada, "Manage Pest", "Remove from the room", "Remove and ban")
    await pest.close_code()
    again = await guest(None, token=welcome_of(pest)["token"])
    assert "banned" in (await again.ask("join", room=code))["message"]

    await ada.get_by_role("checkbox", name="Lock the room").check()
    await was_told(ada, "The host locked the room.")
    assert "locked" in (await stranger.ask("join", room=code))["message"]


@pytest.mark.slow
async def test_a_late_friend_is_noticed_and_given_a_bots_seat(server, visit, guest):
    ada = await visit(server.url)
    await press(ada, "Play now: Rock-paper-scissors")
    await your_turn(ada).wait_for()
    late = await guest("Bola")
    await late.do("join", room=ada.url, watch=True)
    await was_told(ada, "Bola has arrived")
    await press(ada, "Room menu", "Manage Bola", re.compile(r"Seat in place of \w+ \(bot\)"))
    await late.until(lambda: late.state["seat"] == 1)


@pytest.mark.slow
async def test_a_lone_host_is_asked_and_a_refused_start_says_why(server, visit):
    page = await visit(server.url)
    link = await create(page, "Ada")
    await button(page, "Start game").click(force=True)
    await was_told(page, "Fill every seat first")
    await press(page, "Leave the room")
    await sees(page, "the room closes and its link stops working")
    await press(page, "Cancel", "Leave the room", "Leave")
    await in_the_hall(page)
    await page.goto(link)
    await sees(page, f"There is no room {link.rpartition('/')[2]}")


@pytest.mark.slow
async def test_links_work_as_codes_and_an_invitation_names_game_and_host(
    server, visit, guest, finished
):
    link = link_to(server, await (await guest("Bola")).host("avalon", 5))
    page = await visit(server.url)

    async def enter(text):
        await page.get_by_label("Room code").fill(text)
        await press(page, "Join")

    await enter("https://example.org/?")
    await was_told(page, "That is not a room's code")
    await enter(finished["rps"].link)
    await follow(page, "Back to the hall")
    await expect(page).to_have_url(f"{server.url}#/")
    await enter(f"Come! {link} ")
    await sees(page, "Bola invites you to Avalon")
    await sees(page, "4 seats free")


@pytest.mark.slow
async def test_names_are_distinct_whole_isolated_and_can_be_changed(server, visit, guest):
    initials = {"👩🏽‍🚀 Zee": "👩🏽‍🚀", "🇳🇬 Naija": "🇳🇬", "ọ̀la": "Ọ̀", "سلمى": "س"}
    host = await guest("Ada")
    code = await host.host("avalon", 7)
    for name in initials:
        await (await guest(name)).do("join", room=code)
    page = await join(visit, link_to(server, code), "Ada")
    await expect(seated(page).locator(".avatar")).to_have_text(["A", *initials.values(), "A", ""])
    await expect(seated(page).locator("bdi")).to_have_text(["Ada", *initials, "Ada 2"])

    await press(page, "Change your name")
    await page.get_by_role("textbox", name="Your name").fill("ليلى")
    await press(page, "Save")
    await was_told(page, "Ada 2 is now called \u2068ليلى\u2069.")
    await host.until(lambda: (host.room["seats"][5] or {}).get("name") == "ليلى")


@pytest.mark.slow
async def test_the_lobby_has_the_tally_of_wins(server, visit, guest):
    ada = await guest("Ada")
    await duel(ada, await guest("Bola"))
    page = await join(visit, link_to(server, ada.room["code"]), "Chidi")
    wins = page.get_by_role("list", name="Wins").get_by_role("listitem")
    await expect(wins).to_have_text(["Ada 1", "Bola 0"])


@pytest.mark.slow
async def test_a_host_whose_phone_sleeps_is_host_again_on_waking(start_server, visit, guest):
    server = start_server("--no-bots", env={"PLAYHALL_LIMITS__HOST_ABSENT_SECONDS": "1"})
    page = await visit(server.url)
    link = await create(page, "Ada")
    stranger = await guest("\u3164", server)
    await stranger.do("join", room=link)
    await expect(seated(page).nth(1).locator("bdi")).to_have_text("Player")

    await page.goto("about:blank")
    await stranger.until(lambda: stranger.room["host"] == welcome_of(stranger)["player"])
    await page.goto(link)
    await expect(seated(page).first).to_contain_text("host")
    await expect(button(page, "Manage Player")).to_be_visible()


@pytest.mark.slow
async def test_a_public_room_that_everyone_has_closed_is_not_listed(server, visit, guest):
    host = await guest("Bola")
    code = await host.host("whot", 2, public=True)
    listing = button(await visit(server.url), f"Join room {code}")
    await listing.wait_for()
    host.drop()
    await expect(listing).to_have_count(0)
