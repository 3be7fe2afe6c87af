"""Two real nodes, with the players of one room on both."""

import asyncio
import json
import signal

from websockets.exceptions import ConnectionClosed

from tests.support.command import PLAYHALL
from tests.support.server import environment
from tests.support.wire import Wire


async def split_game(nodes, rounds=4):
    """The room is on the first node, and so is the first player."""
    near, far = [await Wire.greeted(node.ws, binary=node is nodes[1]) for node in nodes]
    await far.do("join", room=await near.host("rps", 2, rules={"rounds": rounds}))
    await near.do("start")
    await near.move()
    await far.move()
    await near.until(lambda: near.state["seq"] == 2)
    return near, far


async def resumed(node, player):
    """Come back as a client would: again and again, until it is let in."""
    async with asyncio.timeout(30):
        while True:
            client = await Wire.open(node.ws)
            try:
                if (await client.ask("hello", protocol=1, token=player.token))["type"] == "ok":
                    return client
                assert client.last("error")["code"] == "unavailable"
            except ConnectionClosed:
                assert client.socket.close_code == 1012
            client.drop()
            await asyncio.sleep(0.1)


async def finish(*players):
    results = await asyncio.gather(*(player.play_out() for player in players))
    assert results[0] == results[1]


async def test_any_node_serves_any_client(nodes, start_program, tmp_path):
    a, b = nodes
    worker = [*PLAYHALL, "bot", "streak", "--offer", "--url", b.url, "--key-file", b.key_file]
    host, guest = await Wire.greeted(a.ws), await Wire.greeted(b.ws, binary=True)
    start_program(worker, env=environment(tmp_path))
    await host.until(lambda: host.last("bots"))
    code = await host.host("whot", 3, ["streak"], public=True)
    await guest.do("list_rooms")
    assert [(room["code"], room["free"]) for room in guest.last("rooms")["rooms"]] == [(code, 1)]
    assert (await guest.ask("join", room="NONE"))["code"] == "no_such_room"
    await guest.do("join", room=code.lower())
    await host.do("start")

    twin = await resumed(a, guest)
    assert await guest.close_code() == 4001
    await finish(host, twin)
    assert b.get(f"api/games/{host.room['game_id']}")[0] == 200
    assert len(json.loads(b.get("api/leaderboard?game=whot")[2])) == 3

    # One connection goes from a room on the other node to one on its own, all in one breath.
    guest, other = await resumed(b, twin), await Wire.greeted(b.ws)
    local = await other.host("rps", 2)
    assert (await guest.ask("join", room=local))["code"] == "not_allowed"
    await guest.send("leave")
    await guest.do("join", room=local)
    await guest.send("leave")
    await guest.do("join", room=code)
    await host.do("kick", player=guest.player_id)
    assert await guest.close_code() == 4002

    loner = await Wire.greeted(a.ws)
    await resumed(b, loner)
    assert await loner.close_code() == 4001


async def test_when_the_owner_is_killed_another_node_carries_on(nodes):
    near, far = await split_game(nodes)
    await far.move()
    nodes[0].kill()
    assert await far.close_code() == 1012
    players = [await resumed(nodes[1], player) for player in (near, far)]
    assert [player.state["seq"] for player in players] == [3, 3]
    assert players[0].prompt == near.prompt
    await finish(*players)


async def test_an_owner_frozen_past_its_lease_writes_nothing(nodes, postgres, postgres_url):
    near, far = await split_game(nodes)
    nodes[0].process.send_signal(signal.SIGSTOP)
    try:
        lost = await near.send("move", prompt=near.prompt["id"], move=near.prompt["moves"][0])
        await far.close_code()
        far = await resumed(nodes[1], far)
        stored = postgres.query(postgres_url, "SELECT * FROM entries ORDER BY position")
    finally:
        nodes[0].process.send_signal(signal.SIGCONT)
    assert await near.close_code() == 1012
    assert (near.reply_to(lost) or {}).get("type") != "ok"
    near = await resumed(nodes[0], near)
    assert postgres.query(postgres_url, "SELECT * FROM entries ORDER BY position") == stored
    await finish(near, far)
    assert postgres.query(postgres_url, "SELECT games FROM ratings").split() == ["1", "1"]


async def test_a_draining_node_hands_its_rooms_over(nodes, postgres, postgres_url):
    near, far = await split_game(nodes)
    assert await asyncio.to_thread(nodes[0].stop) == 0
    assert postgres.query(postgres_url, "SELECT count(*) FROM leases") == "1"
    assert (await near.close_code(), await far.close_code()) == (1012, 1012)
    await finish(*[await resumed(nodes[1], player) for player in (near, far)])


async def test_restarting_redis_loses_nothing(nodes, redis):
    near, far = await split_game(nodes)
    redis.stop()
    try:
        await near.move()
        assert await far.close_code() == 1012
        assert "link between servers" in far.socket.close_reason
        assert nodes[1].get("healthz")[0] == 503
    finally:
        redis.start()
    far = await resumed(nodes[1], far)
    assert far.state["seq"] == 3
    await finish(await resumed(nodes[0], near), far)


async def test_restarting_postgres_loses_nothing(nodes, postgres):
    near, far = await split_game(nodes)
    postgres.stop()
    try:
        refusal = await far.ask("move", prompt=far.prompt["id"], move=far.prompt["moves"][0])
        assert refusal["code"] == "unavailable"
        for player in (near, far):
            assert "please wait" in (await player.until(lambda p=player: p.last("notice")))["text"]
        await asyncio.sleep(5)  # until every lease has lapsed
    finally:
        postgres.start()
    assert (await near.close_code(), await far.close_code()) == (1012, 1012)
    players = [await resumed(node, one) for node, one in zip(nodes, (near, far), strict=True)]
    assert players[1].state["seq"] == 2
    await finish(*players)
