"""Tries each move in many imagined deals, and makes the one that turns out best.

playhall arena whot examples/monte_carlo.py streak --games 200
"""

from functools import cache

from playhall import Bot, WhotTurn

SAMPLES = 50
HORIZON = 14  # moves. Playing each sample to its end would mostly measure luck
WIN = 6  # what a win is worth, as a lead in cards
# How hard a card is to get rid of, by its number. Any other counts 1.
BURDENS = {"20": 0, "2": 0, "5": 0, "1": 0.5, "8": 0.5, "14": 0.5}


class MonteCarlo(Bot):
    games = ("whot",)

    def choose(self, turn: WhotTurn):
        shape = longest_shape(turn)
        totals = {move: 0 for move in turn.moves if getattr(move, "request", None) in (None, shape)}
        if len(totals) == 1:
            return turn.moves[0]
        # The rule of thumb gets a head start, so that a little noise does not overrule it.
        totals[max(totals, key=appeal)] = 0.1 * SAMPLES
        for _ in range(SAMPLES):
            sample = turn.sample()  # every move meets the same hidden cards, so luck cancels out
            for move in totals:
                game = sample.copy()
                game.play(turn.seat, move)
                play_on(game)
                totals[move] += lead(game, turn)
        return max(totals, key=totals.get)


def play_on(game):
    """A few moves more, with the rule of thumb in every seat."""
    for _ in range(HORIZON):
        if game.result:
            return
        seat = game.to_move[0]
        moves = game.moves(seat)
        move = max(moves, key=appeal)
        if move.type == "play" and move.request:
            shape = longest_shape(game.turn(seat))
            move = next(one for one in moves if one.request == shape)
        game.play(seat, move)


def lead(game, turn):
    """How many cards the bot is ahead of its best rival."""
    if game.result:
        return WIN if turn.seat in game.result.winners else -WIN
    hands = {seat: game.turn(seat).private.hand for seat in range(turn.seats)}
    burdens = {
        seat: sum(BURDENS.get(card.split("-")[1], 1) for card in hand)
        for seat, hand in hands.items()
        if hand  # or else it has been knocked out
    }
    own = burdens.pop(turn.seat, None)
    return -WIN if own is None else min(burdens.values()) - own


def longest_shape(turn):
    held = [card.split("-")[0] for card in turn.private.hand]
    return max(["circle", "triangle", "cross", "square", "star"], key=held.count)


def appeal(move):
    """The rule of thumb: keep the turn, then make them pick, then shed high numbers."""
    return card_appeal(move.card) if move.type == "play" else -1


@cache
def card_appeal(card):
    number = int(card.split("-")[1])
    return 200 * (number in (1, 8, 14)) + 100 * (number in (2, 5)) + number % 20
