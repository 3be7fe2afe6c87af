"""Setting up games of Werewolf by hand."""

from playhall_games.werewolf import WEREWOLF
from playhall_games.werewolf.models import Night, Vote

NINE = "werewolf werewolf traitor seer guard medium villager villager villager"
FIVE = "werewolf traitor seer villager villager"


def village(cast=NINE, lots=None, **options):
    """A game with these roles by seat."""
    roles = cast.split()
    named = [role for role in roles if role != "villager"]
    rules = WEREWOLF.parse_rules(len(roles), {"roles": named, **options})
    return WEREWOLF.start(len(roles), rules, deal={"roles": roles, "lots": lots})


def finish_phase(game, targets=None):
    """Play out a night or a vote, and give its event. Seats not in `targets` name nobody."""
    move = Night if game.table().phase == "night" else Vote
    for seat in game.to_move():
        game.play(seat, move(target=(targets or {}).get(seat)))
    return game.events[-1]


def vote_out(game, target):
    return finish_phase(game, {seat: target for seat in game.alive if seat != target})


def second_night(cast=NINE, **options):
    game = village(cast, **options)
    finish_phase(game)
    finish_phase(game)
    return game
