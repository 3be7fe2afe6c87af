"""A private server's page, and a browser that is one player whatever its tabs and link do."""

import asyncio
import json

import pytest
from playwright.async_api import expect

from tests.clients.web.driver import (
    IN_BROWSER,
    button,
    follow,
    in_the_hall,
    join,
    link_to,
    press,
    remembering,
    saved_token,
    seated,
    sees,
    was_told,
    welcome_of,
)

pytestmark = [IN_BROWSER, pytest.mark.slow]


async def give_password(page, password="sesame"):
    await page.get_by_label("Password").fill(password)
    await press(page, "Come in")


async def test_a_private_server_shows_only_its_form_and_then_returns(start_server, visit, guest):
    server = start_server("--no-bots", env={"PLAYHALL_PASSWORD": "sesame"})
    ada, bo = [await guest(name, server, password="sesame") for name in ("Ada", "Bola")]
    await ada.do("create_tournament", game="rps", seats=2, format="swiss", title="Friday cup")
    code = ada.last("tournament")["code"]
    for one in (ada, bo):
        await one.do("join_tournament", code=code)
    await ada.do("start_tournament", code=code)

    page = await visit(f"{server.url}#/tournament/{code}/live")
    await give_password(page, "sesame ")
    await sees(page, "ends with a space")
    await press(page, "Show password")
    await expect(page.get_by_label("Password")).to_have_attribute("type", "text")
    await expect(page.get_by_label("Password")).to_have_value("sesame ")
    assert "Friday cup" not in await page.content()
    await give_password(page)
    await sees(page, "Friday cup")

    await (await guest(None, server, token=await saved_token(page))).do("revoke")
    await sees(page, "no longer let in")
    assert "Friday cup" not in await page.content()
    await give_password(page)
    async with page.expect_download() as download:
        await press(page, "Download as CSV")
    assert "Bola" in (await (await download.value).path()).read_text("utf-8-sig")

    for route in ("leaderboard/whot", "game/0123", ""):
        stranger = await visit(f"{server.url}#/{route}", remembering(token="wrong"))
        await give_password(stranger)
        await expect(stranger.get_by_label("Password")).to_have_count(0)
        assert stranger.url.endswith(f"#/{route}")
    await in_the_hall(stranger)


async def test_an_erased_name_leaves_an_open_projector_and_home_page(server, visit, guest):
    zeb = await guest("Zebulon")
    await zeb.do("create_tournament", game="rps", seats=2, format="swiss", title="Zebulon's cup")
    code = zeb.last("tournament")["code"]
    await zeb.do("join_tournament", code=code)
    await (await guest("Bola")).do("join_tournament", code=code)
    await zeb.do("start_tournament", code=code)
    await zeb.do("cancel_tournament", code=code)
    recent = remembering(tournaments=[{"code": code, "title": "Zebulon's cup"}])
    pages = [await visit(f"{server.url}#/tournament/{code}/live"), await visit(server.url, recent)]
    for page in pages:
        await sees(page, "Zebulon")
    await zeb.do("erase_me")
    for page in pages:
        await expect(page.locator("body")).not_to_contain_text("Zebulon")
        assert "Zebulon" not in await page.evaluate("() => JSON.stringify(localStorage)")


async def test_an_erased_name_leaves_an_open_leaderboard(server, visit, guest):
    zeb, bo = await guest("Zebulon"), await guest("Bola")
    await bo.do("join", room=await zeb.host("whot", 2))
    await zeb.do("start")
    await asyncio.gather(zeb.play_out(), bo.play_out())
    page = await visit(f"{server.url}#/leaderboard/whot", lambda page: page.clock.install())
    await sees(page, "Zebulon")
    await zeb.do("erase_me")
    await page.clock.fast_forward(31_000)
    await expect(page.locator("body")).not_to_contain_text("Zebulon")
    await sees(page, "Bola")


