"""Which bots answer a line. Ada and Di are people, and Bo, Cy and Efe are bots."""

from dataclasses import replace

import pytest

from playhall_bots.social.addressing import Company, Exchanges
from playhall_bots.social.questions import read_line
from playhall_games.werewolf import WEREWOLF
from playhall_protocol.talk import Chat, RoleClaim, VoteClaim

NAMES = ["Ada", "Bo", "Cy", "Di", "Efe"]
ADA, BO, CY, DI, EFE = range(5)
COMPANY = Company(bots=[BO, CY, EFE], bystanders=[], silenced=[], people=2, bot_chat=True)


class Table:
    def __init__(self, **changes):
        self.company, self.exchanges, self.talk = replace(COMPANY, **changes), Exchanges(), []

    def says(self, seat, text, claim=None):
        """Add a line, and return the bots that answer it."""
        line = Chat(name=NAMES[seat], player=NAMES[seat], seat=seat, text=text, claim=claim)
        seats = []
        if seat in (ADA, DI):
            reading = read_line(line, NAMES, WEREWOLF.vocabulary)
            seats, self.questions = self.exchanges.route(line, reading, self.talk, self.company)
        self.talk.append(line)
        return seats


@pytest.mark.parametrize(
    ("text", "seats"),
    [
        ("Bo, what do you think of Cy?", [BO]),
        ("Bo and Cy, are you good?", [BO, CY]),
        ("lets vote Efe", [EFE]),
        ("why did Cy vote for me", [CY]),
        ("Di, who do you suspect?", []),
        ("lol", []),
        ("my cat is on the keyboard", []),
    ],
)
def test_a_line_reaches_the_bots_that_it_concerns(text, seats):
    assert Table().says(ADA, text) == seats


def test_a_question_to_the_table_gets_one_or_two_answers():
    assert len(Table().says(ADA, "who died?")) == 1
    assert len(Table().says(ADA, "hi everyone!")) == 1
    assert len(Table().says(ADA, "who do you all suspect?")) == 2
    assert Table().says(ADA, "is Bo evil?") in ([CY], [EFE])


def test_you_and_why_follow_the_running_exchange():
    table = Table()
    table.says(ADA, "Cy who do you suspect")
    table.says(CY, "Efe, maybe.")
    table.says(BO, "Hm.")
    assert table.says(ADA, "why?") == [CY]
    assert table.says(ADA, "and who do you trust") == [CY]
    table.says(EFE, "Vote Di!", VoteClaim(seat=DI))
    assert table.says(DI, "why?") == [EFE]


def test_bots_stay_out_of_an_exchange_between_people():
    table = Table()
    table.says(DI, "Ada, are you a wolf?")
    assert table.says(ADA, "no, are you?") == []
    assert table.says(DI, "why should I trust you") == []


def test_among_people_a_role_claim_always_gets_a_reaction_and_an_opinion_only_now_and_then():
    table = Table()
    assert len(table.says(ADA, "Di is sus")) == 1
    table.says(BO, "Could be.")
    assert table.says(DI, "Ada is sus") == []
    assert len(table.says(DI, "I'm the seer", RoleClaim(role="seer"))) == 1


def test_without_bot_chat_only_a_question_or_a_name_gets_an_answer():
    table = Table(bot_chat=False, people=1)
    assert table.says(ADA, "Di is sus") == []
    assert table.says(ADA, "hi Bo") == [BO]
    assert len(table.says(ADA, "who should we vote for")) == 1


def test_another_bot_says_that_the_dead_cannot_answer():
    table = Table(bots=[CY], silenced=[BO, EFE])
    assert table.says(ADA, "Bo, why?") == [CY]
    assert [one.topic for one in table.questions] == ["absent"]
