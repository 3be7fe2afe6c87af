"""The rules: blinds, four rounds of betting, side pots and the showdown."""

from dataclasses import dataclass

from playhall import Engine, Result, Setup
from poker.cards import DECK, strength
from poker.models import (
    BIG_BLIND,
    CHIPS,
    SMALL_BLIND,
    Acted,
    Action,
    AllIn,
    Bet,
    Call,
    Check,
    Dealt,
    Fold,
    HandEnded,
    Move,
    Player,
    PokerPrivate,
    PokerRules,
    PokerTable,
    PokerTurn,
    Turned,
)


@dataclass
class PlayerState:
    """The fields of a `Player`, in a form that the engine can change."""

    chips: int
    playing: bool
    bet: int = 0
    staked: int = 0
    faced: int | None = None


class Poker(Engine[PokerRules]):
    # These are set afresh by each deal.
    deck: list[str]
    board: list[str]
    cards: list[list[str]]  # by seat
    least_raise: int

    def __init__(self, setup: Setup[PokerRules]) -> None:
        super().__init__(setup)
        self.players = [PlayerState(CHIPS, playing=True) for _ in range(self.seats)]
        self.hand = 0
        self.dealer = self.turn = self.random.below(self.seats)
        self.deal()

    def to_move(self) -> list[int]:
        return [] if self.result else [self.turn]

    def moves(self, seat: int) -> list[Move]:
        if seat not in self.to_move():
            return []
        player, highest = self.players[seat], self.highest_bet()
        owed, most = highest - player.bet, player.bet + player.chips
        moves: list[Move] = [Fold(), Call()] if owed else [Check()]
        # An all-in for less than a full raise does not let those who have moved raise again.
        reopened = player.faced is None or highest - player.faced >= self.least_raise
        if most <= highest or not reopened or len(self.able_to_bet()) < 2:
            return moves
        pot = owed + sum(one.staked for one in self.players)
        totals = {highest + max(size, self.least_raise) for size in (0, pot // 2, pot)}
        return [*moves, *(Bet(total=total) for total in sorted(totals) if total < most), AllIn()]

    def mild_move(self, seat: int) -> Move:
        return self.moves(seat)[0]

    def apply(self, seat: int, move: Move) -> None:
        player, highest = self.players[seat], self.highest_bet()
        match move:
            case Fold():
                player.playing = False
                self.put_in(seat, "fold", player.bet)
            case Check() | Call():
                self.put_in(seat, move.type, highest)
            case Bet() | AllIn():
                total = move.total if isinstance(move, Bet) else player.bet + player.chips
                self.least_raise = max(self.least_raise, total - highest)
                self.put_in(seat, "raise" if highest else "bet", total)
        player.faced = self.highest_bet()
        self.pass_turn(seat)

    def table(self) -> PokerTable:
        return PokerTable(
            hand=self.hand,
            dealer=self.dealer,
            turn=None if self.result else self.turn,
            board=self.board,
            players=[Player(**vars(player)) for player in self.players],
            highest_bet=self.highest_bet(),
            least_raise=self.least_raise,
        )

    def private(self, seat: int) -> PokerPrivate:
        return PokerPrivate(cards=self.cards[seat])

    def fill_in(self, turn: PokerTurn) -> None:
        table, own = turn.table, turn.private.cards
        assert table.turn is not None  # a sample's game is never over
        self.hand, self.dealer, self.turn = table.hand, table.dealer, table.turn
        self.board, self.least_raise = list(table.board), table.least_raise
        self.players = [PlayerState(**vars(player)) for player in table.players]
        self.deck = [card for card in DECK if card not in own and card not in self.board]
        self.cards = [
            list(own) if seat == turn.seat else self.draw(2 if player.chips or player.staked else 0)
            for seat, player in enumerate(self.players)
        ]

    # A hand, from the deal to the payout

    def deal(self) -> None:
        self.players = [PlayerState(one.chips, playing=one.chips > 0) for one in self.players]
        self.hand, self.dealer = self.hand + 1, self.left_of(self.dealer)[0]
        self.deck, self.least_raise = list(DECK), BIG_BLIND
        self.board = []
        self.cards = [self.draw(2 if player.playing else 0) for player in self.players]
        self.events.append(Dealt(hand=self.hand, dealer=self.dealer))
        order = self.left_of(self.dealer)
        small, big = order[:2] if len(order) > 2 else order[::-1]  # of two, the dealer is small
        self.put_in(small, "blind", SMALL_BLIND)
        self.put_in(big, "blind", BIG_BLIND)
        self.pass_turn(big)

    def put_in(self, seat: int, action: Action, total: int) -> None:
        """Bring a seat's bet up to `total`, or as near as its chips allow."""
        player = self.players[seat]
        chips = min(total - player.bet, player.chips)
        player.chips -= chips
        player.bet += chips
        player.staked += chips
        self.events.append(
            Acted(seat=seat, action=action, paid=chips, total=player.bet, all_in=not player.chips)
        )

    def pass_turn(self, after: int) -> None:
        """Give the turn to the next seat with a choice to make, or else move the hand on."""
        playing = self.left_of(after)
        waiting = next(filter(self.has_a_choice, playing), None)
        if len(playing) > 1 and waiting is not None:
            self.turn = waiting
        elif len(playing) > 1 and len(self.board) < 5:
            self.turn_cards()
        else:
            self.end_hand()

    def has_a_choice(self, seat: int) -> bool:
        player = self.players[seat]
        may_open = player.faced is None and len(self.able_to_bet()) > 1
        return player.chips > 0 and (player.bet < self.highest_bet() or may_open)

    def turn_cards(self) -> None:
        cards = self.draw(1 if self.board else 3)
        self.board, self.least_raise = self.board + cards, BIG_BLIND
        self.events.append(Turned(cards=cards))
        for player in self.players:
            player.bet, player.faced = 0, None
        self.pass_turn(self.dealer)

    def end_hand(self) -> None:
        playing = self.left_of(self.dealer)
        shown = [
            cards if seat in playing and len(playing) > 1 else []
            for seat, cards in enumerate(self.cards)
        ]
        *_, matched, _highest = sorted(player.staked for player in self.players)
        stakes = [min(player.staked, matched) for player in self.players]
        uncalled = [max(player.staked - matched, 0) for player in self.players]
        hands = [strength(cards + self.board) if cards else () for cards in shown]
        won = share_pots(stakes, {seat: hands[seat] for seat in playing})
        self.events.append(
            HandEnded(hand=self.hand, board=self.board, shown=shown, won=won, uncalled=uncalled)
        )
        for seat, player in enumerate(self.players):
            player.chips += won[seat] + uncalled[seat]
            player.bet = player.staked = 0
        stacks = [player.chips for player in self.players]
        if self.hand < self.rules.hands and sum(map(bool, stacks)) > 1:
            self.deal()
        else:
            winners = tuple(seat for seat, chips in enumerate(stacks) if chips == max(stacks))
            scores = tuple(chips - CHIPS for chips in stacks)
            self.result = Result(winners=winners, reason="most_chips", scores=scores)

    def draw(self, count: int) -> list[str]:
        return [self.deck.pop(self.random.below(len(self.deck))) for _ in range(count)]

    def left_of(self, seat: int) -> list[int]:
        """Return the seats still in the hand, clockwise from the one after this."""
        clockwise = [*range(seat + 1, self.seats), *range(seat + 1)]
        return [other for other in clockwise if self.players[other].playing]

    def highest_bet(self) -> int:
        highest = max(player.bet for player in self.players)
        # The others pay a whole big blind, even if its owner could not.
        short_blind = highest < BIG_BLIND and not self.board and len(self.able_to_bet()) > 1
        return BIG_BLIND if short_blind else highest

    def able_to_bet(self) -> list[PlayerState]:
        return [player for player in self.players if player.playing and player.chips]


def share_pots(stakes: list[int], hands: dict[int, tuple[int, ...]]) -> list[int]:
    """Return what each seat wins. A hand wins from each other seat at most its own stake.

    Odd chips go to the winners that come first in `hands`.
    """
    won, floor = [0] * len(stakes), 0
    for level in sorted({stakes[seat] for seat in hands}):
        pot = sum(min(stake, level) - min(stake, floor) for stake in stakes)
        rivals = {seat: hand for seat, hand in hands.items() if stakes[seat] >= level}
        winners = [seat for seat, hand in rivals.items() if hand == max(rivals.values())]
        share, odd = divmod(pot, len(winners))
        for place, seat in enumerate(winners):
            won[seat] += share + (place < odd)
        floor = level
    return won
