"""The bots for Avalon."""

from playhall_bots.common.built_in import Listing
from playhall_protocol.offers import BotOffer

LISTINGS = (
    Listing(
        BotOffer(
            kind="logic",
            games=("avalon",),
            about="Rules out what is impossible, and guesses the rest.",
            strength=10,
        ),
        f"{__name__}.logic:LogicBot",
    ),
    Listing(
        BotOffer(
            kind="crowd",
            games=("avalon",),
            about="A yardstick: moves as people did in recorded games, slips and all.",
            strength=15,
        ),
        f"{__name__}.crowd:CrowdBot",
        family="sleuth",
    ),
    Listing(
        BotOffer(
            kind="squire",
            games=("avalon",),
            about="Plays by habit, as most people do, and joins in the talk.",
            level="easy",
            strength=20,
        ),
        f"{__name__}.sleuth.player:SquireBot",
        family="sleuth",
    ),
    Listing(
        BotOffer(
            kind="knight",
            games=("avalon",),
            about="Plays by habit, but thinks when much is at stake.",
            level="medium",
            strength=25,
        ),
        f"{__name__}.sleuth.player:KnightBot",
        family="sleuth",
    ),
    Listing(
        BotOffer(
            kind="sleuth",
            games=("avalon",),
            about="Reads the table, plans ahead, argues and lies.",
            level="hard",
            strength=40,
            analyses=("avalon",),
        ),
        f"{__name__}.sleuth.player:SleuthBot",
        analyst=f"{__name__}.analysis",
        family="sleuth",
    ),
    Listing(
        BotOffer(
            kind="deeprole",
            games=("avalon",),
            about="Solves each proposal for the whole table, and deduces the roles.",
            strength=30,
            needs="it has no network for these seats and roles; "
            "`playhall train avalon` makes one for 5 or 6",
        ),
        f"{__name__}.deeprole.player:DeepRoleBot",
        family="deeprole",
        tables=f"{__name__}.deeprole.tables:with_tables_on_disk",
    ),
)
