"""Reading Whot! opponents from public events: how likely is a card to send one to market?

Counting cards gives a first answer. N-grams over what the opponent last did about that card's
shape then shift its log odds. The shifts start from a prior, and each opponent's moves adjust them.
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


class Sign(IntEnum):
    """What a player did about a shape."""

    NOTHING = 0
    WENT_TO_MARKET = 1
    FOLLOWED = 2
    LEFT_BY_NUMBER = 3
    LEFT_BY_WHOT = 4
    CHANGED_TO = 5
    REQUESTED = 6


_FRESH = 5  # cards drawn since a sign are told apart as 0, 1, 2, 3, or more
_GRID = len(Sign) * _FRESH
# The tables lie end to end: any shape's last sign, this shape's last, and this shape's last two.
SHIFTS = _GRID + _GRID + len(Sign) * _GRID
_LEARNING_RATE = 0.1
_SUREST = 0.005


class Unseen:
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
        """How many could follow a card, which is itself no longer unseen."""
        by_number = 0 if top == WHOT else self.by_number[NUMBER_OF[top]]
        return self.by_shape[shape] + by_number + self.by_number[NUMBER_OF[WHOT]]

    def chance_of_none(self, wanted: int, held: int) -> float:
        """That a random hand of `held` has none of `wanted` particular cards."""
        held = min(max(held, 0), self.size)
        return math.comb(max(self.size - wanted, 0), held) / math.comb(self.size, held)


class Opponent:
    def __init__(self, shifts: Sequence[float]) -> None:
        self.shifts = list(shifts)
        self.start_hand(0)

    def start_hand(self, size: int) -> None:
        self.held = size
        self._signs = dict.fromkeys(SHAPES, (Sign.NOTHING, Sign.NOTHING))  # earlier, last
        self._last_sign = Sign.NOTHING
        self._drawn = 0
        self._drawn_at_sign = dict.fromkeys(SHAPES, 0)
        self._drawn_at_market = -_FRESH

    def drew(self, count: int) -> None:
        self.held += count
        self._drawn += count

    def note(self, shape: Shape, sign: Sign) -> None:
        self._signs[shape] = (self._signs[shape][1], sign)
        self._last_sign = sign
        self._drawn_at_sign[shape] = self._drawn
        if sign == Sign.WENT_TO_MARKET:
            self._drawn_at_market = self._drawn

    def contexts(self, shape: Shape) -> tuple[int, int, int]:
        """The present context of each table, as an index into the shifts."""
        earlier, last = self._signs[shape]
        since_market = min(self._drawn - self._drawn_at_market, _FRESH - 1)
        unigram = last * _FRESH + min(self._drawn - self._drawn_at_sign[shape], _FRESH - 1)
        return (
            self._last_sign * _FRESH + since_market,
            _GRID + unigram,
            (2 + earlier) * _GRID + unigram,
        )

    def stuck(self, shape: Shape, counted: float) -> float:
        """The chance of a trip to market, given what counting cards alone makes it."""
        counted = min(max(counted, _SUREST), 1 - _SUREST)
        odds = counted / (1 - counted) * math.exp(sum(self.shifts[c] for c in self.contexts(shape)))
        return odds / (1 + odds)

    def learn(self, shape: Shape, counted: float, went: bool, rate: float) -> None:
        surprise = went - self.stuck(shape, counted)
        for context in self.contexts(shape):
            self.shifts[context] += rate * surprise


class TableReader:
    def __init__(
        self, seats: int, rules: WhotRules, shifts: Sequence[float], rate: float = _LEARNING_RATE
    ) -> None:
        self.opponents = [Opponent(shifts) for _ in range(seats)]
        self.unseen = Unseen()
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
        self.unseen = Unseen()
        self.unseen.add([self._top], -1)

    def _drew(self, event: Drew) -> None:
        player = self.opponents[event.seat]
        if event.cause == "market":
            self._faced(player, Sign.WENT_TO_MARKET)
        elif event.cause == "debt":
            self._in_debt = False
        player.drew(event.count)

    def _played(self, event: Played) -> None:
        player, number = self.opponents[event.seat], NUMBER_OF[event.card]
        shape = event.request or SHAPE_OF[event.card]
        if not (self._in_debt or self._decking):  # those go by number, and say nothing of shapes
            left = Sign.LEFT_BY_WHOT if event.request else Sign.LEFT_BY_NUMBER
            self._faced(player, Sign.FOLLOWED if SHAPE_OF.get(event.card) == self._shape else left)
        if event.request:
            player.note(shape, Sign.REQUESTED)
        elif shape != self._shape:
            player.note(shape, Sign.CHANGED_TO)
        picks = number in (PICK_TWO, PICK_THREE) and number in self._rules.specials
        self._in_debt = picks and not (self._in_debt and self._rules.defence == "cancel")
        self._decking = self._rules.double_decking and not is_special(event.card, self._rules)
        player.held -= 1
        self.unseen.add([event.card], -1)
        self._top, self._shape = event.card, shape

    def _faced(self, player: Opponent, sign: Sign) -> None:
        answers = self.unseen.answers(self._top, self._shape)
        counted = self.unseen.chance_of_none(answers, player.held)
        player.learn(self._shape, counted, sign == Sign.WENT_TO_MARKET, self._rate)
        player.note(self._shape, sign)
