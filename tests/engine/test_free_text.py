"""Moves with a typed field: what becomes of the text, and who judges it."""

import random
from dataclasses import replace
from typing import Annotated

import pytest
from pydantic import create_model

from playhall import Bot, Engine, FreeText, Refused
from playhall_bots.kit.bot import ask
from playhall_bots.kit.faults import BotFault
from playhall_engine.installed import installed
from playhall_engine.turn import turn_at
from tests.support.plugins import example

IMPOSTOR = example("impostor").IMPOSTOR


@pytest.fixture(autouse=True)
def games(monkeypatch):
    monkeypatch.setitem(installed().games, "impostor", IMPOSTOR)


def clue(word):
    return {"type": "clue", "word": word}


def first_turn():
    engine = IMPOSTOR.start(3)
    return turn_at(engine, engine.to_move()[0], random.Random(0))


def saying(word):
    return type("Sayer", (Bot,), {"choose": lambda self, turn: clue(word)})()


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  full\xa0 moon ", "full moon"),
        ("x" * 20 + " ", "x" * 20),
        ("o’clock", "o'clock"),
        ("cafe\u0301", "caf\xe9"),
        ("a\x1b[2J\nb\u202ec", "a [2J b c"),
        ("mo\u200bon", "moon"),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ("<b>{x}</b>", "<b>{x}</b>"),
        ("{\u200b1}", "{\u20601}"),
        ("{1}" + "x" * 17, "{\u20601}" + "x" * 17),
    ],
)
def test_text_is_tidied_once_and_for_all(typed, kept):
    assert IMPOSTOR.parse_move(clue(typed)).word == IMPOSTOR.parse_move(clue(kept)).word == kept


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (" \u200b\u200d\n", "is empty"),
        ("x" * 21, r"is too long \(at most 20\)"),
        ("a" + "\u0301\u0316" * 4000, "is too long"),
        (7, "should be a valid string"),
    ],
)
def test_bad_text_is_refused(typed, reason):
    with pytest.raises(Refused, match=f"word: {reason}"):
        IMPOSTOR.parse_move(clue(typed), request=True)


def test_only_a_bounded_string_can_be_typed():
    with pytest.raises(ValueError, match="from 1 to 500"):
        FreeText("Essay", max_length=501)
    with pytest.raises(TypeError, match="of the type str"):
        create_model("Count", count=Annotated[int, FreeText("Count", max_length=3)])


def test_text_is_not_judged_when_the_rest_of_the_move_is_illegal():
    engine = IMPOSTOR.start(3)
    while engine.phase() == "clues":
        engine.play(engine.waiting[0], engine.moves(engine.waiting[0])[0])
    with pytest.raises(Refused, match="not one of your legal moves"):
        engine.play(0, IMPOSTOR.parse_move(clue("moonbeam")))


def test_a_bot_can_try_its_text_without_disturbing_its_randomness():
    turn = first_turn()
    assert turn.why_illegal(clue("moonbeam")) is None
    assert turn.why_illegal(clue("full moon")) == "a clue is one word"
    assert turn.rng.random() == random.Random(0).random()
    with pytest.raises(Refused, match="one word"):
        turn.sample().play(turn.seat, clue("full moon"))


def test_a_bots_refused_text_is_a_fault_that_gives_the_reason_and_not_the_text():
    assert ask(saying("moonbeam"), first_turn()).word == "moonbeam"
    with pytest.raises(BotFault, match="a clue is one word") as fault:
        ask(saying("full moon"), first_turn())
    assert "full moon" not in str(fault.value)


def test_without_fill_in_the_text_is_left_to_the_real_game(monkeypatch):
    engine = type("Unsampled", (IMPOSTOR.engine,), {"fill_in": Engine.fill_in})
    monkeypatch.setitem(installed().games, "impostor", replace(IMPOSTOR, engine=engine))
    assert ask(saying("full moon"), first_turn()).word == "full moon"
