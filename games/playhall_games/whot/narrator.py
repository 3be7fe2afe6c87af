"""The narrator, which puts a game of Whot! into words."""

from collections.abc import Sequence
from typing import Any

from playhall_engine.narrator import Narrator
from playhall_games.whot.effects import owed_after, starts_decking
from playhall_games.whot.engine import MAX_MOVES, is_a_move
from playhall_games.whot.legal import is_special
from playhall_games.whot.models import (
    GENERAL_MARKET,
    NUMBER_OF,
    PACK,
    PICKS,
    SPECIAL_WORDS,
    SUSPENSION,
    VALUE_OF,
    WHOT,
    DealEnded,
    Dealt,
    Drew,
    LastCard,
    Pass,
    Passed,
    Play,
    Played,
    Reshuffled,
    SemiLastCard,
    WhotEvent,
    WhotMove,
    WhotPrivate,
    WhotRules,
    WhotTable,
    card_name,
)
from playhall_protocol.base import Result

_DEFENCES = {
    "stack": "Answer a pick with the same number, and the next player owes both.",
    "pass": "Answer a pick with the same number to pass it on.",
    "cancel": "Answer a pick with the same number to cancel it.",
    "none": "A pick cannot be answered with the same number.",
}
_FINISHES = {
    "refused": "You cannot finish on a special card or a Whot.",
    "draws": "Finish on a special card or a Whot, and you draw one more.",
}
_DRAWS = {
    "market": "goes to market",
    "debt": "picks {count}",
    "general_market": "draws one for general market",
    "missed_call": "forgot to call, and picks {count}",
    "finish": "ended on a special card, and draws one more",
}
_CHECK_UP = ": check up!"
_TOO_LONG, _NO_MARKET = "The deal went on too long", "The market ran out"
# Seconds on screen, by the cause of a draw and by the type of any other event but a play.
_DRAW_SECONDS = {"market": 0.9, "debt": 1.6, "general_market": 0.4, "missed_call": 2, "finish": 1.6}
_SECONDS = {"dealt": 1.5, "reshuffled": 1.2, "last_card": 1, "semi_last_card": 0.8, "passed": 0.2}


