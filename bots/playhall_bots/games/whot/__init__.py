"""The bots for Whot!."""

from playhall_bots.built_in import Listing
from playhall_protocol.offers import BotOffer

# A `random` that also went to market at will would be too weak to measure against.
LAST_RESORTS = {"whot": "draw"}

LISTINGS = (
    Listing(
        BotOffer(
            kind="streak",
            games=("whot",),
            about="Plays its longest run of cards, and always defends.",
            level="medium",
            strength=10,
        ),
        f"{__name__}.streak:StreakBot",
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
)
