from tests.support.bench import on_both_stores, play_out
from tests.support.ratings import rated_game


async def seeker(bench, name, game="rps", seats=2):
    guest = await bench.guest(name)
    await guest.do("seek", game=game, seats=seats)
    return guest


async def test_enough_seekers_get_a_running_game(bench):
    ada, bo = [await seeker(bench, name, "whot", 3) for name in ("Ada", "Bo")]
    other_size = await seeker(bench, "Di", "whot", 2)
    await bench.wait(0.2)
    assert ada.last("queue")["waiting"] == 2 and ada.room is None
    cy = await seeker(bench, "Cy", "whot", 3)
    await bench.wait(0.2)
    assert {one.room["seat"] for one in (ada, bo, cy)} == {0, 1, 2}
    assert await play_out([ada, bo, cy])
    assert other_size.room is None
    assert await ada.refused("seek", game="whot", seats=3) == "not_allowed"


async def test_near_ratings_meet_first_and_far_ones_after_a_wait(bench):
    strong, weak, rival = [await bench.guest(name) for name in ("Strong", "Weak", "Rival")]
    for number, winner in enumerate([strong, rival] * 10):
        bench.hall.journal.write(rated_game("rps", [winner.player_id, f"loser{number}"], 0))
    await bench.hall.journal.settled()
    for guest in (strong, weak):
        await guest.do("seek", game="rps", seats=2)
    await bench.wait(1)
    assert strong.room is None
    await rival.do("seek", game="rps", seats=2)
    await bench.wait(1)
    assert strong.room["code"] == rival.room["code"] and weak.room is None
    await rival.do("leave")
    await rival.do("seek", game="rps", seats=2)
    await bench.wait(5)
    assert weak.room["code"] == rival.room["code"]


async def test_bots_fill_the_table_after_a_wait(bench):
    ada = await seeker(bench, "Ada", "whot", 3)
    assert ada.last("queue")["fill_ms"] is None
    assert await ada.refused("fill_seek") == "no_such_bot"
    worker = await bench.worker()
    await bench.wait(1)
    assert ada.last("queue")["fill_ms"] > 0
    assert await ada.refused("fill_seek") == "not_allowed"
    await bench.wait(10)
    await ada.do("fill_seek")
    bots = [await bench.accept(worker, invite) for invite in worker.all("invite")]
    assert [seat["kind"] for seat in ada.room["seats"]] == [None, "strong", "strong"]
    assert await play_out([ada, *bots])


async def test_those_who_stop_waiting_are_not_seated(bench):
    names = ("Unseeks", "Drops", "Hosts")
    stops, drops, hosts = [await seeker(bench, name, "whot", 4) for name in names]
    await stops.do("unseek")
    drops.drop()
    await hosts.do("create", game="rps", seats=2)
    last = await seeker(bench, "Last", "whot", 4)
    await bench.wait(61)
    assert last.last("queue")["waiting"] == 1
    assert not (await bench.resume(drops)).last("welcome")["seeking"]


@on_both_stores
async def test_a_seek_outlasts_a_restart(bench):
    ada = await seeker(bench, "Ada")
    await bench.start()
    ada = await bench.resume(ada)
    assert ada.last("welcome")["seeking"] and ada.last("queue")["waiting"] == 1
    bo = await seeker(bench, "Bo")
    await bench.wait(0.2)
    assert ada.room["code"] == bo.room["code"]
    assert await bench.hall.store.seeks() == []


async def test_bad_seeks_and_too_many_are_refused(bench):
    await bench.start(seeks=2, seeks_per_address=1)
    ada, bo = await seeker(bench, "Ada"), await bench.guest("Bo")
    assert await bo.refused("seek", game="chess", seats=2) == "bad_rules"
    assert await bo.refused("seek", game="avalon", seats=2) == "bad_rules"
    assert await bo.refused("seek", game="whot", seats=2) == "rate_limited"
    await ada.do("seek", game="whot", seats=4)  # in place of the first
    cy, di = await bench.guest("Cy", "10.0.0.2"), await bench.guest("Di", "10.0.0.3")
    await cy.do("seek", game="whot", seats=4)
    assert await di.refused("seek", game="whot", seats=4) == "unavailable"
