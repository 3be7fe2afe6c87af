"""Where each Whot! move could leave the table when the turn ends, described in numbers."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from playhall_bots.games.whot.ngram.opponent_model import OpponentTracker
from playhall_games.whot.legal import is_special, playable
from playhall_games.whot.models import (
    GENERAL_MARKET,
    HOLD_ON,
    NUMBER_OF,
    PICK_THREE,
    PICK_TWO,
    PICKS,
    SHAPE_OF,
    SHAPES,
    SUSPENSION,
    VALUE_OF,
    WHOT,
    Play,
    Shape,
    WhotMove,
    WhotTurn,
)

_MOST_LINKS = 8  # followed up from one move, which keeps a huge hand quick
_COUNT_ERROR = 7.0  # points, in a guess at one hidden card
_FULL_MARKET = 45
_WHOT_NUMBER = NUMBER_OF[WHOT]


class AfterstateFeatures(NamedTuple):
    """The table as the next player will find it. Each field is scaled to be near 1 at most."""

    cards: float
    nearly_out: float
    plain_cards: float
    one_run_left: float
    points: float
    highest: float
    whots: float
    has_whot: float
    holds_on: float
    general_markets: float
    pick_twos: float
    pick_threes: float
    shapes: float
    longest_shape: float
    followers: float
    can_follow: float
    same_number: float
    drawn: float
    owed: float
    defends: float
    draw_chance: float  # the chance that the next player must go to market: the reading enters here
    draw_chance_when_close: float
    rival_cards: float
    rival_nearly_out: float
    anyone_nearly_out: float
    more_rivals: float
    market: float
    market_closing: float
    count_chance: float
    count_at_close: float
    unseen_whots: float
    unseen_twos: float
    unseen_fives: float


Ending = AfterstateFeatures | float  # a float is the chance of having won a deal that is over


class Lookahead:
    """The rest of one turn. `tracker.unseen` must leave out the hand.

    `given` counts the cards that each rival draws during it, and `drawn` those that we draw.
    """

    def __init__(self, turn: WhotTurn, tracker: OpponentTracker) -> None:
        self._turn, self._tracker = turn, tracker
        table, rules, unseen = turn.table, turn.rules, tracker.unseen
        after = [(turn.seat + step) % turn.seats for step in range(1, turn.seats)]
        self._rivals = [seat for seat in after if seat not in table.out]
        keeps_turn = {
            HOLD_ON: True,
            GENERAL_MARKET: rules.market_continues,
            SUSPENSION: len(self._rivals) == 1,
        }
        self._links = {number for number in rules.specials if keeps_turn.get(number)}
        self._links_left = 0
        self._until_count = table.market if table.reshuffles_left == 0 else math.inf
        self._mean_value = unseen.points / max(unseen.size, 1)

    def endings(self, move: WhotMove) -> Iterator[Ending]:
        hand, table = self._turn.private.hand, self._turn.table
        if isinstance(move, Play):
            self._links_left = _MOST_LINKS
            yield from self._after(hand, move.card, move.request or SHAPE_OF[move.card], given=0)
        else:
            drawn = 0 if table.decking else table.owed or 1
            yield self._ending(hand, table.top, table.shape, given=0, drawn=drawn)

    def _after(self, hand: list[str], card: str, shape: Shape, given: int) -> Iterator[Ending]:
        rules, number = self._turn.rules, NUMBER_OF[card]
        special = is_special(card, rules)
        rest = hand.copy()
        rest.remove(card)
        if not rest and (rules.finish_on_special == "wins" or not special):
            yield 1.0
            return
        given += special and number == GENERAL_MARKET
        if number not in self._links or given * len(self._rivals) >= self._until_count:
            owed = PICKS[number] + self._turn.table.owed if special and number in PICKS else 0
            skips = special and number == SUSPENSION
            yield self._ending(
                rest, card, shape, given, drawn=int(not rest), owed=owed, skips=skips
            )
            if rules.double_decking and not special and self._links_left:
                self._links_left -= 1
                for other in (other for other in rest if NUMBER_OF[other] == number):
                    yield from self._after(rest, other, SHAPE_OF[other], given)
            return
        yield self._ending(rest, card, shape, given, drawn=1)
        if self._links_left:
            self._links_left -= 1
            for other in playable(rest, card, shape, 0, rules):
                for next_shape in SHAPES if other == WHOT else [SHAPE_OF[other]]:
                    yield from self._after(rest, other, next_shape, given)

    def _ending(
        self,
        hand: list[str],
        top: str,
        shape: Shape,
        given: int,
        drawn: int,
        owed: int = 0,
        skips: bool = False,
    ) -> Ending:
        table, unseen = self._turn.table, self._tracker.unseen
        values = [VALUE_OF[card] for card in hand]
        count_chance = self._count_chance(sum(values), given, min(drawn, table.market))
        market = self._until_count - given * len(self._rivals) - drawn
        if market <= 0:
            return count_chance

        rival = self._rivals[skips % len(self._rivals)]
        held = table.hands[rival] + given
        draw_chance = self._draw_chance(rival, held, top, shape, owed)
        numbers = [0] * (_WHOT_NUMBER + 1)
        shapes: dict[Shape, int] = {}
        for card in hand:
            numbers[NUMBER_OF[card]] += 1
            if card != WHOT:
                shapes[SHAPE_OF[card]] = shapes.get(SHAPE_OF[card], 0) + 1
        specials = self._turn.rules.specials
        links = sum(numbers[number] for number in self._links)
        cards = len(hand) + drawn
        closing = math.exp(-market / 8)
        return AfterstateFeatures(
            cards=min(cards, 20) / 8,
            nearly_out=1 / cards,
            plain_cards=min(cards - links - numbers[_WHOT_NUMBER], 20) / 8,
            one_run_left=cards - links <= 1,
            points=min(sum(values) + drawn * self._mean_value, 200) / 70,
            highest=max(values, default=0) / 20,
            whots=numbers[_WHOT_NUMBER] / 2,
            has_whot=numbers[_WHOT_NUMBER] > 0,
            holds_on=(links - numbers[GENERAL_MARKET] * (GENERAL_MARKET in self._links)) / 2,
            general_markets=numbers[GENERAL_MARKET] * (GENERAL_MARKET in specials),
            pick_twos=numbers[PICK_TWO] * (PICK_TWO in specials),
            pick_threes=numbers[PICK_THREE] * (PICK_THREE in specials),
            shapes=len(shapes) / 4,
            longest_shape=max(shapes.values(), default=0) / cards,
            followers=shapes.get(shape, 0) / cards,
            can_follow=shape in shapes,
            same_number=top != WHOT and numbers[NUMBER_OF[top]] > 0,
            drawn=min(drawn, 6) / 2,
            owed=min(owed, 9) / 3,
            defends=owed > 0 and numbers[NUMBER_OF[top]] > 0,
            draw_chance=draw_chance,
            draw_chance_when_close=draw_chance / held,
            rival_cards=min(held + draw_chance * owed, 20) / 8,
            rival_nearly_out=1 / held,
            anyone_nearly_out=1 / (min(table.hands[seat] for seat in self._rivals) + given),
            more_rivals=1 - 1 / len(self._rivals),
            market=min(market, _FULL_MARKET) / 30,
            market_closing=closing,
            count_chance=count_chance,
            count_at_close=(2 * count_chance - 1) * closing,
            unseen_whots=1 - unseen.chance_of_none(unseen.by_number[_WHOT_NUMBER], held),
            unseen_twos=1 - unseen.chance_of_none(unseen.by_number[PICK_TWO], held),
            unseen_fives=1 - unseen.chance_of_none(unseen.by_number[PICK_THREE], held),
        )

    def _draw_chance(self, rival: int, held: int, top: str, shape: Shape, owed: int) -> float:
        rules, unseen = self._turn.rules, self._tracker.unseen
        if not owed:
            counted = unseen.chance_of_none(unseen.answers(top, shape), held)
            return self._tracker.opponents[rival].draw_chance(shape, counted)
        defences = unseen.by_number[NUMBER_OF[top]] if rules.defence != "none" else 0
        blocks = unseen.by_number[_WHOT_NUMBER] if rules.whot_blocks else 0
        return unseen.chance_of_none(defences + blocks, held)

    def _count_chance(self, points: int, given: int, drawn: int) -> float:
        """Of having the lowest total, were the hands counted now."""
        chance = 1.0
        for rival in self._rivals:
            held = self._turn.table.hands[rival] + given
            lead = (held - drawn) * self._mean_value - points
            chance *= math.erfc(-lead / (_COUNT_ERROR * math.sqrt(2 * (held + drawn)))) / 2
        return chance
