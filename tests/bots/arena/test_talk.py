"""`Bot.talk` in the arena."""

import json
import random

import pytest

from playhall_bots.arena.game import play_game
from playhall_bots.arena.match import Match
from playhall_bots.kit import talk
from playhall_bots.random_bot import RandomBot
from playhall_engine.installed import find_game

RULES = find_game("avalon").parse_rules(5)


@pytest.fixture(autouse=True)
def no_earlier_warnings():
    talk.warn_once.cache_clear()


def talker(say):
    return type("Talker", (RandomBot,), {"talk": lambda self, turn: say(turn)})


def play(*classes):
    bots = [bot() for bot in (*classes, *[RandomBot] * 5)[:5]]
    return play_game("avalon", RULES, bots, bytes(32), [random.Random(seat) for seat in range(5)])


def accuse(turn):
    if not turn.result and not turn.talk:
        return [{"claim": {"type": "side", "seat": 1, "evil": turn.rng.random() < 2}}]
    return None


def test_a_claim_is_worded_heard_and_recorded_and_changes_no_move():
    heard = []

    class Listener(RandomBot):
        def choose(self, turn):
            heard.append([line.claim.seat for line in turn.talk])
            return super().choose(turn)

    played = play(talker(accuse), Listener)
    assert "Seat 1" in played.talk[0].text
    assert heard and all(seats == [1] for seats in heard)
    assert played.moves == play().moves
    match = Match("avalon", RULES, ("a",) * 5, games=1, seed=0, recorded=True)
    record = json.loads(match.play(0, [talker(accuse), *[RandomBot] * 4]).record)
    claim = {"type": "side", "seat": 1, "evil": True}
    assert record["talk"] == [{"at": 0, "seat": 0, "claim": claim}]


def test_it_is_called_at_the_deal_after_events_and_once_at_the_end():
    turns = []

    class Quiet(RandomBot):
        async def talk(self, turn):
            turns.append(turn)

    played = play(Quiet)
    assert [len(turn.history) for turn in turns] == list(range(len(turns)))
    assert [turn.result for turn in turns] == [None] * (len(turns) - 1) + [played.result]


def test_bots_that_always_ask_each_other_fall_silent():
    def ask_on(turn):
        return [{"claim": {"type": "ask", "seat": (turn.seat + 1) % 5}}, {"text": "Well?"}] * 5

    played = play(*[talker(ask_on)] * 5)
    first = [line for line in played.talk if line.at == 0 and line.seat == 0]
    assert talk.LINES_UNASKED <= len(first) <= talk.LINES_UNASKED + talk.ANSWERS_TO_BOTS


@pytest.mark.parametrize(
    ("say", "told"),
    [
        (lambda turn: [{"claim": {"type": "side", "seat": 9, "evil": True}}], "no seat 9"),
        (lambda turn: [{"claim": {"type": "role", "role": "wizard"}}], "no role 'wizard'"),
        (lambda turn: [{"text": "Psst", "to": "wolves"}], "channel 'wolves'"),
        (lambda turn: [{"words": "Hello"}], "words"),
        (lambda turn: [{"text": "x" * 501}], "500"),
        (lambda turn: 7, "a line is a dict"),
        (lambda turn: 1 / 0, "Talker.talk raised ZeroDivisionError"),
    ],
)
def test_a_bad_line_is_logged_once_and_is_no_fault(say, told, caplog):
    played = play(talker(say))
    assert (played.talk, played.moves) == ([], play().moves)
    assert sum(told in message for message in caplog.messages) == 1
