"""Whot!, the Nigerian shedding game."""

from typing import Any

from playhall_engine.game import Game
from playhall_games.whot import models
from playhall_games.whot.engine import Whot
from playhall_games.whot.narrator import WhotNarrator
from playhall_protocol.offers import Preset

# With picks that do not pile up and a market that does not end, somebody soon checks up.
_RACE: dict[str, Any] = {"reshuffles": None, "defence": "cancel"}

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
            name="Check up",
            about="A quick race to empty your hand. Five cards each, and the market is refilled.",
            max_seats=4,
            rules=_RACE | {"hand_size": 5},
        ),
        Preset(
            name="Full table",
            about="A quick race to empty your hand. Four cards each, and no pick three.",
            min_seats=5,
            rules=_RACE | {"hand_size": 4, "specials": [1, 2, 8, 14]},
        ),
        Preset(
            name="Double decker",
            about="A race in which you may play several plain cards of one number in a turn.",
            rules=_RACE | {"hand_size": 5, "double_decking": True, "semi_last_card": True},
        ),
        Preset(
            name="Nigerian",
            about="Picks stack up. When the market ends, as it often does, the lowest hand wins.",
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
        Preset(
            name="British",
            about="A calm game, with no special cards but the Whot.",
            rules={"specials": []},
        ),
    ),
    clock=45,
    order=1,
)
