import csv
import json
from collections import Counter

import pytest

from playhall_server.club.tournaments.views import results_csv
from playhall_server.storage.store import StoreError
from tests.support.bench import on_both_stores
from tests.support.club import (
    SHORT,
    all_tables,
    code_of,
    meetings,
    play_round,
    play_through,
    standing,
    tournament,
)


@on_both_stores
async def test_a_round_robin_of_five_plays_each_pair_once(bench):
    director, guests = await tournament(bench, 5, "round_robin", bot=False)
    final = await play_through(bench, director, guests)
    page = await bench.hall.store.records(None, (0, ""), 100)
    seated = [[one["player"] for one in json.loads(record)["players"]] for *_, record in page]
    assert list(meetings(seated).values()) == [1] * 10
    assert set(Counter(players[0] for players in seated).values()) == {2}
    assert [(one["games"], one["byes"]) for one in final["standings"]] == [(4, 1)] * 5
    points = [one["points"] for one in final["standings"]]
    assert sum(points) == 10 and points == sorted(points, reverse=True)
    assert all(guest.last("tournament") == final for guest in guests)


async def test_a_knockout_of_thirteen_at_four_seats_has_one_winner(bench):
    director, guests = await tournament(bench, 13, "knockout", game="whot", seats=4)
    final = await play_through(bench, director, guests)
    first, *rest = final["standings"]
    assert (final["winner"], final["round"]) == (first["player"], 2)
    assert (first["rank"], first["status"]) == (1, "in")
    assert all(one["rank"] > 1 and one["status"] == "out" for one in rest)


async def test_seats_go_round_within_a_pairing(bench):
    director, guests = await tournament(bench, 2, "round_robin", games=4)
    await play_through(bench, director, guests)
    seats = {room["code"]: room["seat"] for room in guests[0].all("room")}
    assert list(seats.values()) in ([0, 1, 0, 1], [1, 0, 1, 0])


async def test_a_table_has_no_host_and_can_be_watched(bench):
    director, (ada, _) = await tournament(bench, 2, "swiss")
    await director.do("join", room=director.last("tournament")["tables"][0]["room"], watch=True)
    assert (director.room["host"], director.room["tournament"]) == (None, code_of(director))
    assert await ada.refused("abort") == await director.refused("abort") == "not_allowed"


async def test_built_in_bots_enter_and_fill_a_short_table(bench):
    worker = await bench.worker()
    table = {"game": "avalon", "seats": 5}
    director, guests = await tournament(bench, 1, "swiss", start=False, bot=False, **table)
    await director.do("add_tournament_bot", code=code_of(director), kind="weak")
    await director.do("start_tournament", code=code_of(director))
    bots = [await bench.accept(worker, invite) for invite in worker.all("invite")]
    assert len(bots) == 4
    final = await play_through(bench, director, guests + bots)
    assert {(one["kind"], one["games"]) for one in final["standings"]} == {(None, 1), ("weak", 1)}
    assert next(one["name"] for one in final["standings"] if one["kind"]) == "weak"


@pytest.mark.parametrize("absence", ["drop", "idle", "leave_room", "leave_tournament"])
async def test_one_who_does_not_play_forfeits_and_stalls_nothing(bench, absence):
    table = {"rules": {"rounds": 9}, "clock": 5 if absence == "idle" else 3600}
    director, (gone, *others) = await tournament(bench, 4, "round_robin", bot=False, **table)
    began = bench.now
    if absence == "drop":
        gone.drop()
    elif absence == "leave_tournament":
        await gone.do(absence, code=code_of(director))
    elif absence == "leave_room":
        await gone.do("leave")
        gone.drop()
    final = await play_through(bench, director, others)
    assert standing(final, gone)["points"] == 0
    assert sum(one["points"] for one in final["standings"]) == 6
    assert bench.now - began < 100


async def test_a_missing_entrant_is_paired_again_on_returning(bench):
    director, (gone, *others) = await tournament(bench, 4, "swiss", rounds=3, bot=False)
    gone.drop()
    await play_round(others)
    await bench.wait(22)
    assert standing(director.last("tournament"), gone)["status"] == "missing"
    back = await bench.resume(gone)
    assert back.last("welcome")["tournament"] == code_of(director)
    final = await play_through(bench, director, [back, *others])
    assert standing(final, back)["games"] == 3


async def test_an_outage_at_the_venue_costs_one_round_and_not_all(bench):
    director, guests = await tournament(bench, 4, "swiss", rounds=3, bot=False)
    for guest in guests:
        guest.drop()
    await bench.wait(60)
    final = await play_through(bench, director, [await bench.resume(guest) for guest in guests])
    assert [one["games"] for one in final["standings"]] == [3] * 4


async def test_it_ends_even_if_everybody_vanishes(bench):
    director, guests = await tournament(bench, 5, "knockout")
    for guest in guests:
        guest.drop()
    assert (await play_through(bench, director, []))["status"] == "finished"


