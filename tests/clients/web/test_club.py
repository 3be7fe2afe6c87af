"""The queue, a private server, announcements, and a player's hold on their own data."""

import json
import re

import pytest
from playwright.async_api import expect

from tests.clients.web.axe import IN_BOTH_LOOKS, NEEDS_AXE, Audit
from tests.clients.web.driver import (
    IN_BROWSER,
    MARKUP,
    button,
    choose,
    create,
    follow,
    in_the_hall,
    join,
    link_to,
    press,
    region,
    remembering,
    saved_token,
    sees,
    was_told,
    welcome_of,
    your_turn,
)
from tests.clients.web.finished import duel
from tests.support.wire import Wire

pytestmark = IN_BROWSER

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1"
)


async def confirm(page, action):
    await press(page, action)
    await press(page.get_by_role("dialog"), action)


async def operate(server, command, argument):
    wire = await Wire.open(server.ws)
    key = (server.folder / "admin.key").read_text().strip()
    await wire.do("admin", key=key, command=command, argument=argument)
    await wire.socket.close()


async def hello_with(server, token):
    """The code of the error that this token gets, or None."""
    wire = await Wire.open(server.ws)
    answer = await wire.ask("hello", protocol=1, token=token, slot="other")
    await wire.socket.close()
    return answer.get("code")


@pytest.mark.slow
async def test_a_stranger_is_seen_waiting_and_joined(server, visit, guest):
    bola = await guest("Bola")
    await bola.do("seek", game="whot", seats=2)
    page = await visit(server.url)
    await follow(page, re.compile("Find a table 1 waiting"))
    await press(page, "Join Whot! for 2")
    await page.get_by_role("dialog").get_by_label("Your name").fill("Ada")
    await press(page, "Join the queue")
    await region(page, "Your hand").wait_for()
    await bola.until(lambda: bola.state)
    assert page.url == link_to(server, bola.room["code"])


@pytest.mark.slow
async def test_a_queue_counts_outlasts_a_reload_and_is_filled_with_bots(server, visit, guest):
    page = await visit(f"{server.url}#/queue")
    await page.get_by_label("Your name").fill("Ada")
    await press(page, "Wait for a table", "Stop waiting")
    await choose(page, "Whot!", "5")
    await press(page, "Wait for a table")
    await sees(page, "1 waiting, you included. It takes 4 more.")
    bola = await guest("Bola")
    await bola.do("seek", game="whot", seats=5)
    await sees(page, "2 waiting, you included.")

    await follow(page, "Back to the hall")
    await page.reload()
    await follow(page, "You are waiting for Whot!")
    await press(page, "Start now with 3 bots")
    await region(page, "Your hand").wait_for()
    await bola.until(lambda: bola.state)
    assert {seat["name"] for seat in bola.room["seats"] if not seat["bot"]} == {"Ada", "Bola"}


@pytest.mark.slow
async def test_a_private_server_asks_once_and_its_operator_is_heard(start_server, visit, guest):
    server = start_server("--no-bots", "--name", "Ìbàdàn club", env={"PLAYHALL_PASSWORD": "sesame"})
    code = await (await guest("Bola", server, password="sesame")).host("whot", 3)
    page = await visit(link_to(server, code))
    await sees(page, "Welcome to Ìbàdàn club")
    await expect(page.get_by_role("alert")).to_have_count(0)
    await page.get_by_label("Password").fill("barley")
    await press(page, "Come in")
    await sees(page, "That is not this server's password.")
    await page.get_by_label("Password").fill("sesame")
    await press(page, "Come in")
    await sees(page, "Bola invites you to Whot!")
    await follow(page, "Other games")
    await page.reload()
    await expect(page.get_by_role("heading", level=1)).to_have_text("Ìbàdàn club")
    await expect(page).to_have_title("Ìbàdàn club")
    assert "sesame" not in await page.evaluate("() => JSON.stringify(localStorage)")

    await operate(server, "announce", "Pizza is here")
    await create(page, "Ada")
    await expect(page.get_by_role("alert")).to_have_text("Announcement: Pizza is here")
    await operate(server, "announce", MARKUP)
    await expect(page.get_by_role("alert")).to_have_text(f"Announcement: {MARKUP}")
    await press(page, "Dismiss")
    await expect(page.get_by_role("alert")).to_have_count(0)

    same = await guest(None, server, token=await saved_token(page), slot="other")
    await operate(server, "ban", welcome_of(same)["player"])
    await press(page, "Back to the hall")
    await sees(page, "This server will not let you in")
    await sees(page, "banned")


