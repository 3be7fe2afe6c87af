"""The bots for Avalon."""

from playhall_bots.built_in import Listing
from playhall_protocol.offers import BotOffer

LISTINGS = (
    Listing(
        BotOffer(
            kind="logic",
            games=("avalon",),
            about="Rules out what is impossible, and guesses the rest.",
            level="medium",
            strength=10,
        ),
        f"{__name__}.logic:LogicBot",
    ),
    Listing(
        BotOffer(
            kind="sleuth",
            games=("avalon",),
            about="Reads votes and quests as it learned to from people's games. Any table.",
            level="hard",
            strength=30,
            analyses=("avalon",),
        ),
        f"{__name__}.sleuth.player:SleuthBot",
        analyst=f"{__name__}.analysis",
        process="sleuth",
    ),
    Listing(  # the bot adds the tables that it finds networks for
        BotOffer(
            kind="deeprole",
            games=("avalon",),
            about="Solves each proposal for the whole table, and deduces the roles.",
            level="hard",
            strength=40,
        ),
        f"{__name__}.deeprole.player:DeepRoleBot",
        process="deeprole",
    ),
)
