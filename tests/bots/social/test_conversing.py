"""Answers that fit what a line is about. Ada, in seat 0, types to Bo, in seat 1."""

import random
from dataclasses import replace

import pytest

from playhall_bots.games.werewolf.conversation import before_a_move
from playhall_bots.social.addressing import Company, Exchanges
from playhall_bots.social.phrases import in_second_person
from playhall_bots.social.questions import read_line
from playhall_engine.installed import find_game
from playhall_engine.referee.referee import Referee
from playhall_games.avalon import AVALON
from playhall_games.werewolf import WEREWOLF
from playhall_games.werewolf.models import DayVote
from playhall_protocol.talk import Chat, RoleClaim, SideClaim, VoteClaim
from playhall_protocol.to_server import Say
from tests.bots.social.test_answers import NAMES, TABLES, positions, say
from tests.bots.social.test_questions import read


def position(name, fits, seeds=range(40)):
    """Return the first referee and bot of some game at which Bo's turn fits."""
    for seed in seeds:
        for referee, bot in positions(name, seed):
            if fits(referee.turn(1, random.Random(0), names=NAMES)):
                return referee, bot
    raise AssertionError("no game got there")


def answer(name, referee, bot, text, **fields):
    line = say(referee, 0, Say(text=text, **fields))
    question = read_line(line, NAMES, find_game(name).vocabulary).questions[0]
    lines = bot.reply(referee.turn(1, random.Random(0), names=NAMES), question)
    return " ".join(one["text"] for one in lines)


@pytest.mark.parametrize(
    ("typed", "topic"),
    [
        ("*wtf Bo u failed that", "card"),
        ("*Bo results?", "checks"),
        ("*Bo ur awfully quiet", "thoughts"),
        ("*Bo u got anything to say for urself", "side"),
        ("*Bo how did u vote and why", "why_vote"),
        ("who do u guys believe me or Cy", "choice"),
        ("Cy or Chidi?", "choice"),
        ("me + Cy ok?", "team_suggestion"),
        ("thinking me Cy and Chidi, any objections?", "team_suggestion"),
        ("whos leader rn", "recap"),
        ("who said Cy is a wolf?", "who_said"),
        ("if Cy is a wolf then Chidi is fake", "supposition"),
        ("i wouldnt say Cy is innocent", "opinion"),
        ("guard pls protect me tonite", "night_request"),
        ("u fake seer tmrw and ill back u up ok?", "bluff_plan"),
        ("ok ok i lied im not the seer", "retraction"),
        ("so we go Cy then", "order"),
        ("told u so", "gloating"),
        ("lol well that backfired", "dismay"),
        ("gm, slept like a baby", "chatter"),
    ],
)
def test_a_loosely_typed_line_gets_its_topic_and_its_hearer(typed, topic):
    hailed, questions = read(typed.lstrip("*"), WEREWOLF)
    assert (hailed, [one.topic for one in questions]) == ((1,) * typed.startswith("*"), [topic])


def test_and_a_name_puts_the_last_question_to_that_bot():
    exchanges, company = Exchanges(), Company([1, 2, 3], [], [], people=1, bot_chat=True)
    for text in ("Bo who failed it", "and Cy?"):
        line = Chat(name="Ada", seat=0, player="ada", text=text)
        seats, questions = exchanges.route(line, read(text, AVALON), [], company)
    assert (seats, questions[0].topic) == ([2], "card")


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("Ada calls me a werewolf.", "You call me a werewolf."),
        (
            "I'm voting for you, Ada. I know what Ada is.",
            "I'm voting for you, Ada. I know what you are.",
        ),
        (
            "I rejected Ada's team. I suspect Ada: they led it.",
            "I rejected your team. I suspect you: you led it.",
        ),
        ("I suspect Adam: they led it.", "I suspect Adam: they led it."),
    ],
)
def test_a_bot_calls_its_hearer_you(said, expected):
    assert in_second_person(said, "Ada") == expected


def test_my_team_is_the_one_that_the_asker_picked():
    def led_by_ada_and_then_another(turn):
        leaders = [event.seat for event in turn.history if event.type == "proposed"]
        return 0 in leaders[:-1] and leaders[-1] != 0 and turn.table.phase == "propose"

    referee, bot = position("avalon", led_by_ada_and_then_another)
    text = answer("avalon", referee, bot, "Bo how did you vote on my team and why")
    assert "your team" in text or ("that team" in text and "you:" in text)


def test_a_bot_says_who_made_a_claim_and_notices_one_withdrawn():
    referee, bot = position("avalon", lambda turn: True)
    say(referee, 3, Say(text="Cy is evil", claim=SideClaim(seat=2, evil=True)))
    assert "Chidi described Cy as evil" in answer("avalon", referee, bot, "who said Cy is evil?")
    say(referee, 0, Say(text="I'm Merlin", claim=RoleClaim(role="merlin")))
    assert "claim" in answer("avalon", referee, bot, "jk jk im not merlin")


def test_a_werewolf_follows_the_victim_that_the_referee_heard():
    def deals_them_the_pack(seed):
        rules = WEREWOLF.parse_rules(7, TABLES["werewolf"][2])
        private = Referee(WEREWOLF.start(7, rules, bytes([seed]) * 32)).turn(1, None).private
        return private.role == "werewolf" and 0 in private.sees

    def hunts_with_ada(turn):
        table, private = turn.table, turn.private
        at_night = table.phase == "night" and table.day and not private.pending
        return (
            private.role == "werewolf"
            and 0 in private.sees
            and at_night
            and {0, 1} < {*table.alive}
            and len(turn.history) > 1
        )

    referee, bot = position("werewolf", hunts_with_ada, filter(deals_them_the_pack, range(256)))
    for seat in referee.turn(1, random.Random(0)).table.alive[2:]:
        typed = f"nah not them, guard will be on the seer. go {NAMES[seat]}"
        text = answer("werewolf", referee, bot, typed, to="wolves", claim=VoteClaim(seat=seat))
        assert f"kill {NAMES[seat]}" in text


def test_a_bot_says_so_before_it_votes_otherwise_than_it_said():
    referee, _ = position(
        "werewolf", lambda turn: turn.table.phase == "vote" and 1 in turn.table.alive
    )
    turn = referee.turn(1, random.Random(0), names=NAMES)
    first, second = [seat for seat in turn.table.alive if seat != 1][:2]
    assert before_a_move(replace(turn, talk=[]), DayVote(target=second)) == []
    call = say(referee, 1, Say(text="Vote!", claim=VoteClaim(seat=first)))
    turn = replace(turn, talk=[call])
    assert before_a_move(turn, DayVote(target=first)) == []
    (warning,) = before_a_move(turn, DayVote(target=second))
    assert warning["claim"] == VoteClaim(seat=second)