@pytest.mark.slow
async def test_a_player_revokes_downloads_and_is_erased(server, visit, guest):
    ada = await guest("Adaeze")
    await duel(ada, await guest("Bola"))
    await ada.do("leave")
    leaked = welcome_of(ada)["token"]
    page = await visit(f"{server.url}#/account", remembering(token=leaked))

    await confirm(page, "Revoke")
    await press(page, "Show my link")
    token = await saved_token(page)
    assert token in await page.get_by_role("textbox", name="Your secret link").input_value()
    assert [await hello_with(server, one) for one in (leaked, token)] == ["bad_token", None]

    await page.reload()
    async with page.expect_download() as download:
        await press(page, "Download my games")
    lines = (await (await download.value).path()).read_text().splitlines()
    assert [json.loads(line)["id"] for line in lines] == [ada.room["game_id"]]

    await confirm(page, "Erase me")
    await sees(page, "You have been erased")
    assert await hello_with(server, token) == "bad_token"
    assert await page.evaluate("() => localStorage.length") == 0


@pytest.mark.slow
async def test_safari_is_asked_once_to_save_the_link_which_brings_it_back(server, visit, guest):
    host = await guest("Bola")
    code = await host.host("rps", 2, rules={"rounds": 1})
    page = await join(visit, link_to(server, code), "Ada", user_agent=IPHONE)
    await host.do("start")
    await your_turn(page).wait_for()
    prompt = region(page, "Keep your games")
    await expect(prompt).to_have_count(0)
    await press(page, "Rock")
    await host.move()
    await press(page, "Save my link", "Show my link")
    link = await page.get_by_role("textbox", name="Your secret link").input_value()
    await press(page, "Close", "Leave the room")
    await in_the_hall(page)
    await page.reload()
    await in_the_hall(page)
    await expect(prompt).to_have_count(0)

    await page.evaluate("() => localStorage.clear()")
    await page.context.clear_cookies()
    await page.reload()
    await page.get_by_label("Room code").fill(link)
    await press(page, "Join", "Yes, that is me")
    await expect(page.get_by_label("Your name")).to_have_value("Ada")


@pytest.mark.slow
async def test_the_clubs_code_comes_on_first_use_and_a_failure_says_so(server, visit):
    page = await visit(server.url)
    await in_the_hall(page)
    await page.route("**/assets/screens-*.js", lambda route: route.abort(), times=1)
    await follow(page, "My data")
    await sees(page, "This screen could not be fetched.")
    await press(page, "Try again", "Download my games")
    await was_told(page, "You have not finished a game yet.")


@pytest.mark.slow
@NEEDS_AXE
@IN_BOTH_LOOKS
async def test_axe_finds_nothing_serious_in_the_queue_and_my_data(server, visit, look):
    page = await visit(f"{server.url}#/queue", **look)
    audit = Audit(page)
    await page.get_by_label("Your name").fill("Ada")
    await audit("queues")
    await press(page, "Wait for a table")
    await button(page, "Stop waiting").wait_for()
    await audit("waiting")
    await press(page, "Stop waiting")
    await page.goto(f"{server.url}#/account")
    await button(page, "Erase me").wait_for()
    await audit("my data")
    assert not audit.serious
