"""Forfeits, decided matches, byes, late entry and disqualification."""

import csv
import json

import pytest

from playhall_server.club.tournaments.standings import standings
from playhall_server.club.tournaments.state import REVISION, Entrant, Round, Score, Table
from playhall_server.club.tournaments.views import message, results_csv
from tests.server.rooms.test_outcomes import digging  # noqa: F401
from tests.support.club import (
    admin,
    code_of,
    play_round,
    play_through,
    standing,
    throw,
    tournament,
)

BEST_OF_NINE = {"rules": {"rounds": 9}}


def notices(guest):
    return [one["text"] for one in guest.all("notice")]


@pytest.mark.parametrize("format", ["swiss", "round_robin", "knockout"])
@pytest.mark.parametrize("cause", ["withdrew", "removed", "banned"])
async def test_a_leader_who_goes_forfeits_at_once_and_the_opponent_is_told(bench, format, cause):
    director, (leader, other) = await tournament(bench, 2, format, **BEST_OF_NINE)
    for _ in range(4):
        await throw(leader, other)
    if cause == "withdrew":
        await leader.do("leave_tournament", code=code_of(director))
    elif cause == "removed":
        await director.do("remove_entrant", code=code_of(director), player=leader.player_id)
    else:
        await admin(bench, "ban", "E0")
    seats = other.state["outcome"]["seats"]
    assert seats[other.state["seat"]] == {"verdict": "won", "by_forfeit": True}
    assert seats[1 - other.state["seat"]] == {"verdict": "forfeited", "cause": cause}
    assert notices(other)[-1].startswith("Forfeit: E0")
    final = await play_through(bench, director, [])
    assert (final["winner"], standing(final, leader)["points"]) == (other.player_id, 0)
    assert final["tables"][0]["forfeits"] == [leader.player_id]
    assert standing(final, leader)["status"] == ("left" if cause == "withdrew" else "disqualified")


async def test_a_no_show_forfeits_without_a_stand_in(bench):
    director, (gone, came) = await tournament(bench, 2, "swiss", start=False, **BEST_OF_NINE)
    gone.drop()
    await director.do("start_tournament", code=code_of(director))
    await bench.wait(22)
    assert (came.state["seq"], notices(came)) == (0, ["Forfeit: E0 did not turn up."])
    (table,) = director.last("tournament")["tables"]
    assert table["forfeits"] == [gone.player_id]
    assert dict(zip(table["names"], table["points"], strict=True)) == {"E0": 0, "E1": 1}


async def test_neither_of_two_no_shows_wins(bench):
    director, guests = await tournament(bench, 2, "swiss")
    for guest in guests:
        guest.drop()
    (table,) = (await play_through(bench, director, []))["tables"]
    assert (table["points"], len(table["forfeits"])) == ([0, 0], 2)


@pytest.mark.parametrize(("games", "needed"), [(2, 2), (3, 2), (4, 3), (5, 3), (6, 4)])
async def test_a_decided_match_is_over_even_if_its_winner_is_gone(bench, games, needed):
    director, (best, other) = await tournament(bench, 2, "knockout", games=games, bot=False)
    await throw(best, other)
    for _ in range(needed - 1):
        await bench.wait(9)
        await throw(best, other)
    best.drop()
    final = await play_through(bench, director, [other])
    assert final["winner"] == best.player_id
    assert [(one["points"], one["games"]) for one in final["standings"]] == [
        (needed, needed),
        (0, needed),
    ]


async def test_a_larger_table_plays_only_while_its_leader_can_be_caught(bench):
    director, guests = await tournament(bench, 3, "knockout", game="whot", seats=3, games=4)
    final = await play_through(bench, director, guests)
    (table,) = (await bench.club.tournaments.find(final["code"]))[0].tables
    for played in range(1, len(table.scores) + 1):
        so_far = table.replace(scores=table.scores[:played])
        *_, second, first = sorted(map(so_far.points, table.players))
        assert (first - second > max(0, 4 - played)) == (played == len(table.scores)) or played == 6


@pytest.mark.usefixtures("digging")
@pytest.mark.parametrize(("treasure", "points"), [(True, 1), (False, 0)])
async def test_a_cooperative_win_is_a_win(bench, treasure, points):
    table = {"game": "dig", "seats": 2, "rules": {"treasure": treasure}}
    director, guests = await tournament(bench, 2, "swiss", **table)
    final = await play_through(bench, director, guests)
    assert [(one["points"], one["wins"]) for one in final["standings"]] == [(points, points)] * 2


