"""The bots for Werewolf."""

from playhall_bots.common.built_in import Listing
from playhall_protocol.offers import BotOffer

LISTINGS = (
    Listing(
        BotOffer(
            kind="sheep",
            games=("werewolf",),
            about="A yardstick: follows any seer, and otherwise plays at random.",
            strength=5,
        ),
        f"{__name__}.sheep:SheepBot",
    ),
    Listing(
        BotOffer(
            kind="yokel",
            games=("werewolf",),
            about="Listens to the seer, but goes by hunches and is a poor liar.",
            level="easy",
            strength=10,
        ),
        f"{__name__}.elder.player:YokelBot",
    ),
    Listing(
        BotOffer(
            kind="watchman",
            games=("werewolf",),
            about="Weighs claims but forgets past votes, and bluffs now and then.",
            level="medium",
            strength=20,
        ),
        f"{__name__}.elder.player:WatchmanBot",
    ),
    Listing(
        BotOffer(
            kind="elder",
            games=("werewolf",),
            about="Deduces roles from votes, deaths and claims, and keeps its story straight.",
            level="hard",
            strength=30,
            analyses=("werewolf",),
        ),
        f"{__name__}.elder.player:ElderBot",
        analyst=f"{__name__}.analysis",
    ),
)
