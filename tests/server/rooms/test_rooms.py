import gc
import weakref

import pytest

from tests.support.bench import play_out


async def test_a_room_starts_with_defaults_filled_in(bench):
    host = await bench.guest()
    await host.do("create", game="avalon", seats=5, rules={"roles": ["merlin", "mordred"]})
    room = host.room
    assert room["rules"] == {"roles": ["merlin", "mordred"], "shooter": "mordred", "lady": False}
    assert (room["status"], room["seat"], room["host"]) == ("waiting", 0, host.player_id)
    assert room["seats"][1:] == [None] * 4
    assert await host.refused("create", game="rps", seats=2) == "not_allowed"


@pytest.mark.parametrize(
    ("game", "given", "clock"),
    [
        ("whot", {}, 45),
        ("whot", {"clock": None}, None),
        ("rps", {}, None),
        ("rps", {"clock": 5}, 5),
    ],
)
async def test_clock_defaults(bench, game, given, clock):
    host, _ = await bench.table(game, start=False, **given)
    assert host.room["clock"] == clock


@pytest.mark.parametrize(
    ("game", "seats", "rules", "cause"),
    [
        ("chess", 2, {}, "chess"),
        ("whot", 7, {}, "2 to 6"),
        ("whot", 2, {"hand_size": 9}, "hand_size"),
        ("whot", 2, {"hand_size": True}, "hand_size"),
        ("whot", 2, {"handsize": 5}, "handsize"),
        ("avalon", 5, {"roles": ["merlin"]}, "shooter"),
        ("avalon", 5, {"roles": ["assassin", "mordred", "oberon"]}, "2 evil"),
    ],
)
async def test_impossible_rules_are_refused_with_the_reason(bench, game, seats, rules, cause):
    reply = await (await bench.guest()).ask("create", game=game, seats=seats, rules=rules)
    assert reply["code"] == "bad_rules"
    assert cause in reply["message"]
    assert not bench.hall.directory.rooms


async def test_joining_by_code(bench):
    host = await bench.guest()
    await host.do("create", game="rps", seats=2)
    guest, late = await bench.guest("Bo"), await bench.guest("Cy")
    assert await guest.refused("join", room="AAAA") == "no_such_room"
    await guest.do("join", room=" ".join(host.room["code"].lower()))
    assert guest.room["seat"] == 1
    assert await late.refused("join", room=host.room["code"]) == "room_full"


async def test_only_public_rooms_are_listed(bench):
    await bench.table(start=False)
    host = await bench.guest()
    await host.do("create", game="avalon", seats=7, public=True)
    await host.do("list_rooms")
    assert host.last("rooms")["rooms"] == [
        {"code": host.room["code"], "game": "avalon", "status": "waiting", "seats": 7, "free": 6}
    ]


async def test_nobody_is_both_player_and_spectator(bench):
    host = await bench.guest()
    await host.do("create", game="rps", seats=2, watch=True)
    assert (host.room["seat"], len(host.room["spectators"])) == (None, 1)
    for _ in range(2):
        await host.do("join", room=host.room["code"])
        assert (host.room["seat"], host.room["spectators"], host.room["seats"][1]) == (0, [], None)
    await host.do("join", room=host.room["code"], watch=True)
    assert (host.room["seats"], len(host.room["spectators"])) == ([None, None], 1)


async def test_only_the_host_starts_and_only_a_full_table(bench):
    host, other = await bench.table(start=False)
    assert await other.refused("start") == "not_allowed"
    await other.do("leave")
    assert await host.refused("start") == "not_allowed"
    await other.do("join", room=host.room["code"])
    await host.do("start")
    assert await host.refused("start") == "not_allowed"


async def test_closing_is_final_and_frees_everything(bench):
    host, other = await bench.table("rps", rules={"rounds": 1})
    await play_out([host, other])
    code = host.room["code"]
    room = weakref.ref(bench.hall.directory.rooms[code])
    late = await bench.guest()
    await host.send("leave")
    await other.send("leave")
    assert await late.refused("join", room=code) == "no_such_room"
    gc.collect()
    assert room() is None
    assert not bench.hall.directory.room_of
    assert await bench.hall.store.logs() == []
    assert (await bench.record(host))["result"]["reason"] == "score"


async def test_an_idle_room_closes_and_keeps_its_unfinished_game(bench):
    guests = await bench.table("avalon", 5)
    for guest in guests[1:]:
        guest.drop()
    await bench.wait(7200)
    assert bench.hall.directory.rooms, "one person is still there"
    guests[0].drop()
    await bench.wait(3700)
    assert not bench.hall.directory.rooms
    assert (await bench.record(guests[0]))["aborted"] is True
    assert (await bench.resume(guests[0])).last("welcome")["room"] is None


async def test_a_long_lived_room_keeps_a_short_log(bench):
    guests = await bench.table("rps", rules={"rounds": 10}, start=False)
    for _ in range(40):
        await guests[0].do("start")
        await play_out(guests)
    assert len(await bench.hall.store.logs()) < 250
    await bench.start()
    assert (await bench.resume(guests[0])).state["table"] == guests[0].state["table"]