async def test_one_who_withdraws_early_keeps_their_points_but_not_first_place(bench):
    director, (leader, other) = await tournament(bench, 2, "swiss", games=4)
    for _ in range(3):
        await throw(leader, other)
        await bench.wait(1)
    await leader.do("leave_tournament", code=code_of(director))
    final = await play_through(bench, director, [])
    assert final["winner"] == other.player_id
    assert [(one["rank"], one["points"]) for one in final["standings"]] == [(1, 1), (2, 3)]


async def test_leaving_after_ones_last_game_costs_nothing(bench):
    director, guests = await tournament(bench, 4, "swiss", rounds=1)
    early, beaten = (one for one in guests if one.room["code"] == guests[0].room["code"])
    await throw(early, beaten)
    await early.do("leave_tournament", code=code_of(director))
    assert standing(await play_through(bench, director, guests), early)["rank"] == 1


async def test_a_cheat_found_out_after_the_end_takes_no_place(bench):
    director, (cheat, other) = await tournament(bench, 2, "swiss")
    await throw(cheat, other)
    code = (await play_through(bench, director, []))["code"]
    assert await other.refused("remove_entrant", code=code, player=cheat.player_id) == "not_allowed"
    await director.do("remove_entrant", code=code, player=cheat.player_id)
    assert director.last("tournament")["winner"] == other.player_id
    assert notices(cheat) == ["The director removed you from the tournament."]
    rows = csv.DictReader(results_csv(*await bench.club.tournaments.find(code))[1:].splitlines())
    assert [(row["rank"], row["name"], row["status"]) for row in rows] == [
        ("1", "E1", "in"),
        ("", "E0", "disqualified"),
    ]


def won(winner, loser, *, forfeit=False):
    score = Score(game_id="g", points={winner: 1, loser: 0}, forfeits=[loser] * forfeit)
    return Table(players=[winner, loser], scores=[score], done=True)


@pytest.fixture
async def five_after_two_rounds(bench):
    """A has 2 points, B and C and E have 1, and D forfeited and was not paired again."""
    director, _ = await tournament(bench, 0, "swiss", start=False, rounds=2)
    return bench.club.tournaments.live[code_of(director)].replace(
        status="finished",
        entrants={one: Entrant(player=one, login=one, bot=False) for one in "ABCDE"},
        rounds=[
            Round(tables=[won("A", "B"), won("C", "D", forfeit=True)], byes=["E"]),
            Round(tables=[won("A", "C"), won("B", "E")], byes=[]),
        ],
    )


async def test_unplayed_rounds_count_a_virtual_opponent(five_after_two_rounds):
    buchholz = {one.player: one.tie_breaks[0] for one in standings(five_after_two_rounds)}
    assert buchholz == {"A": 1 + 1, "B": 2 + 1, "C": 1 + 2, "D": 0, "E": 1 + 1}


async def test_a_tournament_that_a_release_finished_keeps_its_places(five_after_two_rounds):
    stored = five_after_two_rounds.replace(revision=1, barred=["A"])
    stored = stored.with_entrant(stored.entrants["A"].replace(left=True))
    figures = [(one.player, one.tie_breaks[0]) for one in standings(stored.upgraded())]
    assert figures == [("A", 2), ("B", 3), ("C", 2), ("E", 1), ("D", 1)]
    running = stored.replace(status="playing").upgraded()
    assert (running.revision, standings(running)[-1].player) == (REVISION, "A")


async def test_a_latecomer_plays_a_swiss_from_the_next_round(bench):
    director, guests = await tournament(bench, 4, "swiss", rounds=2)
    late, too_late = await bench.guest("Late", bot=True), await bench.guest("Too late")
    await late.do("join_tournament", code=code_of(director))
    assert late.last("tournament")["late_entry"] and late.room is None
    await play_round(guests)
    await bench.wait(0.2)
    assert await too_late.refused("join_tournament", code=code_of(director)) == "not_allowed"
    own = standing(await play_through(bench, director, [late, *guests]), late)
    assert own["games"] + own["byes"] == 1


async def test_only_entries_in_the_first_round_make_a_swiss_longer(bench):
    director, guests = await tournament(bench, 4, "swiss")
    for number in range(5):
        guests.append(await bench.guest(f"Late {number}", bot=True))
        await guests[-1].do("join_tournament", code=code_of(director))
        if number == 0:
            await play_round(guests)
            await bench.wait(0.2)
    assert (await play_through(bench, director, guests))["round"] == 3


@pytest.mark.parametrize(
    ("format", "rounds"), [("knockout", None), ("round_robin", None), ("swiss", 1)]
)
async def test_the_director_is_told_when_starting_closes_the_entries(bench, format, rounds):
    director, _ = await tournament(bench, 4, format, start=False, rounds=rounds)
    assert not director.last("tournament")["late_entry"]
    await director.do("start_tournament", code=code_of(director))
    assert await director.refused("join_tournament", code=code_of(director)) == "not_allowed"


