"""The catalogue's entry for `sleuth`."""

from playhall_bots.built_in import Listing
from playhall_protocol.offers import BotOffer

LISTINGS = (
    Listing(
        BotOffer(
            kind="sleuth",
            games=("avalon",),
            about="Reads votes and quests as it learned to from people's games. Any table.",
            level="hard",
            strength=30,
        ),
        "playhall_bots.sleuth.player:SleuthBot",
        process="sleuth",
    ),
)