@on_both_stores
async def test_a_result_counts_once_through_restarts(bench):
    director, guests = await tournament(bench, 4, "round_robin")
    for _ in range(3):
        await play_round(guests)
        for _ in range(2):  # before the result is read, and after
            await bench.start()
            director, *guests = [await bench.resume(one) for one in (director, *guests)]
            await bench.wait(0.2)
            if final := director.last("tournament"):
                latest = final
    assert latest["status"] == "finished"
    assert [one["games"] for one in latest["standings"]] == [3] * 4
    assert sum(one["points"] for one in latest["standings"]) == 6
    assert [one.games for one in await bench.hall.store.leaderboard("rps", 0, 9)] == [3] * 4


async def test_a_failed_commit_loses_no_result_and_opens_no_second_table(bench, monkeypatch):
    director, guests = await tournament(bench, 4, "round_robin")
    await play_round(guests)

    async def fail(writes):
        raise StoreError("cannot write to the database")

    with monkeypatch.context() as patch:
        patch.setattr(bench.hall.store, "commit", fail)
        await bench.wait(1)
    final = await play_through(bench, director, guests)
    assert [one["games"] for one in final["standings"]] == [3] * 4
    assert len(await bench.hall.store.records(None, (0, ""), 100)) == 6
    assert len(await all_tables(bench, final["code"])) == 6


async def test_only_the_director_directs(bench):
    director, (ada, bo, cy) = await tournament(bench, 3, "swiss", start=False)
    code = code_of(director)
    for request in ("start_tournament", "cancel_tournament"):
        assert await ada.refused(request, code=code) == "not_allowed"
    assert await ada.refused("join_tournament", code="BBBBBB") == "no_such_tournament"
    await ada.do("join_tournament", code=f"https://example.org/#/tournament/{code.lower()}")
    await director.do("remove_entrant", code=code, player=cy.player_id)
    assert await cy.refused("join_tournament", code=code) == "not_allowed"
    await director.do("start_tournament", code=code)
    assert len(director.last("tournament")["standings"]) == 2
    assert await director.refused("start_tournament", code=code) == "not_allowed"
    await director.do("cancel_tournament", code=code)
    assert bo.last("tournament")["cancelled"] and bo.room["status"] == "finished"


async def test_limits(bench):
    await bench.start(entrants=3, tournaments=2, tournaments_per_address=1)
    director, _ = await tournament(bench, 3, "swiss", start=False)
    swiss = {"format": "swiss", **SHORT}
    assert await director.refused("join_tournament", code=code_of(director)) == "room_full"
    assert await director.refused("create_tournament", **swiss) == "rate_limited"
    bo, cy = await bench.guest("Bo", "10.0.0.2"), await bench.guest("Cy", "10.0.0.3")
    for too_long in ({"rounds": 21}, {"games": 2**31 - 1}, {"seats": 10**6}):
        assert await bo.refused("create_tournament", **swiss | too_long) == "bad_rules"
    await bo.do("create_tournament", **swiss)
    assert await cy.refused("create_tournament", **swiss) == "unavailable"
    await bench.wait(7 * 86_400 + 1)
    assert director.last("tournament")["cancelled"]
    await cy.do("create_tournament", **swiss)


async def test_one_address_cannot_keep_the_server_listing_entrants(bench):
    await bench.start(tournament_requests_per_minute=2)
    director, _ = await tournament(bench, 2, "swiss", start=False)
    assert await director.refused("join_tournament", code=code_of(director)) == "rate_limited"


async def test_entrants_of_one_name_are_told_apart(bench):
    director, guests = await tournament(bench, 4, "swiss", start=False)
    for guest, name in zip(guests, ["Ada", "Ada 2", "ada", "Ada"], strict=True):
        await guest.do("rename", name=name)
    await bench.wait(0.2)
    names = [one["name"] for one in director.last("tournament")["standings"]]
    assert names == ["Ada", "Ada 2", "ada 3", "Ada 4"]


async def test_names_stay_text_in_the_csv(bench):
    names = ["=1+1", "+1", "-1", "@SUM(A1)", 'Ada, "the best"', "a;=2", "\uff1d3", "Zoë"]
    director, guests = await tournament(bench, len(names), "swiss", rounds=1)
    for guest, name in zip(guests, names, strict=True):
        await guest.do("rename", name=name)
    final = await play_through(bench, director, guests)
    text = results_csv(*await bench.club.tournaments.find(final["code"]))
    cells = {row["player"]: row["name"] for row in csv.DictReader(text.splitlines())}
    assert [cells[guest.player_id] for guest in guests] == [
        *("'=1+1", "'+1", "'-1", "'@SUM(A1)", 'Ada, "the best"', "a;'=2", "'\uff1d3", "Zoë")
    ]
