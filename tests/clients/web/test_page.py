"""What holds for the whole page: its size, its safety, and who can use it."""

import re

import pytest
from playwright.async_api import expect

from tests.clients.web.axe import IN_BOTH_LOOKS, NEEDS_AXE, Audit
from tests.clients.web.driver import (
    DESKTOP,
    IN_BROWSER,
    LAN_HOST,
    MARKUP,
    cards,
    create,
    get_ready,
    in_the_hall,
    join,
    link_to,
    press,
    region,
    sees,
    was_told,
    your_turn,
)

pytestmark = IN_BROWSER


async def test_the_first_load_is_under_100_kb_and_from_one_host(server, visit):
    responses = []

    async def listen(page):
        page.on("response", lambda response: responses.append(response))

    page = await visit(server.url, listen)
    await in_the_hall(page)
    assert all(response.url.startswith(server.url) for response in responses)
    with_a_body = [response for response in responses if response.status != 204]
    assert 10_000 < sum(int(r.headers["content-length"]) for r in with_a_body) < 100_000
    policy = responses[0].headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


async def test_markup_in_names_and_chat_stays_text(server, visit, guest):
    host = await guest(MARKUP)
    code = await host.host("whot", 2, clock=None)
    page = await join(visit, link_to(server, code), "<b>Ada</b>", viewport=DESKTOP)
    await expect(region(page, "Seats")).to_contain_text(MARKUP)
    await page.get_by_label("Message", exact=True).fill("<script>alert(2)</script>")
    await press(page, "Send")
    await expect(page.get_by_role("log")).to_have_text("<b>Ada</b> <script>alert(2)</script>")
    await host.do("start")
    await expect(page.get_by_role("list", name="Players")).to_contain_text("<img src=x")
    await expect(page.locator("#app img, #app script")).to_have_count(0)


@pytest.mark.slow
async def test_it_works_over_plain_http_under_a_sub_path(start_server, visit, guest):
    server = start_server("--no-bots", "--public-url", "http://192.0.2.1/hall/")
    address = f"http://{LAN_HOST}:{server.port}/hall/"
    page = await visit(address)
    assert not await page.evaluate("() => isSecureContext")
    link = await create(page, "Ada", seats=2)
    assert link.startswith(address)
    await press(page, "Copy link")
    await was_told(page, "The link is copied.")

    await (await guest("Bola", server)).do("join", room=link.rpartition("/")[2])
    await press(page, "Start game", "Room menu", "Stop the game", "Stop it")
    await sees(page, "Fair deal verified")

    on_the_server = await visit(f"{server.url}hall/")
    assert (await create(on_the_server, "Chidi")).startswith("http://192.0.2.1/hall/#/room/")


@pytest.mark.slow
@NEEDS_AXE
@IN_BOTH_LOOKS
async def test_axe_finds_nothing_serious(server, visit, look):
    page = await visit(server.url, **look)
    audit = Audit(page)
    await in_the_hall(page)
    await audit("home")
    await press(page, "Create a room")
    await page.get_by_text("House rules").click()
    await audit("create")
    await press(page, "Create")
    await region(page, "Seats").wait_for()
    await audit("lobby")
    await press(page, "Add a bot")
    await audit("bots")
    await press(page, "Fill the table with random", "Start game")
    await cards(page)
    await audit("whot")
    await press(page, "Room menu")
    await audit("menu")
    await press(page, "Stop the game", "Stop it")
    await sees(page, re.compile("Fair deal"))
    await audit("result")
    await press(page, "Leave the room", "Leave")
    await page.get_by_role("radio", name="Easy").check()
    for game in ("Avalon", "Rock-paper-scissors"):
        await press(page, f"Play now: {game}")
        await get_ready(page)
        await your_turn(page).wait_for()
        await audit(game)
        await press(page, "Leave the room", "Leave")
    assert not audit.serious
