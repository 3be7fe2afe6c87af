"""A host that sleeps, and a date that moves."""

import asyncio

import pytest

from playhall_server.club.tournaments.state import PAUSE_SECONDS
from playhall_server.operations.clock import Clock, Timer
from tests.support.bench import play_out, prompted
from tests.support.club import play_round, tournament

an_hour_either_way = pytest.mark.parametrize("shift", [-3600, 3600])


async def test_after_a_sleep_every_clock_starts_afresh(bench):
    guests = await bench.table(clock=20, paced=False)
    await bench.wait(15)
    await bench.stall(120)
    assert prompted(guests).prompt["ms_left"] == 20_000
    await bench.wait(19)
    assert guests[0].state["seq"] == 0
    await bench.wait(2)
    assert guests[0].state["seq"] == 1


async def test_a_short_stall_is_not_counted(bench):
    guests = await bench.table(clock=2, paced=False)
    await bench.wait(1)
    await bench.stall(3)
    await bench.wait(0.5)
    assert guests[0].state["seq"] == 0
    await bench.wait(1)
    assert guests[0].state["seq"] == 1


async def test_a_sleep_forfeits_nobody_and_closes_no_room(bench):
    director, (present, absent) = await tournament(bench, 2, "knockout", start=False, bot=False)
    absent.drop()
    await director.do("start_tournament", code=director.last("tournament")["code"])
    await bench.wait(15)
    await bench.stall(7200)
    await bench.wait(15)
    assert present.room["status"] == "playing"
    assert not any(seat["stand_in"] for seat in present.room["seats"])
    await bench.wait(6)
    assert any(seat["stand_in"] for seat in present.room["seats"])


@an_hour_either_way
async def test_the_date_moves_no_clock_but_dates_the_game(bench, shift):
    guests = await bench.table("rps", clock=2, rules={"rounds": 3})
    bench.date_error = shift
    await bench.wait(1)
    assert guests[0].state["seq"] == 0
    await bench.wait(1.5)
    assert guests[0].state["seq"] == 2
    await play_out(guests)
    assert max((await bench.record(guests[0]))["times_ms"]) == 2500
    ((ended_ms,),) = await bench.hall.store._read("SELECT ended_ms FROM games")
    assert ended_ms == int((bench.now + shift) * 1000)


@an_hour_either_way
async def test_a_stored_pause_outlasts_a_restart_on_another_date(bench, shift):
    director, guests = await tournament(bench, 4, "swiss", bot=False)
    await bench.wait(1)
    await play_round(guests)
    await bench.wait(1)
    assert director.last("tournament")["next_round_ms"]
    bench.date_error = shift
    await bench.start()
    guests = [await bench.resume(guest) for guest in guests]
    await bench.wait(PAUSE_SECONDS + 1)
    assert guests[0].last("tournament")["round"] == 2


async def test_a_stored_wait_in_a_queue_does_not_grow_when_the_date_is_put_back(bench):
    guest = await bench.guest()
    await guest.do("seek", game="whot", seats=2)
    bench.date_error = -3600
    await bench.start()
    await bench.worker()
    assert (await bench.resume(guest)).last("queue")["fill_ms"] == 10_000


async def test_a_timer_waits_out_what_a_stall_took():
    uptime, fired = [0.0], asyncio.Event()
    Timer(Clock(lambda: uptime[0], lambda: 0.0), 0.01, fired.set)
    uptime[0] += 120
    await asyncio.sleep(0.05)
    assert not fired.is_set()
    uptime[0] += 0.5
    await asyncio.wait_for(fired.wait(), 10)