async def test_a_carried_identity_is_every_tabs_and_the_earlier_is_kept(server, visit, guest):
    ada, bola = [welcome_of(await guest(name, slot="x")) for name in ("Ada", "Bola")]
    hall = await visit(server.url, remembering(token=bola["token"]))
    await expect(hall.get_by_label("Your name")).to_have_value("Bola")
    other = await hall.context.new_page()
    await other.goto(f"{server.url}#/me/{ada['token']}/Ada")
    await press(other, "Yes, that is me")
    await sees(hall, "You are playing in another tab")
    await press(hall, "Play here instead")
    await expect(hall.get_by_label("Your name")).to_have_value("Ada")

    await follow(hall, "My data")
    await button(hall, "Switch to Bola").wait_for()
    await press(hall, "Switch to Bola")
    await button(hall, "Switch to Ada").wait_for()
    assert await saved_token(hall) == bola["token"]


async def test_a_link_that_drops_as_revoke_is_answered_locks_nobody_out(server, visit, guest):
    old, revoking = welcome_of(await guest("Ada", slot="x"))["token"], []

    def carry(socket):
        far = socket.connect_to_server()

        def up(frame):
            if json.loads(frame)["type"] == "revoke":
                revoking.append(socket)
            far.send(frame)

        async def down(frame):
            if socket in revoking:
                await socket.close(code=3000)
            else:
                socket.send(frame)

        socket.on_message(up)
        far.on_message(down)

    async def prepare(page):
        await remembering(token=old)(page)
        await page.route_web_socket("**/ws", carry)

    page = await visit(f"{server.url}#/account", prepare)
    await press(page, "Revoke")
    await page.get_by_role("dialog").get_by_role("button", name="Revoke").click()
    await page.wait_for_function("old => !localStorage['playhall:/:token'].includes(old)", arg=old)
    assert welcome_of(await guest(None, token=await saved_token(page), slot="x"))["name"] == "Ada"


async def test_a_banned_stranger_is_still_out_as_a_second_player(server, visit, guest):
    first = await guest("Ada")
    link = link_to(server, await first.host("whot", 4))
    host = await join(visit, link, "Bola")
    await first.until(lambda: first.room["seats"][1])
    await first.do("make_host", player=first.room["seats"][1]["player"])
    stranger = await join(visit, link, "Troll")

    await seated(host).filter(has_text="Troll").get_by_role("button").click()
    await press(host, "Remove from the room")
    await expect(host.get_by_role("dialog").get_by_label("Lock the room")).to_be_visible()
    await press(host, "Remove and ban")
    await press(stranger, "Back to the hall")
    await in_the_hall(stranger)
    await (await stranger.context.new_page()).goto(server.url)
    await press(stranger, "Be a second player in this tab")
    await in_the_hall(stranger)
    await stranger.goto(link)
    await stranger.get_by_label("Your name").fill("Angel")
    await press(stranger, "Join")
    await was_told(stranger, "banned you from this room")


async def displaced(page):
    await page.get_by_role("button", name="Play here instead").wait_for()


async def come_back_to(page):
    await page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")


async def test_a_displaced_tab_learns_that_its_player_was_erased(server, visit, guest):
    ada = welcome_of(await guest("Ada", slot="x"))
    first = await visit(server.url, remembering(token=ada["token"]))
    await in_the_hall(first)
    second = await first.context.new_page()
    await second.goto(f"{server.url}#/account")
    await displaced(first)
    await press(second, "Erase me")
    await second.get_by_role("dialog").get_by_role("button", name="Erase me").click()
    await sees(second, "You have been erased")
    await come_back_to(first)
    await sees(first, "You have been erased")


@pytest.mark.parametrize("password", [None, "sesame"])
async def test_a_revoked_link_leaves_a_way_back_to_the_earlier_player(
    start_server, visit, guest, password
):
    server = start_server("--no-bots", env={"PLAYHALL_PASSWORD": password} if password else {})
    hello = {"slot": "x", "password": password}
    ada, bola = [welcome_of(await guest(name, server, **hello)) for name in ("Ada", "Bola")]
    page = await visit(server.url, remembering(token=bola["token"]))
    await expect(page.get_by_label("Your name")).to_have_value("Bola")
    await page.goto(f"{server.url}#/me/{ada['token']}/Ada")
    await press(page, "Yes, that is me")
    await expect(page.get_by_label("Your name")).to_have_value("Ada")
    at_home = await guest(None, server, token=ada["token"])
    await displaced(page)
    await at_home.do("revoke")
    await come_back_to(page)
    await button(page, "Switch to Bola").wait_for()
    await page.reload()
    await press(page, "Switch to Bola")
    await expect(page.get_by_label("Your name")).to_have_value("Bola")
