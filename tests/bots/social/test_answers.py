"""Every kind of line gets an answer from every kind of bot, at any point of a game."""

import random
from dataclasses import replace

import pytest

from playhall_bots.arena.game import play_game
from playhall_bots.catalogue import load_bot
from playhall_bots.games.avalon import conversation as avalon
from playhall_bots.games.werewolf import conversation as werewolf
from playhall_bots.social.questions import read_line
from playhall_engine.installed import find_game
from playhall_engine.referee.referee import PlayedMove, Referee
from playhall_protocol.to_server import Say
from tests.bots.social.test_questions import AVALON_ONLY, EITHER_GAME, WEREWOLF_ONLY

NAMES = ["Ada", "Bo", "Cy", "Chidi", "Emeka", "Femi", "Gift"]
LINES = [
    *(
        typed.lstrip("*")
        for examples in (EITHER_GAME, AVALON_ONLY, WEREWOLF_ONLY)
        for lines in examples.values()
        for typed in lines.split(" | ")
    ),
    *("I'm Merlin", "I'm Percival", "I'm the seer, I checked Cy and they're clean", "I'm evil"),
    *("I'm the seer and Bo is a wolf", "I am a werewolf", "Cy", "why did you pick Ada"),
]
TABLES = {
    "avalon": (avalon, "sleuth", {"roles": ["merlin", "percival", "assassin"], "lady": True}),
    "werewolf": (werewolf, "elder", {"roles": ["werewolf", "werewolf", "seer", "guard"]}),
}


def positions(name, seed):
    """Yield a referee and Bo's bot before each move of a game between bots."""
    game, (_, kind, options) = find_game(name), TABLES[name]
    rules, bot_class = game.parse_rules(7, options), load_bot(kind).bot_class
    rngs = [random.Random(seat) for seat in range(7)]
    played = play_game(name, rules, [bot_class() for _ in rngs], bytes([seed]) * 32, rngs)
    referee, bot = Referee(game.start(7, rules, bytes([seed]) * 32)), bot_class()
    for number, (seat, move) in enumerate(played.moves):
        for said in played.talk:
            if said.at == number:
                say(referee, said.seat, Say(claim=said.claim, to=said.to, text=said.text))
        yield referee, bot
        referee.play(PlayedMove(seat=seat, move=move))


def say(referee, seat, request):
    line = referee.talk.make_line(seat, request, NAMES[seat], None, NAMES)
    referee.talk.add_line(line)
    return line


def exchanges(name, seed, lines_a_move):
    """Yield Bo's turn, its bot and a question, on a channel where Ada and Bo may both speak."""
    rng, vocabulary = random.Random(seed), find_game(name).vocabulary
    for referee, bot in positions(name, seed):
        channels = sorted({*referee.engine.channels(0)} & {*referee.engine.channels(1)})
        for text in rng.sample(LINES, lines_a_move) if channels else ():
            request = Say(text=text, to=rng.choice(channels))
            line = referee.talk.make_line(0, request, "Ada", None, NAMES)
            turn = referee.turn(1, rng, names=NAMES)
            for question in read_line(line, NAMES, vocabulary).questions:
                yield replace(turn, talk=[*turn.talk, line]), bot, question


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 4))]
)
@pytest.mark.parametrize("name", TABLES)
def test_there_is_always_an_answer_on_the_same_channel(name, seed):
    for turn, bot, question in exchanges(name, seed, 12):
        public = TABLES[name][0].public_answers(turn, question)
        for lines in (bot.reply(turn, question), public.lines(), public.as_a_stand_in()):
            assert {Say(**line).to for line in lines} == {question.channel}, question
            assert all("claim" in line or line["plain"] for line in lines)


@pytest.mark.parametrize("name", TABLES)
def test_a_stand_in_says_the_same_whatever_its_secrets(name):
    def said(turn, question):
        answers = TABLES[name][0].public_answers(replace(turn, rng=random.Random(0)), question)
        return answers.as_a_stand_in()

    secrets = {"role": {"avalon": "merlin", "werewolf": "seer"}[name], "sees": [2, 3]}
    for turn, _, question in exchanges(name, 0, 3):
        lines = said(turn, question)
        assert (
            said(replace(turn, private=turn.private.model_copy(update=secrets)), question) == lines
        )
        assert not any("claim" in line for line in lines)
