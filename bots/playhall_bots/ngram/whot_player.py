"""Choosing a Whot! move: try each run of the hand, and score where it leaves the table."""

import math
from dataclasses import dataclass
from statistics import NormalDist

from playhall_bots.bot import WhotTurn
from playhall_bots.ngram.whot_reader import TableReader
from playhall_games.whot.engine import PICKS
from playhall_games.whot.legal import is_special, playable
from playhall_protocol.games.whot import (
    GENERAL_MARKET,
    HOLD_ON,
    NUMBER_OF,
    SHAPE_OF,
    SHAPES,
    SUSPENSION,
    VALUE_OF,
    WHOT,
    Play,
    Shape,
    WhotMove,
)

_WIN = 20.0
_MOST_RUNS = 12  # continued in one decision, which keeps a huge hand quick


@dataclass(frozen=True)
class Worth:
    """What things are worth, in cards shed."""

    kept_whot: float = 1.0
    kept_pick: float = 0.6
    kept_link: float = 0.5
    shape_held: float = 0.1
    card_given: float = 0.5
    stuck: float = 1.5
    stuck_when_close: float = 3.0  # divided by the cards that the next player holds
    can_follow: float = 0.4
    point: float = 0.02  # of a count, while the market is full
    point_at_close: float = 0.2
    closing_market: float = 16.0  # from this many cards down, a count looms
    good_count: float = 0.8  # the chance of winning above which it brings a count on
    defended: float = 0.5  # for each card of a pick that may come back
    shape_card: float = 0.1  # for each card held of the shape that it leaves


WORTH = Worth()


class Planner:
    """One decision. `reader.unseen` must leave out the hand."""

    def __init__(self, turn: WhotTurn, reader: TableReader, worth: Worth = WORTH) -> None:
        self._turn, self._reader, self._worth = turn, reader, worth
        table, rules = turn.table, turn.rules
        after = [(turn.seat + step) % turn.seats for step in range(1, turn.seats)]
        self._rivals = [seat for seat in after if seat not in table.out]
        links = {
            HOLD_ON: True,
            GENERAL_MARKET: rules.market_continues,
            SUSPENSION: len(self._rivals) == 1,
        }
        self._links = {number for number in rules.specials if links.get(number)}
        self._market = table.market if table.reshuffles_left == 0 else math.inf
        closeness = max(0.0, 1 - self._market / worth.closing_market)
        self._point = worth.point + worth.point_at_close * closeness
        self._burden = {card: self._burden_of(card) for card in turn.private.hand}
        self._runs_left = 0

    def best_move(self) -> WhotMove:
        moves = self._turn.moves
        if len(moves) == 1:
            return moves[0]
        return max(moves, key=lambda move: (self._score(move), getattr(move, "announce", False)))

    def _score(self, move: WhotMove) -> float:
        hand, table = self._turn.private.hand, self._turn.table
        if isinstance(move, Play):
            self._runs_left = _MOST_RUNS
            return self._after_play(hand, move.card, move.request or SHAPE_OF[move.card], 0)
        # Going to market at will pays only if it brings on a count that we expect to win.
        drawn = table.owed or 1
        if drawn < self._market:
            return -math.inf
        return self._count(hand, mine=int(self._market), theirs=0)

    def _after_play(self, hand: list[str], card: str, shape: Shape, given: int) -> float:
        """The score of the best run that starts with `card`, once rivals have drawn `given`."""
        rules, number = self._turn.rules, NUMBER_OF[card]
        rest = hand.copy()
        rest.remove(card)
        if not rest and (rules.finish_on_special == "wins" or not is_special(card, rules)):
            return _WIN
        if number == GENERAL_MARKET and number in rules.specials:
            given += 1
            if given * len(self._rivals) >= self._market:
                return self._count(rest, mine=0, theirs=given)
        if number not in self._links:
            return self._passing_on(rest, card, shape, given)
        following = playable(rest, card, shape, 0, rules)
        if not following or not self._runs_left:
            return self._holding(rest, given) - (not following)
        self._runs_left -= 1
        return max(
            self._after_play(rest, other, next_shape, given)
            for other in following
            for next_shape in (SHAPES if other == WHOT else [SHAPE_OF[other]])
        )

    def _passing_on(self, hand: list[str], card: str, shape: Shape, given: int) -> float:
        """The score of ending the turn on `card`."""
        turn, worth, unseen = self._turn, self._worth, self._reader.unseen
        number = NUMBER_OF[card]
        special = number in turn.rules.specials
        rival = self._rivals[(special and number == SUSPENSION) % len(self._rivals)]
        held = turn.table.hands[rival] + given
        if special and number in PICKS:
            defences = unseen.by_number[number] * (turn.rules.defence != "none")
            stuck = unseen.chance_of_none(
                defences + unseen.cards[WHOT] * turn.rules.whot_blocks, held
            )
            owed = PICKS[number] + turn.table.owed
            comes_back = len(self._rivals) == 1 and all(NUMBER_OF[own] != number for own in hand)
            gain = (
                worth.card_given * stuck * (owed - 1)
                - worth.defended * (1 - stuck) * comes_back * owed
            )
        else:
            counted = unseen.chance_of_none(unseen.answers(card, shape), held)
            stuck, gain = self._reader.opponents[rival].stuck(shape, counted), 0.0
        gain += stuck * (worth.stuck + worth.stuck_when_close / held)
        follows = sum(SHAPE_OF.get(own) == shape for own in hand)
        if not hand:  # the finishing draw
            gain -= 1
        return (
            self._holding(hand, given)
            + gain
            + worth.can_follow * (follows > 0)
            + worth.shape_card * follows
        )

    def _holding(self, hand: list[str], given: int) -> float:
        shapes = len({SHAPE_OF[card] for card in hand if card != WHOT})
        burden = sum(self._burden[card] for card in hand)
        return self._worth.card_given * given + self._worth.shape_held * shapes - burden

    def _burden_of(self, card: str) -> float:
        worth, number = self._worth, NUMBER_OF[card]
        use = 0.0
        if card == WHOT:
            use = worth.kept_whot
        elif number in self._links:
            use = worth.kept_link
        elif number in PICKS and number in self._turn.rules.specials:
            use = worth.kept_pick
        return 1 + self._point * VALUE_OF[card] - use

    def _count(self, hand: list[str], mine: int, theirs: int) -> float:
        """The score of a count now, after so many more cards for us and for each rival."""
        unseen = self._reader.unseen
        mean = sum(VALUE_OF[card] * n for card, n in unseen.cards.items()) / max(unseen.size, 1)
        total = sum(VALUE_OF[card] for card in hand) + mine * mean
        chance = 1.0
        for rival in self._rivals:
            held = self._turn.table.hands[rival] + theirs
            chance *= NormalDist(0, 8).cdf(held * mean - total)
        return self._holding(hand, 0) + _WIN * (chance - self._worth.good_count)


def choose_move(turn: WhotTurn, reader: TableReader, worth: Worth = WORTH) -> WhotMove:
    reader.catch_up(turn.history)
    reader.unseen.add(turn.private.hand, -1)
    try:
        return Planner(turn, reader, worth).best_move()
    finally:
        reader.unseen.add(turn.private.hand, 1)
