"""Who a browser is, across its tabs, other devices and a poor link."""

import asyncio
import json

import pytest
from playwright.async_api import expect

from tests.clients.web.driver import (
    IN_BROWSER,
    button,
    create,
    follow,
    in_the_hall,
    link_to,
    press,
    remembering,
    saved_token,
    seated,
    sees,
    welcome_of,
)

pytestmark = IN_BROWSER

ONE_WAY_SECONDS = 0.15


class Link:
    """Stands between a page and its server, slow, and cut while `up` is false."""

    def __init__(self):
        self.up = True
        self.sockets = []
        self.sent = []
        self.knocks = asyncio.Queue()

    async def attach(self, page):
        await page.route_web_socket("**/ws", self._carry)
        await page.route("**/icon.svg", self._knock)

    async def cut(self):
        self.up = False
        await self.sockets[-1].close(code=3000)

    def _carry(self, socket):
        self.sockets.append(socket)
        server, later = socket.connect_to_server(), asyncio.get_running_loop().call_later

        def send(frame):
            self.sent.append(json.loads(frame))
            later(ONE_WAY_SECONDS, server.send, frame)

        socket.on_message(send)
        server.on_message(lambda frame: later(ONE_WAY_SECONDS, socket.send, frame))

    async def _knock(self, route):
        if self.up or route.request.method != "HEAD":
            await route.continue_()
        else:
            await route.fulfill(status=502)
            self.knocks.put_nowait(route)


async def test_a_stale_tab_does_not_replace_the_player(server, visit, finished):
    stale = await visit(finished["rps"].link)
    await button(stale, "Step forward").wait_for()
    playing = await stale.context.new_page()
    await playing.goto(server.url)
    await create(playing, "Ada")
    token = await saved_token(playing)

    await follow(stale, "Back to the hall")
    await expect(seated(stale).first).to_contain_text("Ada")
    assert await saved_token(stale) == token
    await sees(playing, "You are playing in another tab")


@pytest.mark.slow
async def test_two_new_tabs_at_once_become_one_player(server, visit, guest):
    other = welcome_of(await guest("Ada"))["token"]

    async def beaten_to_it(page):
        """Another tab saves its token while this one's first hello is on its way."""
        await page.add_init_script(f"""
            const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function (frame) {{
                localStorage["playhall:/:token"] ??= '"{other}"';
                send.call(this, frame);
            }};""")

    page = await visit(server.url, beaten_to_it)
    await expect(page.get_by_label("Your name")).to_have_value("Ada")
    assert await saved_token(page) == other


@pytest.mark.slow
async def test_a_second_tab_takes_over_and_the_first_can_be_someone_else(server, visit):
    first = await visit(server.url)
    await create(first, "Ada")
    token = await saved_token(first)
    second = await first.context.new_page()
    await second.goto(server.url)

    await sees(first, "You are playing in another tab")
    await press(first, "Be a second player in this tab")
    await first.get_by_label("Your name").fill("Bola")
    await press(first, "Join")
    await expect(seated(second).locator("bdi")).to_have_text(["Ada", "Bola"])
    assert await saved_token(first) == token


@pytest.mark.slow
async def test_an_unknown_token_is_replaced_only_when_asked(server, visit):
    page = await visit(server.url, remembering(token="stale", name="Ada"))
    await sees(page, "This server does not know you")
    await press(page, "Try again")
    await sees(page, "This server does not know you")
    assert await saved_token(page) == "stale"
    await press(page, "Start as a new player")
    await in_the_hall(page)
    assert await saved_token(page) != "stale"
    await expect(page.get_by_label("Your name")).to_have_value("Ada")


@pytest.mark.slow
async def test_there_is_one_name_on_every_device(server, visit, guest):
    laptop = await guest("Ada", slot="laptop")
    page = await visit(server.url, remembering(token=welcome_of(laptop)["token"], name="Old"))
    field = page.get_by_label("Your name")
    await expect(field).to_have_value("Ada")
    await laptop.do("rename", name="Adaeze")
    await expect(field).to_have_value("Adaeze")
    await field.fill("Ngozi")
    await field.blur()
    await laptop.until(lambda: {"type": "renamed", "name": "Ngozi"} in laptop.messages)


@pytest.mark.slow
async def test_an_outage_opens_no_sockets_and_loses_nothing(server, visit):
    link = Link()
    page = await visit(server.url, link.attach)
    await in_the_hall(page)
    await link.cut()
    await page.get_by_label("Your name").fill("Ada")
    await follow(page, "My games")
    await sees(page, "You are not connected")
    for _ in range(3):
        await asyncio.wait_for(link.knocks.get(), 30)
    assert len(link.sockets) == 1  # each failed socket would lengthen Firefox's own back-off

    link.up = True
    await sees(page, "You have not finished a game yet")
    assert [request["name"] for request in link.sent if request["type"] == "rename"] == ["Ada"]
    assert "name" not in [request for request in link.sent if request["type"] == "hello"][1]


@pytest.mark.slow
async def test_quick_taps_on_a_slow_link_all_count(server, visit, guest):
    host = await guest("Bola")
    page = await visit(link_to(server, await host.host("whot", 3)), Link().attach)
    await page.get_by_label("Your name").fill("Ada")
    await page.keyboard.press("Enter")
    await expect(seated(page).nth(1)).to_contain_text("Ada")
    await host.until(lambda: host.room["seats"][1])
    await host.do("make_host", player=host.room["seats"][1]["player"])

    lock = page.get_by_role("checkbox", name="Lock the room")
    for _ in range(3):
        await lock.click()

    def locks():
        told = [message["text"] for message in host.messages if message["type"] == "notice"]
        return [text.split()[2] for text in told if "locked" in text]

    await host.until(lambda: locks() == ["locked", "unlocked", "locked"])
    await expect(lock).to_be_checked()
