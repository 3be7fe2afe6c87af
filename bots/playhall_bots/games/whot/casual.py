"""The easy and medium Whot! bots. Both always make their calls."""

from playhall_bots.games.whot.public_state import rivals_of
from playhall_bots.games.whot.streak import streak_move, way_to_play
from playhall_bots.kit.bot import Bot
from playhall_games.whot.legal import is_special
from playhall_games.whot.models import (
    GENERAL_MARKET,
    NUMBER_OF,
    PICKS,
    SHAPE_OF,
    SUSPENSION,
    VALUE_OF,
    WHOT,
    Play,
    WhotMove,
    WhotTurn,
)

CLOSE_TO_OUT = 2  # cards
OVERLOOK_CHANCE = 0.4


class NoviceBot(Bot):
    """Plays a Whot at once, then its lowest plain card, and special cards last.

    Like a beginner, it may overlook a match by number while it holds more than a few cards.
    """

    games = ("whot",)

    def choose(self, turn: WhotTurn) -> WhotMove:
        cards = [move.card for move in turn.moves if isinstance(move, Play)]
        many_cards = len(turn.private.hand) > CLOSE_TO_OUT
        if many_cards and not turn.table.owed and turn.rng.random() < OVERLOOK_CHANCE:
            cards = [card for card in cards if card == WHOT or SHAPE_OF[card] == turn.table.shape]
        if not cards:
            return turn.moves[-1]  # the draw, or the pass
        card = min(
            cards, key=lambda card: (card != WHOT, is_special(card, turn.rules), VALUE_OF[card])
        )
        return way_to_play(card, turn.moves, turn.private.hand)


class RegularBot(Bot):
    """Plays its longest run, unless it can stop a next player who is about to go out."""

    games = ("whot",)

    def choose(self, turn: WhotTurn) -> WhotMove:
        table, hand = turn.table, turn.private.hand
        rivals = rivals_of(table)
        stopping = {*PICKS, SUSPENSION, GENERAL_MARKET}.intersection(turn.rules.specials)
        stops = [
            move
            for move in turn.moves
            if isinstance(move, Play) and NUMBER_OF[move.card] in stopping
        ]
        in_danger = table.hands[rivals[0]] <= CLOSE_TO_OUT < len(hand)
        moves = stops if stops and in_danger else turn.moves
        return streak_move(moves, hand, turn.rules, len(rivals) + 1)
