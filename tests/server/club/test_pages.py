"""A tournament's public pages."""

import json

import pytest

from playhall_protocol.codec import plain
from playhall_server.club.tournaments import views
from tests.support.club import code_of, play_round, play_through, tournament


@pytest.fixture
def builds(monkeypatch):
    calls, message = [], views.message
    monkeypatch.setattr(views, "message", lambda *given: calls.append(1) or message(*given))
    return calls


async def read(bench, director, view="latest"):
    page = await bench.club.tournament_pages.get(code_of(director), view)
    return json.loads(page.body)


async def test_a_page_is_built_once_while_its_countdown_runs(bench, builds):
    director, guests = await tournament(bench, 4, "swiss", bot=False)
    await bench.wait(1)
    await play_round(guests)
    await bench.wait(1)
    builds.clear()
    pages = []
    for _ in range(5):
        pages.append(await read(bench, director))
        await bench.wait(1)
    assert [page["next_round_ms"] for page in pages] == [7500, 6500, 5500, 4500, 3500]
    assert len(builds) == 1
    found = await bench.club.tournaments.find(code_of(director))
    assert await read(bench, director) == plain(views.message(*found, bench.now))


async def test_a_finished_page_is_built_once_until_a_name_changes(bench, builds):
    director, guests = await tournament(bench, 4, "knockout")
    await play_through(bench, director, guests)
    builds.clear()
    for _ in range(5):
        assert len((await read(bench, director, "all"))["tables"]) == 3
        await bench.wait(1)
    assert len(builds) == 1
    await read(bench, director)
    await guests[0].do("rename", name="Zed")
    assert "Zed" in [one["name"] for one in (await read(bench, director))["standings"]]


async def test_a_live_page_follows_each_change(bench):
    director, guests = await tournament(bench, 2, "swiss", start=False)
    await read(bench, director)
    await guests[0].do("rename", name="Zed")
    assert "Zed" in [one["name"] for one in (await read(bench, director))["standings"]]
    await guests[1].do("leave_tournament", code=code_of(director))
    assert len((await read(bench, director))["standings"]) == 1
