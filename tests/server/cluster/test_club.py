"""The club, with its members on two real nodes."""

import asyncio
import json

import pytest

from playhall_server.storage import schema
from playhall_server.storage.postgres import PostgresStore
from playhall_server.storage.writes import Player
from tests.support.club import SHORT
from tests.support.entrants import Field
from tests.support.wire import Wire


def host_first(nodes):
    return sorted(nodes, key=lambda node: '"club": true' not in node.log)


@pytest.mark.slow
async def test_any_node_serves_the_club(nodes, postgres, postgres_url):
    host, other = host_first(nodes)
    ada, zeb = await Wire.greeted(host.ws), await Wire.greeted(other.ws, "Zebulon")

    # A queue: a wrong code on the way does not lose the place in it.
    await zeb.do("seek", game="rps", seats=2)
    assert (await zeb.ask("join", room="NONE"))["code"] == "no_such_room"
    assert json.loads(other.get("api/queues")[2]) == [{"game": "rps", "seats": 2, "waiting": 1}]
    await ada.do("seek", game="rps", seats=2)
    await asyncio.gather(ada.play_out(), zeb.play_out())
    await zeb.do("leave")

    # An entrant who has wandered into a room on the other node is called back to their table.
    await ada.do("create_tournament", format="swiss", **SHORT)
    code = ada.last("tournament")["code"]
    for entrant in (ada, zeb):
        await entrant.do("join_tournament", code=code)
    bo = await Wire.greeted(other.ws, "Bo")
    await zeb.do("join", room=await bo.host("whot", 2))
    await zeb.do("chat", text="It is I, Zebulon")
    await ada.do("start_tournament", code=code)
    assert await zeb.close_code() == 1012
    zeb = await Wire.greeted(other.ws, "Zebulon", token=zeb.token)
    assert zeb.room["tournament"] == json.loads(other.get(f"api/tournaments/{code}")[2])["code"]

    # Orders reach every node.
    operator, key = await Wire.open(other.ws), (other.folder / "admin.key").read_text().strip()
    await operator.do("admin", key=key, command="who")
    assert sorted(row[1] for row in operator.last("report")["rows"]) == ["Ada", "Bo", "Zebulon"]
    thief = await Wire.greeted(other.ws, "Zebulon", token=zeb.token, slot="other")
    await zeb.do("revoke")
    assert await thief.close_code() == 4002
    await zeb.do("erase_me")
    assert await zeb.close_code() == 4002
    for table in (*schema.USER_TABLES, "rooms"):
        assert "Zebulon" not in postgres.query(postgres_url, f"SELECT * FROM {table}")


@pytest.mark.slow
async def test_a_tournament_outlasts_the_node_that_hosts_it(nodes):
    host, other = host_first(nodes)
    field = Field(host, other)
    await field.enter(9, game="rps", rules={"rounds": 5}, rounds=3)
    async with asyncio.TaskGroup() as group:
        for client in field.clients:
            group.create_task(field.play(client))
        await field.reach(2)
        field.servers.remove(host)
        host.kill()
    assert sum(one["games"] for one in field.checked()["standings"]) == 3 * 8


async def test_the_first_releases_tables_are_migrated(postgres, postgres_url, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:1])
        await (await PostgresStore.open(postgres_url)).close()
    postgres.query(postgres_url, "INSERT INTO players VALUES ('ada', 'hash', 'Ada', false)")
    store = await PostgresStore.open(postgres_url)
    assert await store.account("hash") == (Player("ada", "hash", "Ada", False), False, False)
    await store.close()
