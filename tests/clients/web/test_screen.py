"""The shared screen: hosting on it, what goes wrong, and what it keeps to itself."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.clients.web.driver import (
    IN_BROWSER,
    MARKUP,
    button,
    create,
    follow,
    press,
    region,
    sees,
)
from tests.clients.web.fake_speech import hears, spoken
from tests.clients.web.scripted import all_name
from tests.clients.web.shared_screen import LAPTOP, ScreenScript, layout_faults, now
from tests.clients.web.test_club import operate

pytestmark = [IN_BROWSER, pytest.mark.slow]


def open_screen(visit, server, code):
    return visit(f"{server.url}#/screen/{code}", viewport=LAPTOP)


async def test_it_hosts_a_room_and_follows_it_from_game_to_game(server, visit, guest):
    page = await visit(server.url, viewport=LAPTOP)
    await follow(page, "Host on this screen")
    await sees(page, "What shall we play?")
    assert not await layout_faults(page)
    await press(page, re.compile("^Whot!"), "2")
    await expect(now(page)).to_contain_text("The first to join is the host.")
    code = page.url.rpartition("/")[2]

    host = await guest(MARKUP)
    await host.do("join", room=code)
    await expect(now(page)).to_contain_text(re.compile("1 seat to fill.*<img.*can add bots"))
    await host.do("configure", game="rps", rules={"rounds": 3}, paced=False)
    await host.do("add_bot", kind="random")
    await expect(now(page)).to_contain_text("press Start game")
    await host.do("start")
    await sees(page, "Round 1 of 3")
    await host.do("pause", on=True)
    await expect(now(page)).to_contain_text("Paused")
    await host.do("pause", on=False)
    await host.play_out()
    await sees(page, "Wins after 1 game")
    await host.do("start")
    await sees(page, "Round 1 of 3")
    await host.do("abort")
    await host.do("configure", game="whot")
    await host.do("start")
    await sees(page, "Call card")
    await page.reload()
    await sees(page, "Call card")
    host.drop()
    await expect(now(page)).to_contain_text(re.compile("<img.*is offline"))
    await expect(page.locator("#app img")).to_have_count(0)


async def test_a_lobby_opens_it_in_a_tab_that_displaces_nobody(server, visit):
    page = await visit(server.url)
    await create(page, "Ada", seats=2)
    async with page.context.expect_page() as opened:
        await follow(page, "Show on a big screen")
    screen = await opened.value
    await expect(now(screen)).to_contain_text("1 seat to fill. Ada can add bots.")
    await press(page, "Just watch")
    await expect(now(screen)).to_contain_text("2 seats to fill.")


async def test_it_waits_for_everyone_to_see_their_role(server, visit):
    script = ScreenScript("werewolf", 15)
    script.room = {"status": "waiting", "help": script.referee.narrator.help()}
    page = await script.open(visit, server)
    await now(page).click()
    script.change_room(status="playing", unready=[1, 3])
    script.tell(script._state())
    await expect(now(page)).to_contain_text("Waiting for Bola and Dayo.")
    await expect(page.get_by_role("img", name="ready")).to_have_count(13)
    await expect(page.get_by_role("timer")).to_have_count(0)
    await expect(region(page, "Table")).to_contain_text("It wins when no werewolf lives.")
    await hears(page, "It wins when no werewolf lives.")
    assert not await layout_faults(page)


async def test_talk_waits_for_the_events_before_it(server, visit):
    script, moves = werewolf_game("werewolf seer villager villager villager villager", guess=1)
    page = await script.open(visit, server, paced=True)
    await page.clock.install(time=0)
    await page.clock.pause_at(5)
    for seat, move in moves[:6]:
        script.play(seat, move)
    script.say(1, "Good morning")
    all_name(script, 2).say(1, "Chidi was innocent")
    script.tell({"type": "notice", "text": "All is sent", "announcement": True})
    await sees(page, "All is sent")
    talk = page.get_by_role("list", name="Talk")
    await expect(talk).to_have_text("BolaGood morning")
    await page.clock.run_for(2_000)
    await expect(talk).to_have_text("BolaGood morningNight 2BolaChidi was innocent")


async def test_a_password_a_wrong_code_a_restart_and_a_closed_room(start_server, visit, guest):
    server = start_server("--no-bots", env={"PLAYHALL_PASSWORD": "sesame"})
    host = await guest("Ada", server, password="sesame")
    code = await host.host("whot", 3)
    page = await open_screen(visit, server, "NOPE")
    await sees(page, "This server has a password")
    for password, answer in [("x", "not this server's password"), ("sesame", "no room NOPE")]:
        await page.get_by_label("Password").fill(password)
        await press(page, "Come in")
        await sees(page, answer)
        assert not await layout_faults(page)
    await page.get_by_label("Room code").fill(code.lower())
    await press(page, "Show that room")
    await expect(region(page, "Table")).to_contain_text("Ada")

    await host.do("lock", on=True)
    await asyncio.to_thread(server.stop)
    await expect(now(page)).to_contain_text("Reconnecting to the server")
    await asyncio.to_thread(server.start)
    await expect(now(page)).to_contain_text("The room is locked")

    await operate(server, "announce", "Supper at nine")
    await expect(page.get_by_role("alert")).to_have_text("Supper at nine")
    await operate(server, "close", code)
    await sees(page, f"Room {code} has closed")
    await follow(page, "Host a new game")
    await expect(button(page, re.compile("^Avalon"))).to_be_visible()


def whot_game(*others):
    hands = [["circle-2", "circle-3", others[0]], [others[1], others[2]]]
    deal = {"hands": hands, "top": "circle-7", "market": list(others[3:]), "turn": 0}
    moves = [(0, {"type": "play", "card": "circle-2"}), (1, {"type": "draw"})]
    return ScreenScript("whot", 2, {}, deal), moves


def avalon_game(roles, saboteur):
    moves = [(0, {"type": "propose", "team": [0, 1]})]
    moves += [(seat, {"type": "vote", "approve": True}) for seat in range(5)]
    moves += [(seat, {"type": "quest", "success": seat != saboteur}) for seat in range(2)]
    return ScreenScript("avalon", 5, {}, {"roles": roles.split(), "leader": 0}), moves


def werewolf_game(roles, guess):
    """Seat 5 dies in the night, whoever the werewolf is and whatever the others choose."""
    rules, cast = {"roles": ["werewolf", "seer"], "first_kill": True}, roles.split()
    targets = [5 if role == "werewolf" else (seat + guess) % 6 for seat, role in enumerate(cast)]
    moves = [(seat, {"type": "night", "target": target}) for seat, target in enumerate(targets)]
    moves += [(0, {"type": "vote", "target": guess})]
    return ScreenScript("werewolf", 6, rules, {"roles": cast}), moves


TWINS = {
    "whot": lambda: [
        whot_game("star-1", "star-3", "star-4", "cross-3", "cross-7", "cross-10"),
        whot_game("cross-10", "whot-20", "square-3", "star-7", "star-4", "star-3"),
    ],
    "avalon": lambda: [
        avalon_game("assassin merlin minion servant servant", saboteur=0),
        avalon_game("servant minion servant merlin assassin", saboteur=1),
    ],
    "werewolf": lambda: [
        werewolf_game("werewolf seer villager villager villager villager", guess=1),
        werewolf_game("villager villager seer villager werewolf villager", guess=2),
    ],
}


async def shown_and_said(server, visit, script, moves):
    """Play on a stopped clock, and give the page after each move, and all that it spoke."""
    page = await script.open(visit, server)
    await now(page).click()
    await page.clock.install(time=0)
    await page.clock.pause_at(5)
    pages = []
    for count, (seat, move) in enumerate(moves):
        script.play(seat, move)
        script.tell({"type": "notice", "text": f"Move {count}", "announcement": True})
        await expect(page.get_by_role("alert")).to_have_text(f"Move {count}")
        await page.clock.run_for(20_600)  # clear of the instant when the countdown ticks
        pages.append(await page.locator("#app").inner_html())
    return pages, await spoken(page)


@pytest.mark.parametrize("game", TWINS)
async def test_it_shows_and_says_the_same_whatever_the_secrets(server, visit, game):
    one, other = TWINS[game]()
    pages, said = await shown_and_said(server, visit, *one)
    assert said
    assert pages[0] != pages[-1]
    assert await shown_and_said(server, visit, *other) == (pages, said)
    assert one[0].engine.private(0) != other[0].engine.private(0)
