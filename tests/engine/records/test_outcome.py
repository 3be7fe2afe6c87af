"""Deciding an outcome, and the words for it."""

import pytest
from pydantic import ValidationError

from playhall import Result
from playhall_engine.outcome_words import outcome_words
from playhall_engine.records.outcome import decide
from playhall_protocol.records import Record

NAMES = ["Ada", "Bo", "Cy", "Dee"]
TEAMS = {"red": [0, 1], "blue": [2, 3]}
CREW = {"crew": [0, 1]}


def ended(seats, winners, **fields):
    result = None if winners is None else {"winners": winners, "reason": "done"}
    return Record.model_validate({"game": "any", "seats": seats, "result": result, **fields})


@pytest.mark.parametrize(
    ("seats", "winners", "sides", "forfeits", "verdicts", "headline"),
    [
        (2, [1], {}, [], "lost won", "Bo wins"),
        (2, [0, 1], {}, [], "drew drew", "A draw"),
        (2, [], {}, [], "drew drew", "A draw"),
        (3, [0, 2], {}, [], "won lost won", "Ada and Cy share the win"),
        (4, [0, 1, 2, 3], TEAMS, [], "drew drew drew drew", "A draw"),
        (2, [0, 1], CREW, [], "won won", "Everyone wins!"),
        (2, [], CREW, [], "lost lost", "Everyone loses"),
        (2, [], CREW, [1], "lost forfeited", "Everyone loses"),
        (1, [0], {}, [], "won", "Ada wins"),
        (1, [], {}, [], "lost", "Nobody wins"),
        (2, [1], {}, [1], "won forfeited", "Ada wins by forfeit"),
        (2, [0, 1], {}, [1], "won forfeited", "Ada wins by forfeit"),
        (2, [0], {}, [1], "won forfeited", "Ada wins"),
        (2, [0], {}, [0, 1], "forfeited forfeited", "Nobody wins"),
        (3, [2], {}, [2], "drew drew forfeited", "A draw by forfeit"),
        (3, [0], {}, [2], "won lost forfeited", "Ada wins"),
        (4, [0, 1], TEAMS, [1], "won forfeited lost lost", "Ada wins"),
        (3, [2], CREW, [2], "won won forfeited", "Ada and Bo share the win by forfeit"),
    ],
)
def test_a_game_played_to_its_end(seats, winners, sides, forfeits, verdicts, headline):
    outcome = decide(ended(seats, winners), sides, dict.fromkeys(forfeits, "withdrew"))
    assert [one.verdict for one in outcome.seats] == verdicts.split()
    assert outcome_words(outcome, NAMES, None).headline == headline


@pytest.mark.parametrize(
    ("fields", "verdicts", "unrated"),
    [
        ({}, "stopped stopped stopped stopped", "stopped"),
        ({"abandoned_by": 0}, "forfeited stopped stopped stopped", None),
        ({"abandoned_by": 0, "anonymous": True}, "forfeited lost won won", None),  # in the arena
    ],
)
def test_a_game_that_was_cut_short(fields, verdicts, unrated):
    outcome = decide(ended(4, None, aborted=True, **fields), TEAMS, {})
    assert ([one.verdict for one in outcome.seats], outcome.unrated) == (verdicts.split(), unrated)


@pytest.mark.parametrize(("assisted", "cause"), [([0, 1], None), ([0, 1, 2], "absent")])
def test_a_seat_forfeits_once_most_of_its_moves_were_made_for_it(assisted, cause):
    record = ended(2, [0], moves=[[0, {}]] * 4, assisted=assisted)
    assert decide(record, {}, {}).seats[0].cause == cause


def test_each_viewer_is_told_in_the_second_person():
    outcome = decide(ended(2, [1]), {}, {1: "removed"})
    told = [outcome_words(outcome, NAMES, seat) for seat in (0, 1)]
    assert [(words.headline, words.notes) for words in told] == [
        ("You win by forfeit!", ["Forfeit: Bo was removed."]),
        ("You forfeit", ["Forfeit: you were removed."]),
    ]


def test_a_result_refuses_a_field_that_it_lacks_and_a_score_that_cannot_be_sent():
    for fields in ({"points": [1, 2]}, {"scores": [float("nan"), 0]}, {"scores": ["1", 0]}):
        with pytest.raises(ValidationError, match=next(iter(fields))):
            Result(winners=[0], reason="done", **fields)


def test_a_file_may_still_have_keys_of_its_own():
    result = {"winners": [0], "reason": "done", "note": "close"}
    record = ended(2, None, result=result, outcome="a good one")
    assert (record.result, record.outcome) == (Result(winners=[0], reason="done"), None)
