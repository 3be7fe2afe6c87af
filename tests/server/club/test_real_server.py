"""The club's commands and routes, on a real server."""

import asyncio
import json
import stat
from functools import partial

import pytest

from tests.support.club import SHORT
from tests.support.entrants import Field
from tests.support.server import Server, run_playhall
from tests.support.wire import Wire

PASSWORD = "open sesame"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    flags = ["--no-bots", "--name", "Chess <Club>"]
    server = Server(tmp_path_factory.mktemp("club"), *flags, env={"PLAYHALL_PASSWORD": PASSWORD})
    yield server.start()
    server.stop()
    assert '"at": ' not in server.log and PASSWORD not in server.log


def get(server, wire, path):
    return server.get(f"api/{path}", Authorization=f"Bearer {wire.token}")


def ask_api(server, wire, path):
    status, _, body = get(server, wire, path)
    return json.loads(body) if status == 200 else status


async def member(server, name):
    return await Wire.greeted(server.ws, name, password=PASSWORD)


async def test_the_routes(server):
    ada, bo = await member(server, "=Ada"), await member(server, "Bo")
    api = partial(ask_api, server, ada)
    assert api("server") == {"name": "Chess <Club>", "password": True, "url": None}
    assert (api("announcement"), server.get("api/announcement")[0]) == ({"text": ""}, 401)
    assert ada.last("welcome")["server_name"] == "Chess <Club>"
    await ada.do("seek", game="avalon", seats=5)
    assert api("queues") == [{"game": "avalon", "seats": 5, "waiting": 1}]

    await ada.do("create_tournament", format="knockout", **SHORT)
    code = ada.last("tournament")["code"]
    for guest in (ada, bo):
        await guest.do("join_tournament", code=code)
    await ada.do("start_tournament", code=code)
    assert api(f"tournaments/{code.lower()}") == ada.last("tournament")
    await bo.do("leave_tournament", code=code)
    await ada.until(lambda: ada.last("tournament")["winner"])
    assert api(f"tournaments/{code}?round=all") == ada.last("tournament")
    assert api(f"tournaments/{code}?round=2")["tables"] == []
    assert api(f"tournaments/{code}?round=-1") == 400
    assert api("tournaments/BBBBBB") == api("tournaments/%00.csv") == 404
    _, headers, body = get(server, ada, f"tournaments/{code}.csv")
    assert headers["Content-Type"].startswith("text/csv")
    assert body.decode("utf-8-sig").splitlines()[1].startswith("1,'=Ada,")


async def test_rules_can_be_checked_before_a_room_is_made(server):
    api = partial(ask_api, server, await member(server, "Cy"))
    assert api("rules?game=whot&seats=4") == {"problem": None, "warnings": []}
    assert "colour" in api("rules?game=whot&seats=4&rules=%7B%22colour%22:1%7D")["problem"]
    assert api("rules?game=chess&seats=2")["problem"]
    assert api("rules?game=whot&seats=4&rules=[") == api("rules?game=whot") == 400


@pytest.mark.slow
async def test_playhall_admin(server, tmp_path):
    key_file = server.folder / "admin.key"

    def admin(*command, key=key_file):
        return run_playhall(tmp_path, "admin", *command, "--url", server.url, "--key-file", key)

    assert stat.S_IMODE(key_file.stat().st_mode) == 0o600
    zeb = await member(server, "Zebulon")
    code = await zeb.host(**SHORT)
    assert f"{zeb.player_id}  Zebulon" in admin("who").stdout
    wrong = admin("close", code, key=server.key_file)
    assert wrong.returncode == 1 and "not this server's admin key" in wrong.stderr
    assert admin("export", tmp_path / "all.jsonl").returncode == 0
    assert all(json.loads(line)["id"] for line in (tmp_path / "all.jsonl").open())
    assert admin("erase", zeb.player_id).stdout == f"Erased {zeb.player_id}.\n"
    assert await zeb.close_code() == 4002
    assert server.log.count("operator acted") == 3 and "Zebulon" not in server.log


@pytest.mark.slow
async def test_a_swiss_of_64_outlasts_two_kills_and_four_vanishing(start_server):
    server = start_server("--no-bots", env={"PLAYHALL_LIMITS__NO_SHOW_SECONDS": "5"})
    field = Field(server)
    await field.enter(64, game="rps", rules={"rounds": 5}, rounds=6)
    vanish_in = {0: 1, 1: 1, 2: 3, 3: 3}
    async with asyncio.TaskGroup() as group:
        for number, client in enumerate(field.clients):
            group.create_task(field.play(client, vanish_in.get(number)))
        for round in (2, 4):
            await field.reach(round)
            await asyncio.to_thread(server.restart)
    final = field.checked()
    assert (final["round"], len(final["standings"])) == (6, 64)
    missing = {one["name"] for one in final["standings"] if one["status"] == "missing"}
    assert missing == {"E0", "E1", "E2", "E3"}
    assert '"level": "error"' not in server.log
