"""The baselines' catalogue entries."""

from playhall_bots.built_in import Listing
from playhall_protocol.games import GAMES
from playhall_protocol.offers import BotOffer

LISTINGS = (
    Listing(
        BotOffer(
            kind="random",
            games=tuple(GAMES),
            about="Plays any legal move.",
            level="easy",
        ),
        "playhall_bots.baselines.uniform:RandomBot",
    ),
    Listing(
        BotOffer(
            kind="streak",
            games=("whot",),
            about="Plays its longest run of cards, and always defends.",
            level="medium",
            strength=10,
        ),
        "playhall_bots.baselines.streak:StreakBot",
    ),
    Listing(
        BotOffer(
            kind="logic",
            games=("avalon",),
            about="Rules out what is impossible, and guesses the rest.",
            level="medium",
            strength=10,
        ),
        "playhall_bots.baselines.logic:LogicBot",
    ),
)
