"""The catalogue entry. The bot adds the tables that it finds networks for."""

from playhall_bots.built_in import Listing
from playhall_protocol.offers import BotOffer

LISTINGS = (
    Listing(
        BotOffer(
            kind="deeprole",
            games=("avalon",),
            about="Solves each proposal for the whole table, and deduces the roles.",
            level="hard",
            strength=40,
        ),
        "playhall_bots.deeprole.player:DeepRoleBot",
        process="deeprole",
    ),
)
