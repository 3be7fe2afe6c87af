"""The bots for rock-paper-scissors and the oracle game."""

from playhall_bots.built_in import Listing
from playhall_protocol.offers import BotOffer

LISTINGS = (
    Listing(
        BotOffer(
            kind="ngram",
            games=("whot", "rps", "oracle"),
            about="Learns your habits as you play, and uses them against you.",
            level="hard",
            strength=20,
            analyses=("rps", "oracle"),
        ),
        f"{__name__}.ngram.bot:NgramBot",
        analyst=f"{__name__}.analysis",
    ),
    Listing(
        BotOffer(
            kind="aaronson",
            games=("rps", "oracle"),
            about="Expects what most often followed your last four choices.",
            level="medium",
            strength=10,
        ),
        f"{__name__}.classic:AaronsonBot",
    ),
    Listing(
        BotOffer(
            kind="mirror",
            games=("rps", "oracle"),
            about="Wins every round against aaronson, and pays no heed to anyone else.",
            level="easy",
            strength=1,
        ),
        f"{__name__}.classic:MirrorBot",
    ),
)
