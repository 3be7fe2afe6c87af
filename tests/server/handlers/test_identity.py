import sqlite3
from contextlib import closing

import pytest

from tests.support.bench import prompted


async def test_hello_comes_first_and_only_once(bench):
    guest = bench.connect()
    assert await guest.refused("list_rooms") == "not_allowed"
    assert await guest.refused("hello", protocol=2, name="Ada", new=1) == "unsupported_protocol"
    await guest.do("hello", protocol=1, name="Ada")
    assert await guest.refused("hello", protocol=1, name="Ada") == "not_allowed"


async def test_welcome_describes_the_server(bench):
    await bench.worker()
    welcome = (await bench.guest()).last("welcome")
    whot = welcome["games"][0]
    assert (whot["game"], whot["min_seats"], whot["max_seats"]) == ("whot", 2, 6)
    assert whot["rules_schema"]["properties"]["hand_size"]["default"] == 6
    assert [bot["kind"] for bot in welcome["bots"]] == ["weak", "strong"]
    assert welcome["limits"]["frame_bytes"] == 16384
    assert welcome["room"] is None


async def test_only_the_secret_token_resumes(bench):
    host, _ = await bench.table()
    host.drop()
    for token in ("", "nonsense", host.player_id):
        stranger = bench.connect()
        assert await stranger.refused("hello", protocol=1, name="P0", token=token) == "bad_token"
        assert stranger.room is None


async def test_tokens_are_stored_hashed(bench):
    guest = await bench.guest()
    with closing(sqlite3.connect(bench.path)) as db:
        dump = "\n".join(db.iterdump())
    assert guest.player_id in dump
    assert guest.token not in dump


async def test_a_new_socket_displaces_the_old(bench):
    host, other = await bench.table()
    again = await bench.resume(host)
    assert host.close_code == 4001
    assert again.player_id == host.player_id
    assert all(room["seats"][0]["connected"] for room in other.all("room"))


async def test_resuming_restores_seat_rules_prompt_and_time_left(bench):
    guests = await bench.table(seats=3, rules={"hand_size": 4}, clock=30)
    mover = prompted(guests)
    mover.drop()
    await bench.wait(10)
    again = await bench.resume(mover)
    assert again.last("welcome")["room"] == mover.room["code"]
    assert again.room == mover.room
    assert again.room["rules"]["hand_size"] == 4
    assert again.state == {**mover.state, "prompt": {**mover.prompt, "ms_left": 20_000}}


@pytest.mark.parametrize("started", [False, True])
async def test_a_dropped_socket_changes_nothing_but_the_connected_mark(bench, started):
    host, other = await bench.table(clock=None, start=started)
    before = host.room
    other.drop()
    await bench.wait(600)
    away = {**before["seats"][1], "connected": False}
    assert host.room == {**before, "seats": [before["seats"][0], away]}


async def test_slots_let_one_player_sit_in_many_rooms_but_once_in_each(bench):
    first = await bench.guest("Bot", slot="a")
    second = await bench.guest("Bot", slot="b", token=first.token)
    await first.do("create", game="rps", seats=2)
    assert await second.refused("join", room=first.room["code"]) == "not_allowed"
    assert await second.refused("join", room=first.room["code"], watch=True) == "not_allowed"
    await second.do("create", game="whot", seats=2)
    assert first.open
    back = await bench.guest("Bot", slot="b", token=first.token)
    assert back.room["code"] == second.room["code"]


async def test_control_characters_never_leave_the_server(bench):
    guest = await bench.guest("A\x1b[2Jda\n\u202e")
    await guest.do("create", game="rps", seats=2)
    await guest.do("chat", text="hi\r\n\x07\x9b<b>there</b>")
    assert guest.last("chat") == {
        "player": guest.player.id,
        "type": "chat",
        "name": "A [2Jda",
        "seat": 0,
        "text": "hi    <b>there</b>",
    }
    assert await bench.connect().refused("hello", protocol=1, name="\n\x00") == "bad_message"