class WhotNarrator(Narrator[WhotRules]):
    def __init__(self, rules: WhotRules, names: Sequence[str]) -> None:
        super().__init__(rules, names)
        self._owed = 0  # by the next player, so that a defence can be told from an attack
        self._decking = False
        self._on_last_card: set[int] = set()
        self._out: set[int] = set()  # of a knockout
        self._moves = 0  # in this deal
        self._player: int | None = None  # of this deal's latest card
        self._effect = ""  # the words after the latest card's name

    def help(self) -> list[str]:
        rules = self.rules
        lines = [
            "Be the first to empty your hand: check up.",
            "On your turn, match the call card's shape or number, or go to market for one card. "
            "A Whot (20) is wild: say which shape you need.",
            "The pack has 54 cards: 12 circles, 12 triangles, 9 crosses, 9 squares, 7 stars and "
            "5 Whots. Numbers run from 1 to 14, without 6 and 9, and no card but a Whot repeats.",
            *map(self._special_help, sorted(rules.specials)),
        ]
        if PICKS.keys() & set(rules.specials):
            blocks = " A Whot cancels it." if rules.whot_blocks else ""
            lines.append(_DEFENCES[rules.defence] + blocks)
        if rules.finish_on_special in _FINISHES:
            lines.append(_FINISHES[rules.finish_on_special])
        if rules.double_decking:
            lines.append(
                "Double decking: after a plain card, play more of the same number, or pass."
            )
        lines += self._calls_help()
        lines.append(self._market_help())
        if rules.knockout:
            lines.append("After each deal the highest count is out. The last player left wins.")
        return lines

    def warnings(self) -> list[str]:
        seats = len(self.names)
        market = len(PACK) - 1 - seats * self.rules.hand_size
        if market >= 2 * seats:
            return []
        return [
            f"The market starts with only {market} cards, so it will soon run out and hands "
            "will be counted. Deal fewer cards for a longer game."
        ]

    def _calls_help(self) -> list[str]:
        if self.rules.calls == "auto":
            return ["Semi last card is called for you at two cards."] * self.rules.semi_last_card
        if self.rules.semi_last_card:
            return ["Call semi last card as you go down to two and last card at one, or pick two."]
        return ["Call last card as you go down to one, or pick two."]

    def _special_help(self, number: int) -> str:
        call, does = SPECIAL_WORDS[number]
        if number == GENERAL_MARKET and self.rules.market_continues:
            does += " You play again."
        if number == SUSPENSION and self.rules.star_skips_two:
            does += " The star 8 suspends two."
        return f"{number} is {call}. {does}"

    def _market_help(self) -> str:
        count = "hands are counted (tender). Stars count double, and the lowest total wins."
        refills = self.rules.reshuffles
        if refills is None:
            return f"The pile refills the market. Only if both run out, {count}"
        if refills:
            return f"The pile refills the market {refills} time{'s' * (refills > 1)}. Then {count}"
        return f"If the market runs out, {count}"

    def event(self, event: WhotEvent) -> str:
        self._moves += is_a_move(event)
        match event:
            case Dealt():
                self._owed, self._moves, self._decking, self._player = 0, 0, False, None
                self._on_last_card.clear()
                return f"A new deal. The call card is {card_name(event.top)}."
            case Played():
                verb = "adds" if self._decking else "plays"
                self._decking = starts_decking(event.card, self.rules)
                self._player, self._effect = event.seat, self._call(event)
                return f"{self.names[event.seat]} {verb} {card_name(event.card)}{self._effect}"
            case Passed():
                self._decking = False
                return f"{self.names[event.seat]} ends the turn."
            case Drew():
                self._on_last_card.discard(event.seat)
                if event.cause == "debt":
                    self._owed = 0
                return f"{self.names[event.seat]} {_DRAWS[event.cause].format(count=event.count)}."
            case Reshuffled():
                return "The pile is reshuffled into the market."
            case LastCard():
                self._on_last_card.add(event.seat)
                return f"{self.names[event.seat]}: last card!"
            case SemiLastCard():
                return f"{self.names[event.seat]}: semi last card!"
            case DealEnded():
                counts = f"The hands count: {self._counts(event.hands)}."
                if event.out is None:
                    return counts
                self._out.add(event.out)
                return f"{self._tender(event)}{counts} {self.names[event.out]} is out."

    def call_out(self, event: WhotEvent, sentence: str) -> str:
        match event:
            case Played() if ": " in self._effect:
                return self._call_aloud(event, sentence)
            case DealEnded() if event.out is not None:
                return f"{self._tender(event)}{self.names[event.out]} is out."
            case LastCard() | SemiLastCard() | Drew(cause="missed_call"):
                return sentence
        return ""

    def _call_aloud(self, played: Played, sentence: str) -> str:
        """Return a card's call, worded so that a listener knows whom it falls on."""
        name, call = self.names[played.seat], self._effect.partition(": ")[2]
        if played.request or self._effect == _CHECK_UP:
            return f"{name}: {call}"
        if NUMBER_OF[played.card] == GENERAL_MARKET:
            return f"General market! Everyone but {name} draws one."
        if NUMBER_OF[played.card] not in PICKS:
            return sentence
        seats = len(self.names)
        following = ((played.seat + step) % seats for step in range(1, seats))
        victim = next(seat for seat in following if seat not in self._out)
        return call[0].upper() + call[1:].replace("!", f", {self.names[victim]}!")

    def _tender(self, ended: DealEnded) -> str:
        """Return why a deal ended, unless it was by a check up, which has been called."""
        if self._player is not None and not ended.hands[self._player]:
            return ""
        return f"Tender! {_TOO_LONG if self._moves >= MAX_MOVES else _NO_MARKET}. "

    def pace(self, event: WhotEvent) -> float:
        match event:
            case Played():
                return 1.6 if is_special(event.card, self.rules) else 1
            case Drew():
                return _DRAW_SECONDS[event.cause]
            case DealEnded():
                return 2 if event.out is None else 6
        return _SECONDS[event.type]

    def _call(self, played: Played) -> str:
        """Return the words after a card's name that say what it does."""
        number, owed = NUMBER_OF[played.card], self._owed
        draws = self.rules.finish_on_special == "draws" and is_special(played.card, self.rules)
        if played.seat in self._on_last_card and not draws:
            return _CHECK_UP
        self._owed = owed_after(played.card, owed, self.rules)
        if played.request:
            return f"{', blocks the pick' if owed else ''}: I need {played.request}!"
        if number not in self.rules.specials:
            return "."
        call = SPECIAL_WORDS[number][0]
        if not owed:
            return f": {call}!"
        if self.rules.defence == "cancel":
            return " and cancels the pick."
        if self.rules.defence == "pass":
            return " and passes the pick on."
        return f": {call}! That makes {self._owed}."

    def _counts(self, hands: list[list[str]]) -> str:
        holders = [seat for seat, hand in enumerate(hands) if hand]
        return ", ".join(f"{self.names[seat]} {_total(hands[seat])}" for seat in holders)

    def move(self, move: WhotMove) -> str:
        if isinstance(move, Pass):
            return "Pass"
        if not isinstance(move, Play):
            return f"Pick {self._owed}" if self._owed else "Go to market"
        request = f" for {move.request}" if move.request else ""
        return f"Play {card_name(move.card)}{request}{', and call' if move.announce else ''}"

    def table(self, table: WhotTable) -> list[str]:
        need = f", for {table.shape}" if table.top == WHOT else ""
        owed = f" Whoever is to move owes {table.owed} cards." if table.owed else ""
        decking = f" Another {table.decking} may be added." if table.decking else ""
        hands = (f"{self.names[seat]} has {count}" for seat, count in enumerate(table.hands))
        return [
            f"The call card is {card_name(table.top)}{need}.{owed}{decking}",
            f"Cards: {', '.join(hands)}; market {table.market}.",
        ]

    def private(self, private: WhotPrivate) -> list[str]:
        return [f"Hand: {', '.join(map(card_name, private.hand)) or 'empty'}"]

    def ending(self, result: Result, table: Any) -> str:
        winners = self.listed(result.winners)
        if result.reason == "knockout":
            return f"{winners} is the last one left in the knockout."
        if result.reason == "check_up":
            return f"Check up! {winners} has no cards left."
        cause = _TOO_LONG if table.market else _NO_MARKET
        lowest = _total(table.shown_hands[result.winners[0]])
        return f"Tender! {cause}, so hands were counted. Lowest: {winners}, with {lowest}."


def _total(hand: list[str]) -> int:
    return sum(VALUE_OF[card] for card in hand)
