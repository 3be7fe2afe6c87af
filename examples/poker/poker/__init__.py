"""A few hands of Texas hold'em. Each seat's score is the chips that it won or lost."""

from playhall import Game, Preset
from poker.engine import Poker
from poker.models import (
    MOST_SEATS,
    Dealt,
    Event,
    HandEnded,
    Move,
    PokerPrivate,
    PokerRules,
    PokerTable,
    Turned,
)
from poker.narrator import PokerNarrator

POKER = Game(
    name="poker",
    title="Poker",
    about="A few hands of Texas hold'em. Whoever ends with the most chips wins.",
    min_seats=2,
    max_seats=MOST_SEATS,
    usual_seats=3,
    engine=Poker,
    narrator=PokerNarrator,
    rules=PokerRules,
    move=Move,
    event=Event,
    table=PokerTable,
    private=PokerPrivate,
    reveals=(Dealt, Turned, HandEnded),
    presets=(
        Preset(name="Quick", about="Four hands."),
        Preset(name="Long", about="Twelve hands.", rules={"hands": 12}),
    ),
    clock=60,
)
