"""The bots for Whot!."""

from playhall_bots.common.built_in import Listing
from playhall_protocol.offers import BotOffer

# A `random` that also went to market at will would be too weak to measure against.
LAST_RESORTS = {"whot": "draw"}

LISTINGS = (
    Listing(
        BotOffer(
            kind="streak",
            games=("whot",),
            about="Plays its longest run of cards, and always defends.",
            strength=10,
        ),
        f"{__name__}.streak:StreakBot",
    ),
    Listing(
        BotOffer(
            kind="novice",
            games=("whot",),
            about="Knows the rules, but never plans ahead.",
            level="easy",
            strength=2,
        ),
        f"{__name__}.casual:NoviceBot",
    ),
    Listing(
        BotOffer(
            kind="regular",
            games=("whot",),
            about="Strings its cards together, and goes after whoever is nearly out.",
            level="medium",
            strength=12,
        ),
        f"{__name__}.casual:RegularBot",
    ),
    Listing(
        BotOffer(
            kind="dqn",
            games=("whot",),
            about="A neural network that counts cards and knows when to go to market.",
            level="hard",
            strength=30,
            analyses=("whot",),
        ),
        f"{__name__}.dqn.bot:DqnBot",
        analyst=f"{__name__}.analysis",
    ),
    Listing(
        BotOffer(
            kind="oga",
            games=("whot",),
            about="The boss. Works out what you may hold, and looks ahead before it plays.",
            level="hard",
            strength=25,  # below dqn's, so that a stand-in costs the server no search
        ),
        f"{__name__}.oga.bot:OgaBot",
        family="search",
    ),
)
