"""The Whot! engine, which deals, applies moves and ends deals."""

import copy
from collections.abc import Sequence
from functools import cache
from typing import Self

from playhall_engine.engine import Engine, Setup
from playhall_games.whot import opening
from playhall_games.whot.effects import owed_after, seats_advanced, special_number, starts_decking
from playhall_games.whot.legal import DRAW, PASS, is_called, is_special, legal_moves, why_illegal
from playhall_games.whot.models import (
    GENERAL_MARKET,
    NUMBER_OF,
    SHAPE_OF,
    VALUE_OF,
    DealEnded,
    Dealt,
    DrawCause,
    Drew,
    LastCard,
    Pass,
    Passed,
    Play,
    Played,
    Reshuffled,
    SemiLastCard,
    Shape,
    WhotEvent,
    WhotMove,
    WhotPrivate,
    WhotRules,
    WhotTable,
    WhotTurn,
)
from playhall_games.whot.sampling import sample_layout, this_deal
from playhall_protocol.base import Result

MAX_MOVES = 1000  # in one deal; then the hands are counted
MISSED_CALL_PENALTY = 2


# Events are immutable and there are few different ones, so each is built once.
@cache
def _played(seat: int, card: str, request: Shape | None) -> Played:
    return Played(seat=seat, card=card, request=request)


@cache
def _drew(seat: int, count: int, cause: DrawCause) -> Drew:
    return Drew(seat=seat, count=count, cause=cause)


def is_a_move(event: WhotEvent) -> bool:
    if type(event) is Drew:
        return event.cause in ("market", "debt")
    return type(event) in (Played, Passed)