@pytest.mark.parametrize("people", [6, 7])  # with six, somebody has a bye and misses no game
async def test_a_swiss_with_a_bot_waits_out_an_outage(bench, people):
    director, guests = await tournament(bench, people, "swiss", start=False, rounds=3, bot=False)
    bot = await bench.guest("Bot", bot=True)
    await bot.do("join_tournament", code=code_of(director))
    await director.do("start_tournament", code=code_of(director))
    for guest in guests:
        guest.drop()
    for _ in range(10):
        await play_round([bot])
        await bench.wait(10)
    assert (bot.last("tournament")["round"], bot.last("tournament")["outage"]) == (1, True)
    back = [await bench.resume(guest) for guest in guests]
    await bench.wait(9)
    assert (bot.last("tournament")["round"], bot.last("tournament")["outage"]) == (2, False)
    final = await play_through(bench, director, [bot, *back])
    assert {one["games"] + one["byes"] for one in final["standings"]} == {3}


async def test_a_cancelled_table_is_no_walkover_and_knocks_nobody_out(bench):
    director, _ = await tournament(bench, 2, "knockout")
    await director.do("cancel_tournament", code=code_of(director))
    final = director.last("tournament")
    assert [table["status"] for table in final["tables"]] == ["cancelled"]
    assert [one["status"] for one in final["standings"]] == ["in", "in"]


async def test_an_entrant_who_is_called_from_another_game_is_told_as_is_its_room(bench):
    director, _ = await tournament(bench, 1, "swiss", start=False)
    busy, friend = await bench.table()
    await busy.do("join_tournament", code=code_of(director))
    await director.do("start_tournament", code=code_of(director))
    assert f"you left room {friend.room['code']}. A bot plays on" in notices(busy)[-1]
    assert notices(friend)[-1] == "P0 was called to a tournament's table."


async def test_a_director_mutes_and_bans_a_heckler_at_every_table(bench):
    director, guests = await tournament(bench, 2, "swiss", games=3)
    heckler = await bench.joined(guests[0], "Heckler", watch=True)
    assert await guests[0].refused("mute", player=heckler.player_id, on=True) == "not_allowed"
    await director.do("mute", player=heckler.player_id, on=True)
    assert await heckler.refused("chat", text="boo") == "not_allowed"

    await play_round(guests)
    await bench.start()
    director, heckler, *guests = [await bench.resume(one) for one in (director, heckler, *guests)]
    await bench.wait(0.2)
    await heckler.do("leave")
    for watcher in (heckler, director):
        await watcher.do("join", room=guests[0].room["code"], watch=True)
    assert await heckler.refused("chat", text="boo") == "not_allowed"
    assert await director.refused("kick", player=guests[0].player_id) == "not_allowed"
    await director.do("kick", player=heckler.player_id, ban=True)
    assert heckler.close_code == 4002

    await play_round(guests)
    await bench.wait(0.2)
    heckler = await bench.resume(heckler)
    assert await heckler.refused("join", room=guests[0].room["code"], watch=True) == "not_allowed"


async def test_a_muted_watcher_can_take_a_name_and_is_heard_again_at_the_end(bench):
    director, guests = await tournament(bench, 2, "swiss")
    watcher = await bench.joined(guests[0], "Guest", watch=True)
    await director.do("mute", player=watcher.player_id, on=True)
    await watcher.do("rename", name="Boo")
    assert [one["name"] for one in guests[0].room["spectators"]] == ["Guest"]
    await play_through(bench, director, guests)
    await watcher.do("chat", text="well played")


async def test_a_knockout_ranks_a_withdrawer_below_one_who_played_the_round_out(bench):
    director, guests = await tournament(bench, 4, "knockout", games=3)
    by_id = {guest.player_id: guest for guest in guests}
    tables = director.last("tournament")["tables"]
    (quitter, lucky), (best, beaten) = (map(by_id.get, table["players"]) for table in tables)
    await throw(quitter, lucky)
    await throw(best, beaten)
    await bench.wait(0.2)
    await quitter.do("leave_tournament", code=code_of(director))
    await throw(best, beaten)
    final = await play_through(bench, director, [best, lucky])
    assert [standing(final, one)["rank"] for one in (beaten, quitter)] == [3, 4]


async def test_an_erased_entrant_is_shown_without_their_id(bench):
    director, (erased, other) = await tournament(bench, 2, "knockout")
    await throw(erased, other)
    code = (await play_through(bench, director, []))["code"]
    await erased.do("erase_me")
    found = await bench.club.tournaments.find(code)
    shown = json.dumps(message(*found, bench.now).model_dump()) + results_csv(*found)
    assert erased.player_id not in shown and other.player_id in shown
