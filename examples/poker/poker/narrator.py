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
    "blind": "posted a blind of {paid}",
    "fold": "folded",
    "check": "checked",
    "call": "paid {paid} to call",
    "bet": "bet {total}",
    "raise": "raised to {total}",
}


class PokerNarrator(Narrator[PokerRules]):
    opened = True  # whether this round of betting has a bet, so that another is a raise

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
        if isinstance(move, Bet):
            return f"Raise to {move.total}" if self.opened else f"Bet {move.total}"
        return super().move(move)

    def event(self, event: Event) -> str:
        match event:
            case Dealt():
                return f"{self.names[event.dealer]} dealt hand {event.hand}."
            case Acted():
                self.opened |= event.paid > 0
                deed = DEEDS[event.action].format(paid=event.paid, total=event.total)
                return f"{self.names[event.seat]} {deed}{', all in' if event.all_in else ''}."
            case Turned():
                self.opened = False
                return f"The dealer turned up {' '.join(event.cards)}."
            case HandEnded():
                return self.payouts(event) + "".join(
                    f" {name} showed {' '.join(cards)} for {hand_name(cards + event.board)}."
                    for name, cards in zip(self.names, event.shown, strict=True)
                    if cards
                )

    def call_out(self, event: Event, sentence: str) -> str:
        return self.payouts(event) if isinstance(event, HandEnded) else ""

    def payouts(self, end: HandEnded) -> str:
        lines = []
        for seat in winners_first(end):
            name, cards = self.names[seat], end.shown[seat]
            if end.won[seat]:
                hand = f" with {hand_name(cards + end.board)}" if cards else ""
                lines.append(f"{name} won {end.won[seat]}{hand}.")
            if end.uncalled[seat]:
                lines.append(f"{name} took back {end.uncalled[seat]} that nobody called.")
        return " ".join(lines)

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
        winners = self.listed(result.winners)
        return f"{winners} ended with {chips} chips. Scores are chips won or lost."

    def table_layout(
        self,
        table: PokerTable,
        seat: int | None,
        private: PokerPrivate | None,
        moves: Sequence[Move],
    ) -> Layout:
        board = [*faces(table.board), *[Card()] * (5 - len(table.board))]
        layout = Layout(
            seats=[seat_layout(table, other, seat) for other in range(len(self.names))],
            counters={"Pot": pot(table), "Hand": f"{table.hand} of {self.rules.hands}"},
            rows=[Row("Shared cards", board)] if table.board and table.turn is not None else [],
        )
        if seat is not None and private and private.cards:
            player = table.players[seat]
            owed = min(table.highest_bet - player.bet, player.chips)
            free = "Check or raise?" if table.highest_bet else "Check or bet?"
            layout.question = f"It costs {owed} to call." if owed else free
            known = private.cards + table.board
            label = f"You have {hand_name(known)}" if table.board else "Your cards"
            layout.hand = [Row(label if player.playing else "You folded", faces(private.cards))]
        return layout

    def event_layout(self, event: Event) -> list[Row]:
        if not isinstance(event, HandEnded) or not any(event.shown):
            return []
        hands = [
            Row(self.names[seat], faces(event.shown[seat], highlighted=event.won[seat] > 0))
            for seat in winners_first(event)
            if event.shown[seat]
        ]
        return [Row(f"Shared in hand {event.hand}", faces(event.board)), *hands]


def winners_first(end: HandEnded) -> list[int]:
    return sorted(range(len(end.won)), key=lambda seat: -end.won[seat])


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
