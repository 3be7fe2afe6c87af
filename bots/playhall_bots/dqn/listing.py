"""The `dqn` bot's catalogue entry."""

from playhall_bots.built_in import Listing
from playhall_protocol.offers import BotOffer

LISTINGS = (
    Listing(
        BotOffer(
            kind="dqn",
            games=("whot",),
            about="A neural network that counts cards and knows when to go to market.",
            level="hard",
            strength=30,
        ),
        "playhall_bots.dqn.bot:DqnBot",
    ),
)
