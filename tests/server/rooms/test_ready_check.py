"""No clock runs in a game with secret roles until each person has seen theirs."""

import pytest

from playhall_server.rooms.ready_check import READY_SECONDS
from tests.support.bench import prompted


async def dealt(bench, game="werewolf", checking=(0, 1), seats=5):
    """Only the seats in `checking` have clients that take part."""
    guests = [await bench.guest(f"P{at}", ready_check=at in checking) for at in range(seats)]
    await guests[0].do("create", game=game, seats=seats, clock=20)
    for guest in guests[1:]:
        await guest.do("join", room=guests[0].room["code"])
    await guests[0].do("start")
    return guests


@pytest.mark.parametrize("game", ["werewolf", "avalon"])
async def test_the_clock_starts_when_the_last_person_is_ready(bench, game):
    guests = await dealt(bench, game)
    mover = prompted(guests)
    await guests[0].do("ready")
    await bench.wait(600)
    assert guests[4].room["unready"] == [1]
    assert (mover.state["seq"], mover.prompt["ms_left"]) == (0, None)
    await guests[1].do("ready")
    assert "unready" not in guests[4].room
    await bench.wait(mover.prompt["ms_left"] / 1000 - 1)
    assert mover.state["seq"] == 0
    await bench.wait(2)
    assert mover.state["seq"] > 0


@pytest.mark.parametrize(("game", "checking"), [("whot", (0, 1)), ("werewolf", ())])
async def test_there_is_none_without_roles_or_clients_that_take_part(bench, game, checking):
    guests = await dealt(bench, game, checking)
    assert "unready" not in guests[0].room
    assert prompted(guests).prompt["ms_left"] > 0


async def test_a_move_counts_as_ready_and_others_may_move_meanwhile(bench):
    guests = await dealt(bench)
    for guest in guests[:3][::-1]:
        assert guests[4].prompt["ms_left"] is None
        await guest.move()
    assert guests[4].prompt["ms_left"] > 0


async def test_only_the_host_goes_on_without_someone(bench):
    guests = await dealt(bench)
    assert await guests[1].refused("go_on") == "not_allowed"
    await guests[0].do("go_on")
    assert guests[1].last("notice")["text"] == "The game goes on without waiting for P1."
    assert guests[1].prompt["ms_left"] > 0


async def test_the_wait_is_bounded_where_no_host_can_end_it(bench):
    guests = await dealt(bench, checking=(1,))
    await bench.wait(READY_SECONDS - 1)
    assert guests[0].room["unready"] == [1]
    await bench.wait(2)
    assert guests[0].prompt["ms_left"] > 0


async def test_one_who_leaves_is_not_awaited_but_one_whose_phone_sleeps_is(bench):
    guests = await dealt(bench, checking=(0, 1, 2))
    await guests[0].do("abort")
    guests[1].drop()
    await guests[0].do("start")
    await guests[2].do("leave")
    assert guests[0].room["unready"] == [0, 1]


async def test_it_survives_a_restart(bench):
    guests = await dealt(bench)
    await guests[0].do("ready")
    await bench.start()
    host = await bench.guest("P0", token=guests[0].token, ready_check=True)
    await bench.wait(600)
    assert (host.room["unready"], host.state["seq"], host.prompt["ms_left"]) == ([1], 0, None)
