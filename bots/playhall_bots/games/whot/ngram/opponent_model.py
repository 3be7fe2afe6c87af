"""Predicting from public events whether a card will send a Whot! opponent to market.

Counting cards gives a first answer. N-grams over the opponent's last responses to that card's
shape then add biases to its log odds. They start from a prior, and are learnt for each opponent.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum

from playhall_games.whot.legal import is_special
from playhall_games.whot.models import (
    NUMBER_OF,
    PACK,
    PICK_THREE,
    PICK_TWO,
    SHAPE_OF,
    SHAPES,
    VALUE_OF,
    WHOT,
    Dealt,
    Drew,
    Passed,
    Played,
    Reshuffled,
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

    def __init__(self) -> None:
        self.size = self.points = 0
        self.by_shape: Counter[Shape] = Counter()
        self.by_number: Counter[int] = Counter()
        self.add(PACK, 1)

    def add(self, cards: Iterable[str], count: int) -> None:
        for card in cards:
            self.size += count
            self.points += count * VALUE_OF[card]
            self.by_number[NUMBER_OF[card]] += count
            if card != WHOT:
                self.by_shape[SHAPE_OF[card]] += count

    @contextmanager
    def less(self, hand: Sequence[str]) -> Iterator[None]:
        self.add(hand, -1)
        try:
            yield
        finally:
            self.add(hand, 1)

    def answers(self, top: str, shape: Shape) -> int:
        """Return how many of them could follow a card, which is itself already seen."""
        by_number = 0 if top == WHOT else self.by_number[NUMBER_OF[top]]
        return self.by_shape[shape] + by_number + self.by_number[NUMBER_OF[WHOT]]

    def chance_of_none(self, wanted: int, held: int) -> float:
        """Return the chance that a random hand of `held` has none of `wanted` particular cards."""
        held = min(max(held, 0), self.size)
        return math.comb(max(self.size - wanted, 0), held) / math.comb(self.size, held)


class OpponentModel:
    def __init__(self, biases: Sequence[float]) -> None:
        self.biases = list(biases)
        self.start_hand(0)

    def start_hand(self, size: int) -> None:
        self.held = size
        self._responses = dict.fromkeys(
            SHAPES, (Response.NOTHING, Response.NOTHING)
        )  # earlier, last
        self._last_response = Response.NOTHING
        self._drawn = 0
        self._drawn_at_response = dict.fromkeys(SHAPES, 0)
        self._drawn_at_market = -_DRAW_BUCKETS

    def drew(self, count: int) -> None:
        self.held += count
        self._drawn += count

    def note(self, shape: Shape, response: Response) -> None:
        self._responses[shape] = (self._responses[shape][1], response)
        self._last_response = response
        self._drawn_at_response[shape] = self._drawn
        if response == Response.WENT_TO_MARKET:
            self._drawn_at_market = self._drawn

    def contexts(self, shape: Shape) -> tuple[int, int, int]:
        """Return the current context of each n-gram table, as an index into the biases."""
        earlier, last = self._responses[shape]
        since_market = min(self._drawn - self._drawn_at_market, _DRAW_BUCKETS - 1)
        unigram = last * _DRAW_BUCKETS + min(
            self._drawn - self._drawn_at_response[shape], _DRAW_BUCKETS - 1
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
    def __init__(
        self, seats: int, rules: WhotRules, biases: Sequence[float], rate: float = _LEARNING_RATE
    ) -> None:
        self.opponents = [OpponentModel(biases) for _ in range(seats)]
        self.unseen = UnseenCards()
        self._rules = rules
        self._rate = rate
        self._read = 0
        self._top = WHOT
        self._shape = SHAPES[0]
        self._in_debt = self._decking = False

    def catch_up(self, history: Sequence[WhotEvent]) -> None:
        for event in history[self._read :]:
            if isinstance(event, Played):
                self._played(event)
            elif isinstance(event, Drew):
                self._drew(event)
            elif isinstance(event, Passed):
                self._decking = False
            elif isinstance(event, Dealt):
                self._dealt(event)
            elif isinstance(event, Reshuffled):
                self._keep_only_top()
        self._read = len(history)

    def _dealt(self, event: Dealt) -> None:
        self._top, self._shape, self._in_debt = event.top, SHAPE_OF[event.top], False
        self._decking = False
        self._keep_only_top()
        for opponent in self.opponents:
            opponent.start_hand(self._rules.hand_size)

    def _keep_only_top(self) -> None:
        self.unseen = UnseenCards()
        self.unseen.add([self._top], -1)

    def _drew(self, event: Drew) -> None:
        player = self.opponents[event.seat]
        if event.cause == "market":
            self._observe_response(player, Response.WENT_TO_MARKET)
        elif event.cause == "debt":
            self._in_debt = False
        player.drew(event.count)

    def _played(self, event: Played) -> None:
        player, number = self.opponents[event.seat], NUMBER_OF[event.card]
        shape = event.request or SHAPE_OF[event.card]
        if not (self._in_debt or self._decking):  # those go by number, and say nothing of shapes
            left = Response.LEFT_BY_WHOT if event.request else Response.LEFT_BY_NUMBER
            self._observe_response(
                player, Response.FOLLOWED if SHAPE_OF.get(event.card) == self._shape else left
            )
        if event.request:
            player.note(shape, Response.REQUESTED)
        elif shape != self._shape:
            player.note(shape, Response.CHANGED_TO)
        picks = number in (PICK_TWO, PICK_THREE) and number in self._rules.specials
        self._in_debt = picks and not (self._in_debt and self._rules.defence == "cancel")
        self._decking = self._rules.double_decking and not is_special(event.card, self._rules)
        player.held -= 1
        self.unseen.add([event.card], -1)
        self._top, self._shape = event.card, shape

    def _observe_response(self, player: OpponentModel, response: Response) -> None:
        answers = self.unseen.answers(self._top, self._shape)
        counted = self.unseen.chance_of_none(answers, player.held)
        player.learn(self._shape, counted, response == Response.WENT_TO_MARKET, self._rate)
        player.note(self._shape, response)
