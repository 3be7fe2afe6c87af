"""Tries each card in many imagined deals, and plays the one that turns out best.

playhall arena whot examples/monte_carlo.py streak --games 200
"""

from functools import cache

from playhall import Bot, WhotTurn

SAMPLES = 20
HORIZON = 14  # moves. Playing each sample to its end would mostly measure luck
WIN = 6  # what a win is worth, as a lead in cards


class MonteCarlo(Bot):
    games = ("whot",)

    def choose(self, turn: WhotTurn):
        totals = dict.fromkeys(sensible(turn.moves, lambda: turn.private.hand), 0)
        for _ in range(SAMPLES if len(totals) > 1 else 0):
            # Every move meets the same hidden cards, so that luck cancels out between them.
            sample = turn.sample()
            for move in totals:
                game = sample.copy()
                game.play(turn.seat, move)
                play_on(game)
                totals[move] += lead(game, turn.seat)
        return max(totals, key=totals.get)


def play_on(game):
    """A few moves more, with a rule of thumb in every seat."""
    for _ in range(HORIZON):
        if game.result:
            return
        seat = game.to_move[0]
        moves = sensible(game.moves(seat), lambda seat=seat: game.turn(seat).private.hand)
        game.play(seat, moves[0])


def lead(game, seat):
    """How many cards this seat is ahead of its best rival. A Whot is no burden."""
    if game.result:
        return WIN if seat in game.result.winners else -WIN
    turn = game.turn(seat)
    if seat in turn.table.out:
        return -WIN
    rivals = [size for other, size in enumerate(turn.table.hands) if size and other != seat]
    return min(rivals) - sum(card != "whot-20" for card in turn.private.hand)


def sensible(moves, hand):
    """The plays worth trying, likeliest first; or else the draw. `hand()` gives the cards."""
    plays = [move for move in moves if move.type == "play"]
    if any(move.request for move in plays):  # a Whot asks for the shape that it holds most of
        shapes = [card.split("-")[0] for card in hand()]
        wanted = max((move.request for move in plays if move.request), key=shapes.count)
        plays = [move for move in plays if move.request in (None, wanted)]
    return sorted(plays, key=lambda move: appeal(move.card), reverse=True) or moves[:1]


@cache
def appeal(card):
    """Cards that keep the turn come first, then picks, then high numbers, and a Whot last."""
    number = int(card.split("-")[1])
    return number in (1, 8, 14), number in (2, 5), number % 20
