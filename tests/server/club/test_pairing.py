import math
import random
from collections import Counter

import networkx
import pytest

from playhall_server.club.tournaments import pairing
from playhall_server.club.tournaments.standings import standings
from playhall_server.club.tournaments.state import Entrant, Score, Tournament
from playhall_server.rooms.log.entries import RoomSetup
from tests.support.club import meetings


def played_out(format, entrants, seats, rounds=None, winner=None):
    """On paper: one player wins at each table, at random unless `winner` picks them."""
    winner = winner or random.Random(entrants).choice
    players = [f"{seed:03}" for seed in range(entrants)]
    tournament = Tournament(
        code="CODE",
        director="",
        director_login="",
        setup=RoomSetup(game="any", seats=seats, rules={}, clock=1, public=False, bot_chat=False),
        game_title="Any",
        format=format,
        swiss_rounds=rounds,
        games=1,
        most_entrants=entrants,
        created_at=0,
        status="playing",
        entrants={one: Entrant(player=one, login=one, bot=True) for one in players},
        schedule=pairing.round_robin(players, seats) if format == "round_robin" else [],
    )
    while not pairing.is_over(tournament):
        paired = pairing.next_round(tournament)
        placed = [*paired.byes, *(one for table in paired.tables for one in table.players)]
        assert sorted(placed) == tournament.contenders()
        tournament = tournament.replace(rounds=[*tournament.rounds, paired])
        for index, table in enumerate(paired.tables):
            assert 2 <= len(table.players) <= seats
            won = winner(table.players)
            score = Score(game_id="game", points={one: float(one == won) for one in table.players})
            tournament = tournament.with_table(
                index, table.replace(scores=[score], done=True, advances=won)
            )
    return tournament


def groups(tournament):
    return [table.players for one in tournament.rounds for table in one.tables]


@pytest.mark.parametrize("entrants", [2, 3, 6, 9, 12])
def test_a_round_robin_of_pairs_meets_once_and_shares_the_first_seat(entrants):
    played = groups(played_out("round_robin", entrants, 2))
    assert list(meetings(played).values()) == [1] * math.comb(entrants, 2)
    firsts = Counter(first for first, _ in played)
    assert set(firsts.values()) <= {(entrants - 1) // 2, entrants // 2}


@pytest.mark.parametrize(("entrants", "seats"), [(2, 5), (4, 3), (9, 4), (13, 5), (32, 4)])
def test_a_round_robin_at_larger_tables_has_everybody_meet_and_play_as_often(entrants, seats):
    played = groups(played_out("round_robin", entrants, seats))
    assert len(meetings(played)) == math.comb(entrants, 2)
    assert len(set(Counter(one for group in played for one in group).values())) == 1


@pytest.mark.parametrize(
    ("entrants", "rounds"), [(4, 3), (7, 4), (9, 5), (16, 8), (33, 6), (97, 8)]
)
def test_a_swiss_repeats_no_pairing_and_no_bye(entrants, rounds):
    tournament = played_out("swiss", entrants, 2, rounds)
    assert set(meetings(groups(tournament)).values()) == {1}
    byes = [player for one in tournament.rounds for player in one.byes]
    assert len(set(byes)) == len(byes) == rounds * (entrants % 2)


def test_a_swiss_pairs_like_with_like():
    points = [tally.points for tally in standings(played_out("swiss", 16, 2))]
    assert Counter(points) == {4: 1, 3: 4, 2: 6, 1: 4, 0: 1}


def test_a_large_swiss_is_matched_in_small_bands(monkeypatch):
    sizes, matching = [], networkx.max_weight_matching

    def counting(graph, **options):
        sizes.append(len(graph))
        return matching(graph, **options)

    monkeypatch.setattr(networkx, "max_weight_matching", counting)
    points = [tally.points for tally in standings(played_out("swiss", 256, 2, 3))]
    assert Counter(points) == {3: 32, 2: 96, 1: 96, 0: 32}
    assert set(sizes) == {32}


def test_a_swiss_at_larger_tables_keeps_acquaintances_apart():
    assert set(meetings(groups(played_out("swiss", 33, 4, rounds=3))).values()) == {1}


@pytest.mark.parametrize("seats", [2, 3, 4, 7])
def test_a_knockout_of_any_size_leaves_one(seats):
    for entrants in range(2, 30):
        tournament = played_out("knockout", entrants, seats, winner=min)
        assert tournament.contenders() == ["000"]
        assert "001" in groups(tournament)[-1], "the top seeds meet last"


def test_tie_breaks_are_as_published():
    beats = {("000", "001"), ("000", "002"), ("001", "002"), ("001", "003"), ("002", "003")}
    tournament = played_out(
        "round_robin",
        4,
        2,
        winner=lambda two: min(two) if tuple(sorted(two)) in beats else max(two),
    )
    table = [(one.player, one.points, one.tie_breaks, one.rank) for one in standings(tournament)]
    assert table == [
        ("000", 2, [3, 2], 1),
        ("001", 2, [2, 2], 2),
        ("003", 1, [2, 1], 3),
        ("002", 1, [1, 1], 4),
    ]
