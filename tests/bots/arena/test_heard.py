"""Typed claims in the arena, in a contest, and as a seat's bot has them."""

import json
from types import SimpleNamespace

from playhall_bots.arena.contest.game import ContestGame
from playhall_bots.arena.match import Match
from playhall_bots.random_bot import RandomBot
from playhall_bots.seat.view import SeatView
from playhall_bots.social.claims import SeatClaim, claims_made
from playhall_protocol.talk import Chat, SideClaim
from playhall_protocol.to_client import Room
from playhall_protocol.to_server import Say
from tests.bots.arena.test_talk import RULES, play, talker

ACCUSATION = SideClaim(seat=1, evil=True)


def saying(line):
    return talker(lambda turn: None if turn.talk else [line])


def contest():
    """Return a game of Avalon that has begun, and all that its seats have been sent."""
    told = []
    holder = {"player": "p", "room": "ABCDE", "words": False, "last_step": 0, "send": told.append}
    game = ContestGame("avalon", RULES, [SimpleNamespace(**holder)] * 5, bytes(32), 2)
    game.begin()
    return game, told


def test_a_bots_typed_claim_counts_as_a_sent_one_unless_it_is_plain():
    typist = saying("Seat 1 is evil")
    assert claims_made(play(typist).talk) == (SeatClaim(0, ACCUSATION),)
    assert claims_made(play(saying({"text": "Seat 1 is evil", "plain": True})).talk) == ()
    match = Match("avalon", RULES, ("a",) * 5, games=1, seed=0, recorded=True)
    record = json.loads(match.play(0, [typist, *[RandomBot] * 4]).record)
    assert record["talk"] == [{"at": 0, "seat": 0, "claim": ACCUSATION.model_dump()}]


def test_a_contest_hears_a_typed_claim_and_tells_of_its_retraction():
    game, told = contest()
    game.chat(0, Say(text="Seat 1 is evil"))
    assert told[-1]["heard"] == [ACCUSATION.model_dump()]
    game.retract(0)
    assert [message["type"] for message in told[-5:]] == ["retracted"] * 5
    assert game.referee.record(bytes(32)).talk is None


def test_a_seat_that_missed_a_retraction_learns_of_it_from_the_log():
    game, told = contest()
    room = Room.model_validate(next(message for message in told if message["type"] == "room"))
    view = SeatView(room, None, 2)
    game.chat(0, Say(text="Seat 1 is evil"))
    view.take_line(Chat.model_validate(told[-1]))
    game.retract(0)
    view.take_log(game.referee.talk.transcript.heard[2])
    assert [(line.text, line.claims) for line in view.talk] == [("Seat 1 is evil", ())]
