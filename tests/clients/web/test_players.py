"""A player's games, their rating, and taking both to another device."""

import re
from urllib.parse import quote

import pytest
from playwright.async_api import expect

from tests.clients.web.axe import IN_BOTH_LOOKS, NEEDS_AXE, Audit
from tests.clients.web.driver import (
    IN_BROWSER,
    MARKUP,
    button,
    cards,
    follow,
    press,
    region,
    sees,
    welcome_of,
)
from tests.clients.web.finished import duel

pytestmark = IN_BROWSER

YES = "Yes, that is me"


def rows(page, name):
    return page.get_by_role("list", name=name).get_by_role("listitem")


async def winner(server, guest, name, stopped=0):
    """The link of someone who has won a game and then stopped some more."""
    wire = await guest(name)
    await duel(wire, await guest("Bola"))
    for _ in range(stopped):
        await wire.do("start")
        await wire.do("abort")
    await wire.do("leave")
    return f"{server.url}#/me/{welcome_of(wire)['token']}/{quote(name, safe='')}"


async def own_link(page):
    await press(page, "Use another device")
    await sees(page, "Keep it secret.")
    await expect(page.get_by_role("dialog").locator("input, .qr")).to_have_count(0)
    await press(page, "Show my link")
    link = await page.get_by_label("Your secret link", exact=True).input_value()
    await press(page, "Close")
    return link


@pytest.mark.slow
async def test_my_games_come_a_page_at_a_time_and_lead_to_replays(server, visit, guest):
    page = await visit(await winner(server, guest, "Ada", stopped=50))
    await press(page, YES)
    await follow(page, "My games")
    games = rows(page, "Finished games")
    await expect(games).to_have_count(50)
    await press(page, "Show more")
    await expect(games).to_have_count(51)
    await expect(button(page, "Show more")).to_have_count(0)
    await games.filter(has_text="won").get_by_role("link").click()
    await press(page, "Step forward", "Step forward")
    await expect(region(page, "Ending")).to_contain_text("Ada wins")


@pytest.mark.slow
async def test_my_games_say_who_finished_them_and_come_back_with_a_verdict(server, visit):
    page = await visit(server.url)
    await press(page, "Play now: Whot!")
    await cards(page)
    await press(page, "Leave the room")
    await sees(page, "a bot finishes the game for you at once and the room closes")
    await press(page, "Leave")
    await follow(page, "My games")
    games = rows(page, "Finished games")
    while True:  # the bots are still playing it out
        await games.or_(page.get_by_text("You have not finished")).wait_for()
        if await games.count():
            break
        await page.reload()
    await expect(games).to_contain_text("Forfeit: you missed most of your moves.")
    await games.get_by_role("link").click()
    await sees(page, "Fair deal verified")
    await follow(page, "Back to my games")
    await expect(games).to_have_count(1)


async def test_the_leaderboard_labels_bots_and_marks_your_row(server, visit, guest, finished):
    page = await visit(await winner(server, guest, "Ngozi"))
    await press(page, YES)
    await follow(page, "Leaderboard")
    standings = rows(page, "Standings")
    await expect(standings.filter(has_text="random").first).to_contain_text("bot")
    await expect(standings.filter(has_text=MARKUP).first).not_to_contain_text("bot")
    mine = standings.filter(has=page.get_by_text("you", exact=True))
    await expect(mine).to_have_count(0)
    await page.get_by_role("radio", name="Rock-paper-scissors").check()
    await expect(mine).to_contain_text(re.compile(r"Ngozi\s*you\s*1 game"))


@pytest.mark.slow
async def test_an_identity_is_replaced_only_when_agreed_and_known(server, visit):
    phone, laptop = await visit(server.url), await visit(server.url)
    await phone.get_by_label("Your name").fill("Adé / 100%")
    link, before = await own_link(phone), await own_link(laptop)
    assert re.fullmatch(rf"{server.url}#/me/[\w-]+/Ad%C3%A9%20%2F%20100%25", link)

    await laptop.goto(f"{server.url}#/me/unknown/Eve%")
    await press(laptop, YES)
    await sees(laptop, "This server does not know that link. Nothing has changed.")
    await laptop.goto(link)
    await sees(laptop, "This browser will stop being Guest.")
    await expect(laptop).to_have_url(f"{server.url}#/")
    await press(laptop, "Cancel")
    await laptop.reload()
    assert await own_link(laptop) == before

    await laptop.goto(link)
    await press(laptop, YES)
    await sees(phone, "You are playing on another device")
    await laptop.reload()
    assert await own_link(laptop) == link
    visited = await laptop.evaluate("() => navigation.entries().map(entry => entry.url)")
    assert set(visited) <= {server.url, f"{server.url}#/"}


@pytest.mark.slow
@NEEDS_AXE
@IN_BOTH_LOOKS
async def test_axe_finds_nothing_serious_in_a_players_screens(server, visit, guest, look):
    page = await visit(await winner(server, guest, "Ada"), **look)
    audit = Audit(page)
    await button(page, YES).wait_for()
    await audit("adopt")
    await press(page, YES, "Use another device", "Show my link")
    await audit("carry")
    for route, listing in (("games", "Finished games"), ("leaderboard/rps", "Standings")):
        await page.goto(f"{server.url}#/{route}")
        await rows(page, listing).first.wait_for()
        await audit(route)
    assert not audit.serious
