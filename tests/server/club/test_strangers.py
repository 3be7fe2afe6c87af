"""A table from the queue, which has no host."""

import pytest

from tests.support.bench import play_out


@pytest.fixture
async def strangers(bench):
    guests = [await bench.guest(name) for name in ("Ada", "Bo")]
    for guest in guests:
        await guest.do("seek", game="rps", seats=2)
    await bench.wait(0.2)
    return guests


async def test_nobody_has_a_hosts_powers_even_after_a_restart(bench, strangers):
    await bench.start()
    ada, bo = [await bench.resume(guest) for guest in strangers]
    for one, other in ((ada, bo), (bo, ada)):
        assert one.room["host"] is None
        requests = {
            "kick": {"player": other.player_id, "ban": True},
            "mute": {"player": other.player_id, "on": True},
            "pause": {"on": True},
            "abort": {},
        }
        for request, fields in requests.items():
            assert await one.refused(request, **fields) == "not_allowed"


async def test_nobody_can_hold_up_a_game_that_usually_has_no_clock(bench, strangers):
    ada, _ = strangers
    await ada.move()
    await bench.wait(16)
    assert ada.state["seq"] >= 2


async def test_each_rematch_is_dealt_once_both_have_asked(strangers):
    ada, bo = strangers
    for first, second in ((ada, bo), (bo, ada)):
        assert await first.refused("start") == "not_allowed"
        await play_out(strangers)
        await first.do("start")
        await first.do("start")
        assert (second.room["status"], second.room["rematch"]) == ("finished", [first.player_id])
        told = f"{first.player.name} would like to play again."
        assert second.last("notice")["text"] == told
        assert told not in [one["text"] for one in first.all("notice")]
        await second.do("start")
        assert (first.room["status"], first.room["rematch"]) == ("playing", [])


async def test_one_who_fills_a_table_with_bots_is_its_host(bench):
    await bench.worker()
    ada = await bench.guest()
    await ada.do("seek", game="rps", seats=2)
    await bench.wait(11)
    await ada.do("fill_seek")
    assert ada.room["host"] == ada.player_id
