"""The options, moves, events and views of a game of poker."""

from typing import Literal

from pydantic import Field

from playhall import Model, Rules, Seat, Turn

MOST_SEATS, CHIPS, SMALL_BLIND, BIG_BLIND = 6, 50, 1, 2

Action = Literal["blind", "fold", "check", "call", "bet", "raise"]


class PokerRules(Rules):
    hands: int = Field(4, ge=1, le=20, title="Hands", description="How many are played.")


class Fold(Model):
    type: Literal["fold"] = "fold"


class Check(Model):
    type: Literal["check"] = "check"


class Call(Model):
    type: Literal["call"] = "call"


class AllIn(Model):
    type: Literal["all_in"] = "all_in"


class Bet(Model):
    type: Literal["bet"] = "bet"
    total: int = Field(ge=BIG_BLIND, le=CHIPS * MOST_SEATS)  # with what it has bet in this round


class Dealt(Model):
    type: Literal["dealt"] = "dealt"
    hand: int
    dealer: Seat


class Acted(Model):
    type: Literal["acted"] = "acted"
    seat: Seat
    action: Action
    paid: int  # with this move
    total: int  # that the seat has now bet in this round
    all_in: bool


class Turned(Model):
    type: Literal["turned"] = "turned"
    cards: list[str]


class HandEnded(Model):
    type: Literal["round"] = "round"  # so that a replay counts in hands
    hand: int
    board: list[str]
    shown: list[list[str]]  # by seat; empty for one that did not have to show
    won: list[int]  # by seat
    uncalled: list[int]  # by seat; the part of a bet that nobody matched, which goes back


class Player(Model):
    chips: int
    bet: int  # in this round of betting
    staked: int  # in this hand, `bet` included
    playing: bool  # dealt in, and not folded
    faced: int | None  # the highest bet after its last move, or None if it has yet to move


class PokerTable(Model):
    hand: int  # counting from 1
    dealer: Seat
    turn: Seat | None
    board: list[str]
    players: list[Player]
    highest_bet: int
    least_raise: int


class PokerPrivate(Model):
    cards: list[str]


Move = Fold | Check | Call | Bet | AllIn
Event = Dealt | Acted | Turned | HandEnded
PokerTurn = Turn[PokerRules, PokerTable, PokerPrivate, Event, Move]
