"""Ratings that people believe."""

import random
from types import SimpleNamespace

import pytest

from benchmarks import ratings as simulation
from playhall_engine.records.outcome import decide
from playhall_protocol.records import Record, RecordPlayer
from playhall_server.storage import ratings
from playhall_server.storage.ratings import PROVISIONAL_GAMES, RatedGame, Skill, rate
from playhall_server.storage.writes import Banned
from tests.support.bench import on_both_stores
from tests.support.ratings import rated_game


def random_game(rng):
    """Any table size, with or without sides, draws, shared wins and forfeits."""
    seats = rng.choice([2, 2, 3, 4, 6, 10])
    split = rng.randrange(1, seats)
    sides = rng.choice([{}, {"few": range(split), "many": range(split, seats)}])
    winners = rng.choice([[0], list(range(split)), []])
    result = {"winners": list(range(split)) if sides and winners else winners, "reason": "done"}
    forfeits = {seat: "withdrew" for seat in range(seats) if rng.random() < 0.05}
    outcome = decide(Record(game="any", seats=seats, result=result), sides, forfeits)
    players = [RecordPlayer(player=one, name=one) for one in rng.sample("abcdefghijklmn", seats)]
    return RatedGame("any", players, outcome)


@pytest.mark.parametrize("seed", range(3))
def test_a_loss_never_raises_a_rating_and_a_win_never_lowers_one(seed):
    rng, skills = random.Random(seed), {}
    for _ in range(300):
        game = random_game(rng)
        skills.pop("a", None)  # so that veterans keep meeting a newcomer
        after = rate(game, skills)
        for player, seat in zip(game.rated_as, game.outcome.seats, strict=True):
            change = after[player].rating - skills.get(player, Skill()).rating
            if seat.verdict in ("lost", "forfeited"):
                assert change <= 0
            if seat.verdict == "won" or (game.outcome.seats_that("forfeited") and not seat.cause):
                assert change >= 0
        skills |= after


def test_a_newcomer_falls_with_each_loss_at_six_seats():
    skills, shown = {}, [1000]
    for number in range(8):
        skills |= rate(rated_game("whot", [*"abcde", "new"], winner=number % 5), skills)
        shown.append(skills["new"].rating)
    assert shown == sorted(set(shown), reverse=True)
    assert min(skills, key=lambda player: skills[player].rating) == "new"


@pytest.mark.parametrize("games", [1, 5, 30])
def test_a_draw_moves_each_player_towards_the_other(games):
    skills = {}
    for _ in range(games):
        skills |= rate(rated_game("rps", ["high", "low"], winner=0), skills)
    drawn = decide(Record(game="rps", seats=2, result={"winners": [], "reason": "tie"}), {}, {})
    for other, sign in (("high", 1), ("low", -1)):
        after = rate(rated_game("rps", ["new", other], 0)._replace(outcome=drawn), skills)
        assert sign * (after["new"].rating - 1000) > 0
        assert sign * (after[other].rating - skills[other].rating) < 0


def test_a_losing_record_against_newcomers_is_below_1000():
    skills = {}
    for number, winner in enumerate([1, 1, 0, 1]):
        skills |= rate(rated_game("rps", ["lara", f"new{number}"], winner), skills)
    assert skills["lara"].rating < 1000


def test_the_library_is_never_told_of_a_tie(monkeypatch):
    asked, library_rate = set(), ratings.MODEL.rate

    def spy(teams, ranks):
        asked.add(tuple(ranks))
        return library_rate(teams, ranks=ranks)

    monkeypatch.setattr(ratings, "MODEL", SimpleNamespace(rate=spy, rating=ratings.MODEL.rating))
    rng = random.Random(0)
    for _ in range(50):
        rate(random_game(rng), {})
    assert asked == {(1, 2)}


def test_a_veteran_who_loses_beside_a_newcomer_loses_far_less():
    veteran = Skill(0.0, 1.0, 300)
    after = rate(rated_game("whot", ["new", "other", "old"], winner=0), {"old": veteran})
    assert 0 < 1000 - after["old"].rating < (1000 - after["other"].rating) / 10


def test_a_kind_that_holds_several_seats_plays_one_game():
    bots = [RecordPlayer(name="x", kind="x")] * 4
    game = rated_game("whot", "abcd", winner=0)._replace(players=bots)
    skill = rate(game, {"bot:x": Skill(3.0, 2.0, 10)})["bot:x"]
    assert (skill.mu, skill.games) == (pytest.approx(3.0), 11)


@pytest.mark.slow
@pytest.mark.parametrize("spread", simulation.SPREADS)
def test_a_club_is_ordered_better_than_by_the_earlier_model(spread):
    club = simulation.simulate(0, spread)
    board = simulation.shipped(club)
    earlier = simulation.whole_tables(club)
    assert simulation.agreement(club, board) > simulation.agreement(club, earlier)
    assert simulation.winless_are_last(club, board)


@on_both_stores
async def test_the_board_marks_few_games_and_leaves_out_the_banned(bench):
    cheat, regular, newcomer = [(await bench.guest(name)).player_id for name in "ABC"]

    async def board(*writes):
        await bench.hall.store.commit(list(writes))
        rows = await bench.hall.store.leaderboard("rps", 0, 9)
        return {row.player: row.provisional for row in rows}

    games = [rated_game("rps", [cheat, regular], 0)] * PROVISIONAL_GAMES
    everyone = await board(*games, rated_game("rps", [regular, newcomer], 0))
    assert everyone == {cheat: False, regular: False, newcomer: True}
    assert await board(Banned(cheat, on=True)) == {regular: False, newcomer: True}
    assert await board(Banned(cheat, on=False)) == everyone
