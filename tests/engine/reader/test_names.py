"""Finding names, and spelling out slang."""

import pytest

from playhall_engine.reader.names import seats_named
from playhall_engine.reader.text import normalise

PEOPLE = ("Mary Reed", "Mary Blake", "Christopher Diaz", "Will", "Bo", "Bo 2", "Zoë", "Liam")
SCRIPTS = ("Иван", "小明", "प्रिया", "محمد", "\N{FOX FACE}", "x_Kai_x")
NUMBERED = tuple(f"Seat {number}" for number in range(1, 13))


@pytest.mark.parametrize(
    ("names", "text", "seats"),
    [
        (PEOPLE, "mary reed and Blake", [0, 1]),
        (PEOPLE, "Mary is evil", []),
        (PEOPLE, "chris", [2]),
        (PEOPLE, "Christoper lied", [2]),
        (PEOPLE, "diaz's vote", [2]),
        (PEOPLE, "I will vote", []),
        (PEOPLE, "Will you all vote?", []),
        (PEOPLE, "I will vote will", [3]),
        (PEOPLE, "Will, why?", [3]),
        (PEOPLE, "bo 2 backs bo", [5, 4]),
        (PEOPLE, "@ZOE", [6]),
        (PEOPLE, "what a liar", []),
        (("Gift", "Hope"), "are you good gift", [0]),
        (("Gift", "Hope"), "I hope that's a gift", []),
        (("Gift", "Hope"), "hope do you trust me", [1]),
        (SCRIPTS, "иван is evil", [0]),
        (SCRIPTS, "我觉得小明是狼", [1]),
        (SCRIPTS, "vote प्रिया or محمد", [2, 3]),
        (SCRIPTS, "\N{FOX FACE} and kai", [4, 5]),
        (NUMBERED, "seat 12 and seat1", [11, 0]),
        (NUMBERED, "3 is evil", [2]),
        (NUMBERED, "quest 3 is next, in any seat", []),
    ],
)
def test_the_seats_that_a_text_names(names, text, seats):
    assert seats_named(text, names) == seats


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Y'all r SUS?!", "you all are sus ?"),
        ("ur sus, what’s ur role", "you are sus , what is your role"),
        ("i don t know, noooo", "i do not know , noo"),
        ("\uff22o's team isn't", "bo 's team is not"),
    ],
)
def test_normalising(text, plain):
    assert normalise(text) == plain
