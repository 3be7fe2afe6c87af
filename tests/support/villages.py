"""Setting up games of Werewolf by hand."""

import random

from playhall_engine.referee.referee import PlayedMove, Referee
from playhall_games.werewolf import WEREWOLF
from playhall_games.werewolf.models import DayVote, Night
from playhall_protocol.to_server import Say

NINE = "werewolf werewolf traitor seer guard medium villager villager villager"
FIVE = "werewolf traitor seer villager villager"


def village(cast=NINE, lots=None, **options):
    """A game with these roles by seat."""
    roles = cast.split()
    named = [role for role in roles if role != "villager"]
    rules = WEREWOLF.parse_rules(len(roles), {"roles": named, **options})
    return WEREWOLF.start(len(roles), rules, deal={"roles": roles, "lots": lots})


def finish_phase(game, targets=None, play=None):
    """Play out a night or a vote, and give its event. Seats not in `targets` name nobody."""
    move = Night if game.table().phase == "night" else DayVote
    for seat in game.to_move():
        (play or game.play)(seat, move(target=(targets or {}).get(seat)))
    return game.events[-1]


def vote_out(game, target):
    return finish_phase(game, {seat: target for seat in game.alive if seat != target})


def second_night(cast=NINE, **options):
    game = village(cast, **options)
    finish_phase(game)
    finish_phase(game)
    return game


class Village:
    """A game with its talk, in which a test speaks for some seats and asks bots about others."""

    def __init__(self, cast=NINE, **options):
        self.game = village(cast, **options)
        self.referee = Referee(self.game)

    def finish(self, targets=None):
        return finish_phase(self.game, targets, lambda *move: self.referee.play(PlayedMove(*move)))

    def claim(self, speaker, type, to=None, **fields):
        self.referee.talk.say(speaker, Say(claim={"type": type, **fields}, to=to))

    def seer(self, speaker, target, evil=True):
        self.claim(speaker, "role", role="seer")
        self.claim(speaker, "saw", seat=target, evil=evil)

    def turn(self, seat, seed=0):
        return self.referee.turn(seat, random.Random(seed), names="ABCDEFGHIJKLMNO")

    def choices(self, bot_class, seat, tries=10):
        """The targets that this bot names, with so many seeds."""
        return {bot_class().choose(self.turn(seat, seed)).target for seed in range(tries)}

    def speak(self, bot, seat, seed=0):
        """Give a bot the floor, and return its lines as the others hear them."""
        lines = bot.talk(self.turn(seat, seed)) or ()
        return [self.referee.talk.say(seat, Say(**line))[0] for line in lines]


def first_day(cast=NINE, night=None, **options):
    table = Village(cast, **options)
    table.finish(night)
    return table
