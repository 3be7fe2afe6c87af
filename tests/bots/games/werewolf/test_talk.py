"""How `elder` replies to people. Seats are those of `NINE`."""

import random

from playhall_bots.games.werewolf.elder.player import ElderBot
from playhall_bots.social.questions import question_in
from playhall_protocol.talk import RoleClaim, SawClaim, SideClaim, VoteClaim
from playhall_protocol.to_server import Say
from tests.support.villages import first_day

WOLF, OTHER_WOLF, TRAITOR, SEER, GUARD, MEDIUM, VILLAGER, PERSON = range(8)
NAMES = ["Ada", "Bo", "Cy", "Di", "Efe", "Femi", "Gift", "Hauwa", "Ife"]


def reply(table, bot, seat, text, speaker=PERSON, to=None):
    """Type a line, and return the bot's reply as the others hear it."""

    def say(seat, request):
        line = table.referee.talk.make_line(seat, request, NAMES[seat], None, NAMES)
        table.referee.talk.add_line(line)
        return line

    line = say(speaker, Say(text=text, to=to))
    turn = table.referee.turn(seat, random.Random(0), names=NAMES)
    return [say(seat, Say(**one)) for one in bot.reply(turn, question_in(line, turn))]


def test_a_seer_who_is_put_up_first_on_day_1_claims_and_reports():
    lines = reply(first_day(night={SEER: GUARD}), ElderBot(), SEER, "lets vote Di")
    assert [line.claim for line in lines] == [
        RoleClaim(role="seer"),
        SawClaim(seat=GUARD, evil=False),
    ]


def test_an_accused_villager_defends_itself():
    (line,) = reply(first_day(), ElderBot(), VILLAGER, "Gift ur sus")
    assert line.claim == SideClaim(seat=VILLAGER, evil=False)


def test_every_hidden_role_gives_the_same_answer_about_its_role():
    seats = WOLF, GUARD, MEDIUM, VILLAGER
    texts = {reply(first_day(), ElderBot(), seat, "what is your role?")[0].text for seat in seats}
    assert len(texts) == 1


def test_a_typed_seer_claim_is_answered_and_followed():
    table, bot = first_day(), ElderBot()
    (line,) = reply(table, bot, VILLAGER, "I'm the seer, I checked Bo and they're a wolf")
    assert "That points to Bo" in line.text
    (line,) = reply(table, bot, VILLAGER, "Gift who are you voting for")
    assert line.claim == VoteClaim(seat=OTHER_WOLF)
    assert bot.choose(table.turn(VILLAGER)).target == OTHER_WOLF


def test_it_may_argue_with_a_partner_but_kills_whom_they_name():
    for victim in range(TRAITOR, 9):
        table, bot = first_day(), ElderBot()
        table.seer(SEER, 8)
        table.finish()
        (line,) = reply(table, bot, OTHER_WOLF, f"kill {NAMES[victim]}", WOLF, "wolves")
        assert (line.to, line.claim) == ("wolves", VoteClaim(seat=victim))
        assert bot.choose(table.turn(OTHER_WOLF)).target == victim
