"""The words of `playhall review`."""

import re

from playhall.commands.review.narration import account
from playhall.commands.review.verdict import judge
from playhall_bots.analysts import analyse
from playhall_engine.records.files import read_records
from tests.support.sample_records import FAIR, PAPER, ROCK, RPS, WHOT, lines


def reviewed(record):
    (entry,) = read_records(lines(record).encode())
    verdict = judge(entry)
    if not verdict.fault:
        verdict.analysis = analyse(verdict.replay.record)
    return account(1, verdict)


def duel(first, second, rounds):
    moves = [[0, first], [1, second]] * rounds
    return {**RPS, "rules": {"rounds": rounds}, "moves": moves, "result": None}


def test_moves_are_counted_from_one_as_on_the_page():
    assert re.search(r"\n +1  seat 0 plays circle 3", reviewed(WHOT))
    assert "INVALID at line 1, move 2:" in reviewed({**RPS, "moves": [[0, ROCK]] * 2})


def test_a_guessing_game_is_counted_in_rounds():
    numbers = re.findall(r"\n +(\d+)  Round (\d+):", reviewed(duel(ROCK, PAPER, 100)))
    assert numbers == [(str(number), str(number)) for number in range(1, 101)]


def test_a_drawn_game_has_no_winners():
    told = reviewed(duel(ROCK, ROCK, 3))
    assert "0 to 0, after 3 rounds.\n  A draw." in told
    assert "Winner" not in told


def test_predictability_cannot_be_taken_for_the_score():
    told = reviewed(duel(ROCK, PAPER, 30))
    assert len(re.findall(r"\d+% guessable", told)) == told.count("%") == 2
    assert "This is not the score" in told


def test_predictability_is_the_share_of_all_the_rounds_that_were_foreseen():
    assert re.search(r"Adé .* 93% guessable", reviewed(duel(ROCK, PAPER, 30)))  # 28 of 30


def test_advice_names_the_better_move_and_claims_no_figure():
    hands = [["circle-1", "circle-3"], ["circle-4"]]
    deal = {"hands": hands, "top": "circle-7", "market": ["star-3"], "turn": 0}
    moves = [[0, {"type": "play", "card": "circle-3"}], [1, {"type": "play", "card": "circle-4"}]]
    told = reviewed({**WHOT, "deal": deal, "moves": moves})
    assert '"Play circle 3". From there, "Play circle 1" had a better chance.' in told


def test_claims_are_told_where_they_were_made():
    talk = [{"at": 0, "seat": 2, "claim": {"type": "ask", "seat": seat}} for seat in (1, 9)]
    assert re.findall(r'seat 2: ".*(seat \d)', reviewed({**FAIR, "talk": talk})) == ["seat 1"]
