"""Predicting from public events whether a card will send a Whot! opponent to market.

Counting cards gives a first answer. N-grams over the opponent's last responses to that card's
shape then add biases to its log odds. They start from a prior, and are learnt for each opponent.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import IntEnum

from playhall_bots.games.whot.public_state import WhotPublicState
from playhall_games.whot.legal import playable
from playhall_games.whot.models import (
    NUMBER_OF,
    PACK,
    SHAPE_OF,
    SHAPES,
    VALUE_OF,
    WHOT,
    Dealt,
    Drew,
    Played,
    Shape,
    WhotEvent,
    WhotRules,
)


class Response(IntEnum):
    """What a player did about a shape."""

    NOTHING = 0
    WENT_TO_MARKET = 1
    FOLLOWED = 2
    LEFT_BY_NUMBER = 3
    LEFT_BY_WHOT = 4
    CHANGED_TO = 5
    REQUESTED = 6


_DRAW_BUCKETS = 5  # cards drawn since a response are told apart as 0, 1, 2, 3, or more
_UNIGRAMS = len(Response) * _DRAW_BUCKETS
# Three tables lie end to end: the last response to any shape, to this shape, and the last two.
BIASES = _UNIGRAMS + _UNIGRAMS + len(Response) * _UNIGRAMS
_LEARNING_RATE = 0.1
_MIN_CHANCE = 0.005


class UnseenCards:
    """The cards that could be in an opponent's hand."""

    def __init__(self, seen: Iterable[str]) -> None:
        self._cards = list(PACK)
        for card in seen:
            self._cards.remove(card)
        self.size = len(self._cards)
        self.points = sum(VALUE_OF[card] for card in self._cards)
        self.by_number = Counter(map(NUMBER_OF.get, self._cards))

    def answers(self, top: str, shape: Shape, owed: int, rules: WhotRules) -> int:
        """Return how many of them could be played next."""
        kinds = playable(self._cards, top, shape, owed, rules)
        return sum(self.by_number[NUMBER_OF[WHOT]] if card == WHOT else 1 for card in kinds)

    def chance_of_none(self, wanted: int, held: int) -> float:
        """Return the chance that a random hand of `held` has none of `wanted` particular cards."""
        held = min(max(held, 0), self.size)
        return math.comb(max(self.size - wanted, 0), held) / math.comb(self.size, held)


class OpponentModel:
    """One seat's recent responses to each shape, and the biases learnt from them."""

    def __init__(self, biases: Sequence[float]) -> None:
        self.biases = list(biases)
        self.start_deal()

    def start_deal(self) -> None:
        self._responses = dict.fromkeys(SHAPES, (Response.NOTHING, Response.NOTHING))  # last two
        self._last_response = Response.NOTHING
        self.drawn = 0
        self._drawn_at_response = dict.fromkeys(SHAPES, 0)
        self._drawn_at_market = -_DRAW_BUCKETS

    def note(self, shape: Shape, response: Response) -> None:
        self._responses[shape] = (self._responses[shape][1], response)
        self._last_response = response
        self._drawn_at_response[shape] = self.drawn
        if response == Response.WENT_TO_MARKET:
            self._drawn_at_market = self.drawn

    def contexts(self, shape: Shape) -> tuple[int, int, int]:
        """Return the current context of each n-gram table, as an index into the biases."""
        earlier, last = self._responses[shape]
        since_market = min(self.drawn - self._drawn_at_market, _DRAW_BUCKETS - 1)
        unigram = last * _DRAW_BUCKETS + min(
            self.drawn - self._drawn_at_response[shape], _DRAW_BUCKETS - 1
        )
        return (
            self._last_response * _DRAW_BUCKETS + since_market,
            _UNIGRAMS + unigram,
            (2 + earlier) * _UNIGRAMS + unigram,
        )

    def draw_chance(self, shape: Shape, counted: float) -> float:
        """Return the chance of going to market, given the chance from counting cards alone."""
        counted = min(max(counted, _MIN_CHANCE), 1 - _MIN_CHANCE)
        odds = counted / (1 - counted) * math.exp(sum(self.biases[c] for c in self.contexts(shape)))
        return odds / (1 + odds)

    def learn(self, shape: Shape, counted: float, went: bool, rate: float) -> None:
        error = went - self.draw_chance(shape, counted)
        for context in self.contexts(shape):
            self.biases[context] += rate * error


class OpponentTracker:
    """Follows one game, and updates the model of each seat."""

    def __init__(
        self,
        seats: int,
        rules: WhotRules,
        biases: Sequence[float],
        rate: float = _LEARNING_RATE,
        opening: Sequence[int] = (),
    ) -> None:
        self.opponents = [OpponentModel(biases) for _ in range(seats)]
        self.state = WhotPublicState(seats, rules, opening)
        self._rate = rate

    def catch_up(self, history: Sequence[WhotEvent]) -> None:
        for event in self.state.follow(history):
            if isinstance(event, Played):
                self._played(event)
            elif isinstance(event, Drew):
                if event.cause == "market":
                    self._responded(event.seat, Response.WENT_TO_MARKET)
                self.opponents[event.seat].drawn += event.count
            elif isinstance(event, Dealt):
                for opponent in self.opponents:
                    opponent.start_deal()

    def _played(self, event: Played) -> None:
        state, player = self.state, self.opponents[event.seat]
        if not (state.owed or state.decking):  # those go by number, and say nothing of shapes
            left = Response.LEFT_BY_WHOT if event.request else Response.LEFT_BY_NUMBER
            followed = SHAPE_OF.get(event.card) == state.shape
            self._responded(event.seat, Response.FOLLOWED if followed else left)
        if event.request:
            player.note(event.request, Response.REQUESTED)
        elif SHAPE_OF[event.card] != state.shape:
            player.note(SHAPE_OF[event.card], Response.CHANGED_TO)

    def _responded(self, seat: int, response: Response) -> None:
        state, player, unseen = self.state, self.opponents[seat], UnseenCards(self.state.pile)
        answers = unseen.answers(state.pile[-1], state.shape, 0, state.rules)
        counted = unseen.chance_of_none(answers, state.sizes[seat])
        player.learn(state.shape, counted, response == Response.WENT_TO_MARKET, self._rate)
        player.note(state.shape, response)