class Whot(Engine[WhotRules]):
    def __init__(self, setup: Setup[WhotRules]) -> None:
        super().__init__(setup)
        self.live = list(range(self.seats))
        self.out: list[int] = []
        self._legal: list[WhotMove] | None = None
        self._begin(opening.fixed(self.seats, setup.deal) if setup.deal else self._shuffled())

    def to_move(self) -> Sequence[int]:
        return () if self.result else (self.turn,)

    def moves(self, seat: int) -> Sequence[WhotMove]:
        if seat != self.turn or self.result:
            return ()
        if self._legal is None:
            hand, top = self.hands[seat], self.pile[-1]
            self._legal = legal_moves(hand, top, self.shape, self.owed, self.decking, self.rules)
        return self._legal

    def mild_move(self, seat: int) -> WhotMove:
        return PASS if self.decking else DRAW

    def table(self) -> WhotTable:
        return WhotTable.model_validate(self.plain_table())

    def private(self, seat: int) -> WhotPrivate:
        return WhotPrivate(hand=self.hands[seat])

    def plain_table(self) -> dict[str, object]:
        table: dict[str, object] = {
            "top": self.pile[-1],
            "shape": self.shape,
            "owed": self.owed,
            "market": len(self.market),
            "hands": list(map(len, self.hands)),
            "turn": None if self.result else self.turn,
            "out": self.out.copy(),
            "reshuffles_left": self.reshuffles_left,
        }
        if self.decking:
            table["decking"] = self.decking
        if self.result:
            table["shown_hands"] = self.hands
        return table

    def plain_private(self, seat: int) -> dict[str, object]:
        return {"hand": self.hands[seat].copy()}

    def why_illegal(self, seat: int, move: WhotMove) -> str:
        return why_illegal(move, self.hands[seat], self.table(), self.rules)

    def fill_in(self, turn: WhotTurn) -> None:
        table = turn.table
        self.out = list(table.out)
        self.live = [seat for seat in range(self.seats) if seat not in self.out]
        self.turn, self.shape, self.owed = table.turn or 0, table.shape, table.owed
        self.reshuffles_left = table.reshuffles_left
        self.decking: int | None = table.decking
        self.moves_made = sum(map(is_a_move, this_deal(turn.history)))
        self.hands, self.pile, self.market = sample_layout(turn, self.random)
        self._legal = None

    def branch(self) -> Self:
        """Return a copy for a search to play on. It has no events, and shares `random`."""
        game = copy.copy(self)
        game.hands = [hand.copy() for hand in self.hands]
        game.pile, game.market = self.pile.copy(), self.market.copy()
        game.live, game.out, game.events = self.live.copy(), self.out.copy(), []
        return game

    def _shuffled(self) -> opening.Opening:
        return opening.shuffled(self.seats, self.live, self.rules, self.random)

    def _begin(self, cards: opening.Opening) -> None:
        self.hands = cards.hands
        self.pile = cards.pile
        self.market = cards.market
        self.turn = cards.turn
        self.shape = SHAPE_OF[self.pile[-1]]
        self.owed = 0
        self.decking = None
        self.reshuffles_left = self.rules.reshuffles
        self.moves_made = 0
        self._ending: str | None = None  # once set, nobody draws and the deal ends with the move
        self.events.append(Dealt(top=self.pile[-1]))

    def apply(self, seat: int, move: WhotMove) -> None:
        self._legal = None
        self.moves_made += 1
        if type(move) is Play:
            self._play(seat, move)
        elif type(move) is Pass:
            self.events.append(Passed(seat=seat))
            self.decking = None
            self.turn = self._after(seat)
        else:
            self._draw(seat, self.owed or 1, "debt" if self.owed else "market")
            self.owed = 0
            self.turn = self._after(seat)
        if self._ending or self.moves_made >= MAX_MOVES:
            self._end_deal(self._ending or "count")

    def _play(self, seat: int, move: Play) -> None:
        """Apply a play in order: check up, a missed call, the effect, the finishing draw."""
        hand = self.hands[seat]
        hand.remove(move.card)
        self.pile.append(move.card)
        self.shape = move.request or SHAPE_OF[move.card]
        self.events.append(_played(seat, move.card, move.request))

        must_draw = self.rules.finish_on_special == "draws" and is_special(move.card, self.rules)
        if not hand and not must_draw:
            self._ending = "check_up"
            return
        if is_called(len(hand), self.rules):
            if move.announce or self.rules.calls == "auto":
                call = LastCard if len(hand) == 1 else SemiLastCard
                self.events.append(call(seat=seat))
            else:
                self._draw(seat, MISSED_CALL_PENALTY, "missed_call")
        self._take_effect(seat, move.card)
        if not hand:
            self._draw(seat, 1, "finish")

    def _take_effect(self, seat: int, card: str) -> None:
        if is_special(card, self.rules):
            self.owed = owed_after(card, self.owed, self.rules)
            self.turn = self._after(seat, seats_advanced(card, len(self.live), self.rules))
            if special_number(card, self.rules) == GENERAL_MARKET:
                for steps in range(1, len(self.live)):
                    self._draw(self._after(seat, steps), 1, "general_market")
        elif starts_decking(card, self.rules):
            # Even with no more of the number: to move on unasked would tell the others so.
            self.decking = NUMBER_OF[card]
        else:
            self.turn = self._after(seat)

    def _after(self, seat: int, steps: int = 1) -> int:
        return self.live[(self.live.index(seat) + steps) % len(self.live)]

    def _draw(self, seat: int, count: int, cause: DrawCause) -> None:
        drawn = reshuffles = 0
        while drawn < count and not self._ending:
            if self.market:  # only a record's fixed opening can start without one
                self.hands[seat].append(self.market.pop(0))
                drawn += 1
            if self.market:
                continue
            if self.reshuffles_left == 0 or len(self.pile) == 1:
                self._ending = "count"
            else:
                self._reshuffle()
                reshuffles += 1
        if drawn:
            self.events.append(_drew(seat, drawn, cause))
        if reshuffles:
            self.events.append(Reshuffled())

    def _reshuffle(self) -> None:
        self.market, self.pile = self.pile[:-1], self.pile[-1:]
        self.random.shuffle(self.market)
        if self.reshuffles_left is not None:
            self.reshuffles_left -= 1

    def _end_deal(self, reason: str) -> None:
        """Count the hands, then end the game or deal again. Every deal ends here."""
        self.owed, self.decking = 0, None
        totals = [sum(VALUE_OF[card] for card in hand) for hand in self.hands]
        loser = self._highest(totals) if self.rules.knockout else None
        self.events.append(DealEnded(hands=self.hands, totals=totals, out=loser))
        if loser is None:
            winners = tuple(seat for seat in self.live if totals[seat] == min(totals))
            self.result = Result(winners=winners, reason=reason)
            return
        self.live.remove(loser)
        self.out.append(loser)
        if len(self.live) == 1:
            self.result = Result(winners=tuple(self.live), reason="knockout")
        else:
            self._begin(self._shuffled())

    def _highest(self, totals: list[int]) -> int:
        """Return the seat with the highest count. Ties go to more cards, and then by lot."""
        ranks = {seat: (totals[seat], len(self.hands[seat])) for seat in self.live}
        tied = [seat for seat in self.live if ranks[seat] == max(ranks.values())]
        return tied[self.random.below(len(tied))] if len(tied) > 1 else tied[0]
