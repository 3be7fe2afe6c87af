import pytest

from tests.support.bench import play_out, prompted, unprompted


async def test_a_connected_seat_that_runs_out_of_time_goes_to_market(bench):
    await bench.worker()
    guests = await bench.table(clock=5)
    mover = prompted(guests)
    await bench.wait(4.5)
    assert mover.state["seq"] == 0
    await bench.wait(1)
    drew = {"type": "drew", "seat": mover.room["seat"], "count": 1, "cause": "market"}
    assert mover.state["events"] == [drew]
    assert not any(seat["stand_in"] for seat in mover.room["seats"])


@pytest.mark.parametrize(
    ("game", "seats", "reasons"),
    [("whot", 2, {"count"}), ("avalon", 5, {"quests_won", "assassination"}), ("rps", 2, {"score"})],
)
async def test_a_game_played_by_the_clock_ends_with_a_result(bench, game, seats, reasons):
    host, *_ = await bench.table(game, seats, clock=1)
    await bench.wait(60)
    assert host.state["result"]["reason"] in reasons
    assert host.room["status"] == "finished"
    record = await bench.record(host)
    assert record["assisted"] == list(range(len(record["moves"])))


async def test_the_best_bot_stands_in_and_the_owner_takes_the_seat_back(bench):
    worker, guests = await bench.worker(), await bench.table(clock=5)
    owner, other = prompted(guests), unprompted(guests)
    seat = owner.room["seat"]
    owner.drop()
    await bench.wait(4.5)
    assert not worker.all("invite")
    await bench.wait(1.5)
    assert [invite["kind"] for invite in worker.all("invite")] == ["strong"]
    stand_in = await bench.accept(worker)
    assert other.room["seats"][seat] == {
        **owner.room["seats"][seat],
        "connected": False,
        "stand_in": True,
    }
    assert other.room["spectators"] == []
    assert stand_in.state["private"] == owner.state["private"]
    await stand_in.do("move", prompt=owner.prompt["id"], move={"type": "draw"})
    await other.do("move", prompt=other.prompt["id"], move={"type": "draw"})

    back = await bench.resume(owner)
    assert stand_in.close_code == 4002
    assert back.prompt["id"] == stand_in.prompt["id"]
    assert other.room["seats"] == owner.room["seats"]
    await play_out([back, other])
    assert (await bench.record(other))["assisted"] == [0]


async def test_with_no_worker_the_server_moves_for_an_absent_seat(bench):
    guests = await bench.table(clock=5)
    other = unprompted(guests)
    prompted(guests).drop()
    await bench.wait(6)
    assert other.state["seq"] == 1


async def test_a_stand_in_that_never_comes_does_not_stall_the_table(bench):
    await bench.worker()
    host, leaver = await bench.table("rps", rules={"rounds": 1})
    await leaver.do("leave")
    await host.move()
    await bench.wait(11)
    assert host.state["result"]
    assert host.room["seats"][1] is None


async def test_one_who_left_can_join_again_and_have_the_seat_back(bench):
    worker = await bench.worker()
    host, leaver = await bench.table("rps")
    await leaver.do("leave")
    await bench.wait(1)
    stand_in = await bench.accept(worker)
    assert await (await bench.guest()).refused("join", room=host.room["code"]) == "room_full"
    await leaver.do("join", room=host.room["code"])
    assert (leaver.room["seat"], stand_in.close_code) == (1, 4002)
    await leaver.move()


async def test_a_game_that_everyone_left_is_played_out_and_its_room_closes(bench):
    guests = await bench.table("rps", rules={"rounds": 3})
    await guests[0].do("pause", on=True)
    for guest in guests:
        await guest.do("leave")
    await bench.wait(5)
    assert not bench.hall.directory.rooms
    assert (await bench.record(guests[0]))["result"]


async def test_a_pause_stops_the_clock_and_the_moves(bench):
    guests = await bench.table(clock=10)
    mover = prompted(guests)
    await bench.wait(4)
    await guests[0].do("pause", on=True)
    await bench.wait(25)
    assert (mover.room["status"], mover.state["seq"]) == ("paused", 0)
    prompt = mover.prompt["id"]
    assert await mover.refused("move", prompt=prompt, move={"type": "draw"}) == "not_allowed"
    await guests[0].do("pause", on=False)
    assert (mover.prompt["id"], mover.prompt["ms_left"]) == (prompt, 6000)


async def test_a_restart_renews_deadlines(bench):
    mover = prompted(await bench.table(clock=10))
    bench.now += 500
    await bench.start()
    await bench.wait(1)
    assert (await bench.resume(mover)).prompt == {**mover.prompt, "ms_left": 9000}
