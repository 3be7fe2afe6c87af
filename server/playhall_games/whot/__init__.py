"""Whot!, the Nigerian shedding game."""

from playhall import Game, Preset
from playhall_games.whot import models
from playhall_games.whot.engine import Whot
from playhall_games.whot.words import WhotNarrator

WHOT_GAME = Game(
    name="whot",
    title="Whot!",
    about="Match shape or number. Empty your hand.",
    min_seats=2,
    max_seats=6,
    usual_seats=3,
    engine=Whot,
    narrator=WhotNarrator,
    rules=models.WhotRules,
    move=models.WhotMove,
    event=models.WhotEvent,
    table=models.WhotTable,
    private=models.WhotPrivate,
    deal=models.WhotDeal,
    reveals=(models.Dealt, models.DealEnded),
    presets=(
        Preset(
            name="Nigerian", about="Picks stack up, and hands are counted when the market ends."
        ),
        Preset(
            name="No mercy",
            about="No defending, no finishing on a special, and you call last card yourself.",
            rules={"defence": "none", "calls": "required", "finish_on_special": "refused"},
        ),
        Preset(
            name="Knockout",
            about="After each deal the highest count leaves, until one is left.",
            rules={"knockout": True},
        ),
        Preset(name="British", about="No special cards but the Whot.", rules={"specials": []}),
    ),
    clock=45,
    order=1,
)
