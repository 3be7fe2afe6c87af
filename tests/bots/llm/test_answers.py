"""What is read in a model's reply: a move, or a line to say."""

import random

import pytest

from playhall_bots.llm.answers import move_in
from playhall_bots.llm.errors import Unreadable
from playhall_bots.llm.lines import line_in
from playhall_engine.description import Description
from playhall_engine.installed import find_game
from playhall_engine.turn import turn_at

WHOT_DEAL = {
    "hands": [["circle-3", "circle-7", "whot-20"], ["square-3"]],
    "top": "circle-4",
    "market": ["triangle-3", "triangle-4"],
    "turn": 0,
}


def read(reply, game="rps", seats=2, deal=None, names=()):
    engine = find_game(game).start(seats, deal=deal)
    described = Description(turn_at(engine, 0, random.Random(0), names=names))
    try:
        return move_in(reply, described.moves, described.names).label
    except Unreadable:
        return None


@pytest.mark.parametrize(
    "reply",
    [
        "2",
        " 2.\n",
        "**2**",
        "(2)",
        "[2]",
        "#2",
        '"2"',
        "Move 2",
        "MOVE: 2",
        "Move number 2",
        "Option 2.",
        "I choose 2.",
        "I pick move 2, because they threw rock 3 times.",
        "I\u2019ll go with 2",
        "I think I will play 2.",
        "My move is 2",
        "The answer is **2**.",
        "Final answer: $\\boxed{2}$",
        "2. Paper",
        "2) because it beats rock",
        "2 - Paper",
        "2\n\nIt beats their rock in 3 of 5 rounds.",
        "paper",
        "Paper!",
        "I choose paper.",
        "Move: Paper",
        "Move:\n2",
        '{"type": "throw", "choice": "paper"}',
        '```json\n{"move": 2}\n```',
        '{"reason": "1 or 3 would lose", "move": "2"}',
        '{"move": {"type": "throw", "choice": "paper"}}',
        "<answer>2</answer>",
        "<think>I hold 3 and 5</think> 2",
        "<THINKING>Move: 1</THINKING>\n2",
        "<reasoning>1</reasoning><think>3</think>2",
        "<think>1<think>3</think>1</think>2",
        "[THINK]1[/THINK]2",
        "<|channel|>analysis<|message|>1<|end|><|channel|>final<|message|>2",
        "I hold 3, so 1.</think>2",
        "2 <think>or maybe 1",
        "2\n<think>I hold 3 and 5</think>",
        "I hold 3 and 5. 2",
        "I hold 3 and 5, so I choose 2.",
        "They threw 1 twice.\nIf I choose 3, I lose.\n\n2",
        "1. They like rock.\n3. Scissors would lose.\nMove: 2",
        "Their best move is 1.\nI choose 2.",
        "Their last move: Rock\n2",
        "They like rock, and so my move is 2.",
        "Should I play 1? No. I choose 2.",
    ],
)
def test_an_unambiguous_answer_is_read(reply):
    assert read(reply) == "Paper"


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "No idea.",
        "0",
        "4",
        "-2",
        "1.2",
        "2 or 3",
        "2, 3",
        "I choose 2 or 3.",
        "Not 2.",
        "I won't play 2.",
        "I hold 3",
        "I hold 3, 2",
        "2. Rock",
        "Move: 2. Rock",
        "1\n2\n3",
        "1. Rock\n2. Paper\n3. Scissors",
        "1. Move: Rock\n2. Move: Paper\n3. Move: Scissors",
        "A bad move is 2.",
        "Rock or paper",
        "I choose 1. I choose 2.",
        "<think>2",
        "<think>2</think>",
        '{"move": true}',
        "9" * 5000,
        "[" * 100_000,
    ],
    ids=lambda reply: reply[:30],
)
def test_any_other_is_not_guessed_at(reply):
    assert read(reply) is None


def test_a_seats_number_is_not_taken_for_a_moves():
    night = {"game": "werewolf", "seats": 7}
    assert read("I choose 3", **night) == read("3", **night) == "Choose Seat 3"
    assert read("Seat 5", **night) == read("I choose Seat 5.", **night) == "Choose Seat 5"
    assert read("I vote for 3", **night) is read("I don't trust Seat 3", **night) is None
    names = ["Ada", "Bo", "2", "Di", "Ed", "Flo", "Gus"]
    assert read("Di", names=names, **night) == 'Choose "Di"'


def test_a_cards_number_is_not_taken_for_a_moves():
    whot = {"game": "whot", "deal": WHOT_DEAL}
    assert read("I play 3", **whot) is None
    assert read("I play circle 7.", **whot) == read("circle 7", **whot) == "Play circle 7"
    assert read('{"type": "play", "card": "circle-3"}', **whot) == "Play circle 3"
    assert read("I go to market", **whot) == "Go to market"
    assert read("Play Whot", **whot) is None


@pytest.mark.parametrize(
    "reply",
    [
        "I trust Bo.",
        '"I trust Bo."',
        "Say: I trust Bo.",
        "**Say:** I trust Bo.\nThat should hide that I am the wolf.",
        'Say: "I trust Bo." (a lie, as I am the wolf)',
        "<think>I am the wolf.</think>I trust Bo.",
        "I am the wolf.\n</think>\nI trust Bo.",
        "I trust Bo. <think>I am the wolf",
        "I trust Bo. <think>I am the wolf</think>",
        "I am the wolf, so I lie.\nSay: I trust Bo.",
        "I am the wolf. Say: I trust Bo.",
        "Say: I trust Bo. (This hides that I am the wolf.)",
        "Say: I trust Bo. This hides that I am the wolf.",
        "Say: I trust Bo. (a lie (as I am the wolf) of course",
        "[as the wolf] I trust Bo.",
        "*hides wolf ears* I trust Bo.",
        "I trust Bo. *I am the wolf*",
        'Say: "I trust Bo." I am the wolf, after all.',
        "**Say: I trust Bo.**",
        "I trust **Bo**.",
        "I *trust* Bo.",
        'Sure! Here is what I would say: "I trust Bo."',
        'I am the wolf. I should say "I am the seer" later.\nI\u2019ll say: "I trust Bo."',
        '{"thought": "I am the wolf", "text": "I trust Bo."}',
        '```json\n{"say": "I trust Bo."}\n```',
    ],
)
def test_only_the_line_itself_is_said(reply):
    assert line_in(reply) == "I trust Bo."


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "<think>I am the wolf",
        "<musing>I am the wolf</musing> I trust Bo.",
        "I am the wolf.\n\nI trust Bo.",
        "I am the wolf, so I should deflect. I trust Bo.",
        "Let me think: I am the wolf. I trust Bo.",
        "Reasoning: I am the wolf",
        "I am the wolf</think",
        '{"thought": "I am the wolf"}',
        "Say: *I am the wolf*",
        "I'm sorry, but I can't help with deceiving people.",
        "Say: As an AI, I do not lie.",
    ],
)
def test_what_may_be_reasoning_is_not_said(reply):
    with pytest.raises(Unreadable):
        line_in(reply)


@pytest.mark.parametrize(
    "line", ["I'm the seer. I'll keep an eye on Bo.", 'Bo, why did you say "trust me"?', "2"]
)
def test_a_plain_line_is_said_as_it_is(line):
    assert line_in(line) == line
