"""A browser keeps its player when it deletes what scripts stored, as Safari does after a week."""

import asyncio

import pytest

from tests.clients.web.driver import (
    IN_BROWSER,
    create,
    in_the_hall,
    press,
    saved_token,
    sees,
)
from tests.clients.web.test_club import confirm

pytestmark = [IN_BROWSER, pytest.mark.slow]


async def in_cookie(page):
    """Wait until the cookie has the page's token, and return that."""
    token = await saved_token(page)
    async with asyncio.timeout(30):
        while token not in [cookie["value"] for cookie in await page.context.cookies()]:
            await asyncio.sleep(0.05)
    return token


async def a_week_later(page):
    await page.evaluate("() => { localStorage.clear(); sessionStorage.clear() }")
    await page.reload()
    return await saved_token(page)


async def test_the_player_comes_back_after_a_revoke_but_not_after_erasure(server, visit):
    page = await visit(f"{server.url}#/account")
    first = await in_cookie(page)
    assert await page.evaluate("() => document.cookie") == ""
    assert await a_week_later(page) == first

    await confirm(page, "Revoke")
    await page.wait_for_function(
        "old => !localStorage['playhall:/:token'].includes(old)", arg=first
    )
    second = await in_cookie(page)
    assert await a_week_later(page) == second

    await confirm(page, "Erase me")
    await sees(page, "You have been erased")
    assert await page.context.cookies() == []
    assert await a_week_later(page) not in (first, second)


async def test_a_second_player_in_a_tab_leaves_the_cookie_alone(server, visit):
    first = await visit(server.url)
    await create(first, "Ada")
    token = await in_cookie(first)
    second = await first.context.new_page()
    await second.goto(server.url)
    await press(first, "Be a second player in this tab")
    await first.wait_for_function("() => JSON.parse(sessionStorage['playhall:/:token'] ?? 0)")
    assert await a_week_later(second) == token


async def test_other_ports_and_sub_paths_keep_their_own_players(server, start_server, visit):
    other = start_server("--no-bots", "--public-url", "http://example.org/games/")
    page = await visit(server.url)
    token = await in_cookie(page)
    for url in (other.url, f"{other.url}games/"):
        async with page.expect_response(lambda response: response.request.method == "PUT"):
            await page.goto(url)
        await in_the_hall(page)
    cookies = await page.context.cookies()
    assert sorted(cookie["path"] for cookie in cookies) == ["/browser"] * 2 + ["/games/browser"]
    assert len({cookie["value"] for cookie in cookies}) == 3
    await page.goto(server.url)
    assert await a_week_later(page) == token
