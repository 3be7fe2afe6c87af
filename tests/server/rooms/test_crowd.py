"""What a crowd of spectators costs, counted in bytes."""

import json

import pytest

from playhall_server.rooms.announcer import SMALL_CROWD


async def watchers(bench, host, count):
    return [await bench.joined(host, f"S{number}", watch=True) for number in range(count)]


def bytes_of_news(guests):
    frames = (frame for guest in guests for frame in guest.frames)
    return sum(len(frame) for frame in frames if json.loads(frame)["type"] != "welcome")


@pytest.mark.slow
async def test_ten_times_the_spectators_send_a_phone_at_most_ten_times_as_much(bench):
    to_host, to_each = [], []
    for count in (20, 200):
        host, _ = await bench.table(clock=None)
        crowd = await watchers(bench, host, count)
        await bench.wait(2)
        assert all(len(one.room["spectators"]) == count for one in [host, *crowd])
        to_host.append(bytes_of_news([host]))
        to_each.append(bytes_of_news(crowd) / count)
    assert to_host[1] < 10 * to_host[0]
    assert to_each[1] < 10 * to_each[0]
    assert to_host[1] < 60_000


async def test_one_of_a_crowd_is_told_at_once_and_the_others_soon(bench):
    host, _ = await bench.table(clock=None)
    crowd = await watchers(bench, host, SMALL_CROWD + 5)
    assert len(crowd[-1].room["spectators"]) == SMALL_CROWD + 5
    assert len(host.room["spectators"]) == SMALL_CROWD
    await crowd[0].do("leave")
    crowd[1].drop()
    await bench.wait(1)
    for guest in (host, crowd[2]):
        connected = [one["connected"] for one in guest.room["spectators"]]
        assert connected == [False] + [True] * (SMALL_CROWD + 3)


async def test_a_crowd_hears_of_the_players_at_once(bench):
    host, other = await bench.table(clock=None)
    crowd = await watchers(bench, host, SMALL_CROWD + 5)
    other.drop()
    await bench.hall.journal.settled()
    assert not crowd[0].room["seats"][1]["connected"]
