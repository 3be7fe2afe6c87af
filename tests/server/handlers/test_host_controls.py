import pytest

from tests.support.bench import play_out


def names(room):
    return [seat and seat["name"] for seat in room["seats"]]


@pytest.mark.parametrize(
    ("request_type", "fields"),
    [
        ("add_bot", {"kind": "weak"}),
        ("configure", {"seats": 3}),
        ("arrange", {"order": [1, 0]}),
        ("kick", {"seat": 0}),
        ("make_host", {"player": "x"}),
        ("pause", {"on": True}),
        ("abort", {}),
        ("stand_in", {"seat": 0}),
        ("reassign", {"seat": 0, "player": "x"}),
    ],
)
async def test_only_the_host_has_the_controls(bench, request_type, fields):
    _, other = await bench.table()
    reply = await other.ask(request_type, **fields)
    assert (reply["code"], reply["message"]) == ("not_allowed", "only the host can do that")


async def test_configure_keeps_what_it_does_not_name(bench):
    host, other = await bench.table(rules={"hand_size": 4}, clock=20, start=False)
    await host.do("configure", seats=4, public=True)
    room = other.room
    assert (room["rules"]["hand_size"], room["clock"], len(room["seats"])) == (4, 20, 4)
    await host.do("configure", game="avalon")
    room = other.room
    assert (room["rules"]["lady"], room["clock"], len(room["seats"])) == (False, None, 5)
    assert await host.refused("configure", seats=4) == "bad_rules"
    assert other.room == room


async def test_a_smaller_table_keeps_its_people_and_drops_bots_that_cannot_play(bench):
    worker, host = await bench.worker(), await bench.guest()
    await host.do("create", game="whot", seats=4)
    bot = await bench.add_bot(host, worker, "strong")
    guest, extra = await bench.joined(host, "Bo"), await bench.joined(host, "Cy")
    assert await host.refused("configure", game="rps") == "bad_rules"
    await extra.do("leave")
    await host.do("configure", game="rps")
    assert (names(host.room), guest.room["seat"], bot.close_code) == (["Ada", "Bo"], 1, 4002)


async def test_arrange_works_between_games_only(bench):
    guests = await bench.table(seats=3)
    host = guests[0]
    assert await host.refused("arrange", order=[2, 0, 1]) == "not_allowed"
    await play_out(guests)
    last_prompt = max(s["prompt"]["id"] for g in guests for s in g.all("state") if s["prompt"])
    assert await host.refused("arrange", order=[0, 0, 1]) == "bad_message"
    await host.do("arrange", order=[2, 0, 1])
    assert (names(host.room), host.room["status"]) == (["P2", "P0", "P1"], "waiting")
    await host.do("start")
    assert all(guest.prompt["id"] > last_prompt for guest in guests if guest.prompt)


async def test_kicking_frees_a_seat_or_gives_it_to_a_stand_in(bench):
    host, first = await bench.table("rps", start=False)
    assert await host.refused("kick", seat=0) == "not_allowed"
    assert await host.refused("kick") == "bad_message"
    await host.do("kick", player=first.player_id)
    assert (first.close_code, names(host.room)) == (4002, ["P0", None])
    second = await bench.joined(host)
    await host.do("start")
    await host.do("kick", seat=1)
    assert host.room["seats"][1]["stand_in"]
    back = await bench.resume(second)
    assert back.room is None
    assert await back.refused("join", room=host.room["code"]) == "not_allowed"


async def test_the_hosts_role_passes_to_the_person_longest_present(bench):
    host = await bench.guest()
    await host.do("create", game="avalon", seats=5)
    bot = await bench.guest("Bot", bot=True)
    await bot.do("join", room=host.room["code"])
    watcher, player = await bench.joined(host, watch=True), await bench.joined(host)
    host.drop()
    await bench.wait(25)
    assert player.room["host"] == host.player_id
    await bench.wait(7)
    assert player.room["host"] == watcher.player_id
    await watcher.do("leave")
    assert player.room["host"] == player.player_id
    await player.do("make_host", player=bot.player_id)
    assert player.room["host"] == bot.player_id


async def test_an_aborted_game_has_no_result_and_allows_a_rematch(bench):
    host, other = await bench.table("rps")
    await other.move()
    await host.do("pause", on=True)
    await host.do("abort")
    assert (other.room["status"], other.state["result"], host.prompt) == ("finished", None, None)
    record = await bench.record(host)
    assert (record["aborted"], record["result"], len(record["moves"])) == (True, None, 1)
    await host.do("start")
    assert other.room["status"] == "playing"


async def test_the_host_can_call_a_stand_in_for_a_disconnected_seat_only(bench):
    worker = await bench.worker()
    host, other = await bench.table("rps", rules={"rounds": 2})
    assert await host.refused("stand_in", seat=1) == "not_allowed"
    other.drop()
    await bench.wait(20)
    await host.do("stand_in", seat=1)
    await bench.wait(1)
    stand_in = await bench.accept(worker)
    assert stand_in.state["seq"] == 0
    await play_out([host, stand_in])
    assert stand_in.close_code == 4002
    assert host.room["seats"][1] == {**other.room["seats"][1], "connected": False}


async def test_a_dead_phones_seat_can_go_to_a_spectator(bench):
    host, lost = await bench.table(clock=None)
    heir = await bench.joined(host, "Cy", watch=True)
    assert await host.refused("reassign", seat=1, player=heir.player_id) == "not_allowed"
    lost.drop()
    await host.do("reassign", seat=1, player=heir.player_id)
    assert heir.state == lost.state
    assert host.last("notice")["text"] == "The host gave P1's seat to Cy."
    assert (await bench.resume(lost)).state is None
    await play_out([host, heir])
    assert (await bench.record(host))["reassigned"] is True
