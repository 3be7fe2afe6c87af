"""A tournament whose game is removed, or rolled back, and later comes back."""

import dataclasses

import pytest

from playhall_engine.game import Game
from playhall_engine.installed import installed
from playhall_protocol.errors import Refused
from tests.support.club import all_tables, code_of, play_through, tournament


def remove(patch):
    patch.delitem(installed().games, "rps")


def lower_revision(patch):
    game = installed().games["rps"]
    patch.setitem(installed().games, "rps", dataclasses.replace(game, revision=game.revision - 1))


def lose_an_option(patch):
    def refuse(*_):
        raise Refused("bad_rules", "there is no such option")

    patch.setattr(Game, "parse_rules", refuse)


@pytest.mark.parametrize("roll_back", [remove, lower_revision, lose_an_option])
async def test_a_tournament_waits_for_its_game(bench, roll_back):
    director, guests = await tournament(bench, 4, "swiss")
    await bench.wait(1)
    before = await all_tables(bench, code_of(director))
    with pytest.MonkeyPatch.context() as patch:
        roll_back(patch)
        await bench.start()
        await bench.wait(8 * 86_400)
        assert await all_tables(bench, code_of(director)) == before
    await bench.start()
    director, *guests = [await bench.resume(one) for one in (director, *guests)]
    assert {guest.room["code"] for guest in guests} == {table.room for table in before}
    final = await play_through(bench, director, guests)
    assert [one["games"] for one in final["standings"]] == [2] * 4


async def test_cancelling_it_meanwhile_leaves_no_orphaned_game(bench):
    director, guests = await tournament(bench, 2, "swiss")
    await bench.wait(1)
    with pytest.MonkeyPatch.context() as patch:
        lower_revision(patch)
        await bench.start()
        await (await bench.resume(director)).do("cancel_tournament", code=code_of(director))
    await bench.start()
    assert (await bench.resume(guests[0])).room["status"] == "finished"
