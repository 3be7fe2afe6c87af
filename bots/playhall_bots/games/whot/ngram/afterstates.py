"""The afterstates of a Whot! turn: the ways that it could end, and the features of each."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import cast

from playhall_bots.games.whot.ngram.opponent_model import OpponentTracker, UnseenCards
from playhall_bots.games.whot.public_state import rivals_of
from playhall_games.whot import WHOT_GAME
from playhall_games.whot.effects import seats_advanced
from playhall_games.whot.engine import Whot
from playhall_games.whot.models import (
    GENERAL_MARKET,
    NUMBER_OF,
    PICK_THREE,
    PICK_TWO,
    SHAPE_OF,
    VALUE_OF,
    WHOT,
    DealEnded,
    Play,
    WhotMove,
    WhotTurn,
)

_MAX_EXPANSIONS = 8  # of further plays after one move, which keeps a huge hand quick
_COUNT_ERROR = 7.0  # points, in a guess at one hidden card
_FULL_MARKET = 45
_WHOT_NUMBER = NUMBER_OF[WHOT]

# The table as the next player will find it: features by name, in the order of the network's inputs.
Afterstate = dict[str, float]
FEATURES = 33
Ending = Afterstate | float  # a float is the chance of having won a deal that is over


def with_calls(moves: Sequence[WhotMove]) -> Sequence[WhotMove]:
    """Leave out the plays that would miss a call."""
    if any(isinstance(move, Play) and move.announce for move in moves):
        return [move for move in moves if not isinstance(move, Play) or move.announce]
    return moves


class WhotLookahead:
    """Plays out the rest of one turn in the engine. `tracker` must have followed the game to it.

    The engine's hidden cards are a sample, so only their numbers are used. That includes the cards
    that this seat draws on the way.
    """

    def __init__(self, turn: WhotTurn, tracker: OpponentTracker) -> None:
        self._turn, self._opponents = turn, tracker.opponents
        self._game = cast("Whot", WHOT_GAME.sample(turn))
        self._rivals = rivals_of(turn.table)
        self._unseen = UnseenCards([*tracker.state.pile, *turn.private.hand])
        self._mean_value = self._unseen.points / max(self._unseen.size, 1)
        players = len(self._rivals) + 1
        self._links = [  # the cards in the hand that keep the turn
            card
            for card in turn.private.hand
            if seats_advanced(card, players, turn.rules) % players == 0
        ]
        self._expansions_left = 0

    def endings(self, move: WhotMove) -> Iterator[Ending]:
        """Yield the ways that the turn could end if it starts with `move`."""
        self._expansions_left = _MAX_EXPANSIONS
        return self._after(self._game, self._turn.private.hand, move)

    def _after(self, before: Whot, hand: list[str], move: WhotMove) -> Iterator[Ending]:
        """`hand` is the cards that the seat knows it holds."""
        seat, game = self._turn.seat, before.branch()
        game.apply(seat, move)
        if isinstance(move, Play):
            hand = hand.copy()
            hand.remove(move.card)
        ended = next((event for event in game.events if isinstance(event, DealEnded)), None)
        if ended:
            yield self._count_chance(hand, ended.hands) if ended.hands[seat] else 1.0
        elif game.turn != seat or len(game.hands[seat]) > len(hand):
            yield self._features(game, hand)
        else:
            *plays, draw_or_pass = with_calls(game.moves(seat))
            yield from self._after(game, hand, draw_or_pass)
            if self._expansions_left:
                self._expansions_left -= 1
                for play in plays:
                    yield from self._after(game, hand, play)

    def _features(self, game: Whot, hand: list[str]) -> Afterstate:
        """Return the features, each scaled to be near 1 at most."""
        unseen, specials = self._unseen, game.rules.specials
        top, shape, owed = game.pile[-1], game.shape, game.owed
        cards = len(game.hands[self._turn.seat])
        drawn = cards - len(hand)
        rival = game.turn if game.turn in self._rivals else self._rivals[0]
        held = len(game.hands[rival])
        draw_chance = self._draw_chance(game, rival)
        count_chance = self._count_chance(hand, game.hands)
        market = len(game.market) if game.reshuffles_left == 0 else math.inf
        closing = math.exp(-market / 8)
        values = [VALUE_OF[card] for card in hand]
        numbers = Counter(NUMBER_OF[card] for card in hand)
        shapes = Counter(SHAPE_OF[card] for card in hand if card != WHOT)
        links = [NUMBER_OF[card] for card in hand if card in self._links]
        return {
            "cards": min(cards, 20) / 8,
            "nearly_out": 1 / cards,
            "plain_cards": min(cards - len(links) - numbers[_WHOT_NUMBER], 20) / 8,
            "one_run_left": cards - len(links) <= 1,
            "points": min(sum(values) + drawn * self._mean_value, 200) / 70,
            "highest": max(values, default=0) / 20,
            "whots": numbers[_WHOT_NUMBER] / 2,
            "has_whot": numbers[_WHOT_NUMBER] > 0,
            "holds_on": (len(links) - links.count(GENERAL_MARKET)) / 2,
            "general_markets": numbers[GENERAL_MARKET] * (GENERAL_MARKET in specials),
            "pick_twos": numbers[PICK_TWO] * (PICK_TWO in specials),
            "pick_threes": numbers[PICK_THREE] * (PICK_THREE in specials),
            "shapes": len(shapes) / 4,
            "longest_shape": max(shapes.values(), default=0) / cards,
            "followers": shapes[shape] / cards,
            "can_follow": shape in shapes,
            "same_number": top != WHOT and numbers[NUMBER_OF[top]] > 0,
            "drawn": min(drawn, 6) / 2,
            "owed": min(owed, 9) / 3,
            "defends": owed > 0 and numbers[NUMBER_OF[top]] > 0,
            "draw_chance": draw_chance,  # that the next player must go to market
            "draw_chance_when_close": draw_chance / held,
            "rival_cards": min(held + draw_chance * owed, 20) / 8,
            "rival_nearly_out": 1 / held,
            "anyone_nearly_out": 1 / min(len(game.hands[seat]) for seat in self._rivals),
            "more_rivals": 1 - 1 / len(self._rivals),
            "market": min(market, _FULL_MARKET) / 30,
            "market_closing": closing,
            "count_chance": count_chance,
            "count_at_close": (2 * count_chance - 1) * closing,
            "unseen_whots": 1 - unseen.chance_of_none(unseen.by_number[_WHOT_NUMBER], held),
            "unseen_twos": 1 - unseen.chance_of_none(unseen.by_number[PICK_TWO], held),
            "unseen_fives": 1 - unseen.chance_of_none(unseen.by_number[PICK_THREE], held),
        }

    def _draw_chance(self, game: Whot, rival: int) -> float:
        """Return the chance that `rival` plays no card on this one."""
        top, shape, unseen = game.pile[-1], game.shape, self._unseen
        answers = unseen.answers(top, shape, game.owed, game.rules)
        counted = unseen.chance_of_none(answers, len(game.hands[rival]))
        return counted if game.owed else self._opponents[rival].draw_chance(shape, counted)

    def _count_chance(self, hand: list[str], hands: list[list[str]]) -> float:
        """Return the chance of having the lowest total if hands of these sizes were counted."""
        points = sum(VALUE_OF[card] for card in hand)
        drawn, chance = len(hands[self._turn.seat]) - len(hand), 1.0
        for rival in self._rivals:
            held = len(hands[rival])
            lead = (held - drawn) * self._mean_value - points
            chance *= math.erfc(-lead / (_COUNT_ERROR * math.sqrt(2 * (held + drawn)))) / 2
        return chance
