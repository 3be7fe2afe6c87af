"""Players' own bots, on call without the server's key."""

import asyncio

import pytest

from tests.support.bench import BOT_KEY, play_out

MINE = {"kind": "Mine", "games": ["rps"], "strength": 99, "analyses": ["rps"], "max_tables": 1}


async def on_call(bench, name="Author"):
    author = await bench.guest(name, bot=True)
    await author.do("offer", kinds=[MINE])
    return author


async def hosting(bench):
    host = await bench.guest()
    await host.do("create", game="rps", seats=2, rules={"rounds": 1})
    return host


async def test_it_is_listed_seated_up_to_its_limit_and_rated_as_its_owner(bench):
    author, host, second = await on_call(bench), await hosting(bench), await hosting(bench)
    (listed,) = host.last("welcome")["bots"]
    assert (listed["owner"], listed["strength"], listed["analyses"]) == (author.player.id, 0, [])
    await host.ask("add_bot", kind="Mine")
    ticket = {key: author.last("invite")[key] for key in ("room", "ticket")}
    assert await (await bench.guest("Impostor")).refused("join", **ticket) == "not_allowed"
    seated = await bench.guest("Author", token=author.token, slot="one")
    await seated.do("join", **ticket)
    assert await second.refused("add_bot", kind="Mine") == "unavailable"
    await host.do("start")
    await play_out([host, seated])
    rated = {row.player for row in await bench.hall.store.leaderboard("rps", 0, 9)}
    assert rated == {host.player.id, author.player.id}


async def test_it_is_never_a_stand_in(bench):
    author, (host, leaver) = await on_call(bench), await bench.table("rps")
    await leaver.do("leave")
    await bench.wait(3)
    assert (author.last("invite"), host.state["seq"]) == (None, 1)


@pytest.mark.parametrize("name", ["dqn", "DQN", "\u0501qn", "weak"])
async def test_it_cannot_take_a_built_ins_name(bench, name):
    bench.hall.workers.built_in_kinds = ["dqn"]
    await bench.worker()
    author = await bench.guest()
    assert await author.refused("offer", kinds=[{**MINE, "kind": name}]) == "not_allowed"


async def test_one_that_stops_answering_drops_off_the_list(bench):
    await on_call(bench)
    host = await hosting(bench)
    await host.ask("add_bot", kind="Mine")
    await bench.wait(11)
    await asyncio.sleep(0)  # a connection closes on the loop's next turn
    assert host.last("bots")["bots"] == []


async def test_the_operator_can_turn_them_off(bench):
    bench.hall.allows_player_bots = False
    assert await (await bench.guest()).refused("offer", kinds=[MINE]) == "not_allowed"


async def test_bots_of_one_name_stay_apart_unless_they_are_copies(bench):
    bench.hall.workers.built_in_kinds = ["dqn"]
    await on_call(bench)
    namesake = await on_call(bench, "Another")
    for fingerprint in ("a", "a", "b"):
        worker = await bench.guest("worker", bot=True)
        offer = {"kind": "dqn", "games": ["rps"], "fingerprint": fingerprint}
        await worker.do("offer", key=BOT_KEY, kinds=[offer])
    host = await hosting(bench)
    kinds = [offer["kind"] for offer in host.last("welcome")["bots"]]
    assert kinds == ["Mine", "Mine 2", "dqn 2", "dqn 3"]
    await host.ask("add_bot", kind="Mine 2")
    assert namesake.last("invite")["kind"] == "Mine"
