"""The bots for rock-paper-scissors and the oracle game."""

from playhall_bots.common.built_in import Listing
from playhall_protocol.offers import BotOffer

LISTINGS = (
    Listing(
        BotOffer(
            kind="ngram",
            games=("whot", "rps", "oracle"),
            about="Learns your habits as you play, and uses them against you.",
            level="hard",
            level_games=("rps", "oracle"),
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
            strength=10,
        ),
        f"{__name__}.aaronson:AaronsonBot",
    ),
    Listing(
        BotOffer(
            kind="mirror",
            games=("rps", "oracle"),
            about="Wins every round against aaronson, and pays no heed to anyone else.",
            strength=1,
        ),
        f"{__name__}.aaronson:MirrorBot",
    ),
    Listing(
        BotOffer(
            kind="hunch",
            games=("rps", "oracle"),
            about="Has a habit of its own. Spot it, and you will win.",
            level="easy",
            strength=2,
        ),
        f"{__name__}.casual:HunchBot",
    ),
    Listing(
        BotOffer(
            kind="tally",
            games=("rps", "oracle"),
            about="Remembers what you did after rounds like the last one.",
            level="medium",
            strength=12,
        ),
        f"{__name__}.casual:TallyBot",
    ),
)
