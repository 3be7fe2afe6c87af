"""Whatever is typed, by whomever, the referee takes the line and hears only what may be claimed."""

import random

import pytest

from playhall_engine.installed import find_game
from playhall_engine.referee.referee import Referee
from playhall_engine.referee.talk import check_claim
from playhall_protocol.base import MAX_CHAT_LENGTH
from playhall_protocol.to_server import Say

NAMES = [
    *("Bo", "Bo 2", "bo", "C++", "(", "\\", "[a-", "{3}", "?", "...", "I", "me", "not", "evil"),
    *(
        "Merlin",
        "seer",
        "1",
        "Seat 9",
        "田中太郎",
        "سلمى",
        "İı",
        "ß",
        "😀",
        "\u0301",
        "\u200b",
        "ﷺ",
    ),
    *("\u0301", "\u200b", "x" * 40),
]
TABLES = 20
WORDS = [
    *("I'm", "is", "are", "not", "evil", "good", "sus", "wolf", "merlin", "seer", "checked", "and"),
    *("vote", "kill", "send", "trust", "you", "he", "me too", "why", "all", "but", ",", ".", "?"),
    *("seat 99", "-1", "²", "٣", "9" * 60, "'", "@", "\u00a0"),
]


@pytest.mark.parametrize("name", ["avalon", "werewolf"])
def test_no_name_or_text_loses_a_line_or_yields_a_claim_that_would_be_refused(name):
    rng, game, heard = random.Random(0), find_game(name), 0
    for deal in range(TABLES):
        seats = rng.randint(5, 10)
        engine = game.start(seats, game.parse_rules(seats), deal.to_bytes(32))
        talk, names = Referee(engine).talk, rng.sample(NAMES, seats)
        for _ in range(30):
            parts = rng.choices([*WORDS, *names, *names], k=rng.choice([1, 2, 3, 5, 8, 120]))
            text = f"{rng.choice(['', ' ', ' ', ' ']).join(parts)[: MAX_CHAT_LENGTH - 1]}!"
            seat = rng.randrange(seats)
            say = Say(text=text, to=rng.choice(engine.channels(seat)))
            line = talk.make_line(seat, say, names[seat], None, names)
            talk.add_line(line)
            assert line.text == say.text
            for claim in line.heard:
                check_claim(game, engine, seat, claim)
            heard += len(line.heard)
    assert heard > 0
