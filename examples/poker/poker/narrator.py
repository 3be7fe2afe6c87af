"""Poker in words, and as cards and chips on a table."""

from collections.abc import Sequence

from playhall import Card, Layout, Narrator, Result, Row, SeatLayout, Token
from poker.cards import KINDS, hand_name
from poker.models import (
    BIG_BLIND,
    CHIPS,
    SMALL_BLIND,
    Acted,
    Bet,
    Dealt,
    Event,
    HandEnded,
    Move,
    PokerPrivate,
    PokerRules,
    PokerTable,
    Turned,
)

DEEDS = {
    "blind": "posted a blind of {}",
    "fold": "folded",
    "check": "checked",
    "call": "called {}",
    "bet": "bet {}",
    "raise": "raised to {}",
}


class PokerNarrator(Narrator[PokerRules]):
    def help(self) -> list[str]:
        return [
            f"Everyone starts with {CHIPS} chips. The most chips after the last hand wins.",
            "You hold two cards and share five, which are turned up between rounds of betting. "
            f"The blinds, {SMALL_BLIND} and {BIG_BLIND}, open the first round.",
            "Call the highest bet, bet more, or fold. If you are all in, you can win from each "
            "player only as much as you put in.",
            f"The best five cards win the pot. From worst to best, they make {', '.join(KINDS)}.",
        ]

    def move(self, move: Move) -> str:
        return f"Bet {move.total}" if isinstance(move, Bet) else super().move(move)

    def event(self, event: Event) -> str:
        match event:
            case Dealt():
                return f"{self.names[event.dealer]} dealt hand {event.hand}."
            case Acted():
                deed = DEEDS[event.action].format(event.total)
                return f"{self.names[event.seat]} {deed}{', all in' if event.all_in else ''}."
            case Turned():
                return f"The dealer turned up {' '.join(event.cards)}."
            case HandEnded():
                return " ".join(self.payouts(event))

    def payouts(self, end: HandEnded) -> list[str]:
        lines = []
        for name, cards, won in zip(self.names, end.shown, end.won, strict=True):
            if cards:
                hand = f"{hand_name(cards + end.board)} ({' '.join(cards)})"
                lines.append(f"{name} won {won} with {hand}." if won else f"{name} had {hand}.")
            elif won:
                lines.append(f"{name} won {won}.")
        return lines

    def pace(self, event: Event) -> float:
        if isinstance(event, Acted) and event.action == "blind":
            return 0.3
        return 4.0 if isinstance(event, HandEnded) and any(event.shown) else 1.0

    def table(self, table: PokerTable) -> list[str]:
        players = zip(self.names, table.players, strict=True)
        return [
            f"Hand {table.hand} of {self.rules.hands}. The pot is {pot(table)}.",
            f"Shared cards: {' '.join(table.board) or 'none yet'}",
            *(
                f"{name} has {one.chips}, and {f'bets {one.bet}' if one.playing else 'sits out'}."
                for name, one in players
            ),
        ]

    def private(self, private: PokerPrivate) -> list[str]:
        return [f"Cards: {' '.join(private.cards) or 'none'}"]

    def ending(self, result: Result, table: PokerTable) -> str:
        chips = table.players[result.winners[0]].chips
        return f"{self.listed(result.winners)} ended with {chips} chips."

    def table_layout(
        self,
        table: PokerTable,
        seat: int | None,
        private: PokerPrivate | None,
        moves: Sequence[Move],
    ) -> Layout:
        to_come = [Card()] * (5 - len(table.board))
        layout = Layout(
            seats=[seat_layout(table, other, seat) for other in range(len(self.names))],
            counters={"Pot": pot(table), "Hand": f"{table.hand} of {self.rules.hands}"},
            rows=[Row("Shared cards", [*faces(table.board), *to_come])] if table.board else [],
        )
        if seat is not None and private and private.cards:
            player = table.players[seat]
            owed = min(table.highest_bet - player.bet, player.chips)
            layout.question = f"It costs {owed} to call." if owed else "Check or bet?"
            known = private.cards + table.board
            label = f"You have {hand_name(known)}" if table.board else "Your cards"
            layout.hand = [Row(label if player.playing else "You folded", faces(private.cards))]
        return layout

    def event_layout(self, event: Event) -> list[Row]:
        if not isinstance(event, HandEnded) or not any(event.shown):
            return []
        hands = [
            Row(f"{name}: {hand_name(cards + event.board)}", faces(cards, highlighted=won > 0))
            for name, cards, won in zip(self.names, event.shown, event.won, strict=True)
            if cards
        ]
        return [Row("Shared cards", faces(event.board)), *hands]


def pot(table: PokerTable) -> int:
    return sum(player.staked for player in table.players)


def faces(cards: list[str], *, highlighted: bool = False) -> list[Card]:
    return [
        Card(card, color="red" if card[-1] in "♦♥" else "black", highlighted=highlighted)
        for card in cards
    ]


def seat_layout(table: PokerTable, seat: int, viewer: int | None) -> SeatLayout:
    player = table.players[seat]
    held = [Card(), Card()] if player.playing and seat != viewer and table.turn is not None else []
    bet = [Token("bet", player.bet, color="yellow")] if player.bet else []
    badges = {
        "Dealer": seat == table.dealer,
        "All in": player.playing and player.staked and not player.chips,
        "Folded": not player.playing and player.chips,
    }
    return SeatLayout(
        counters={"Chips": player.chips},
        badges=[badge for badge, applies in badges.items() if applies],
        pieces=[*held, *bet],
        out=not player.playing,
    )
