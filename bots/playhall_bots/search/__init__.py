"""`search`, which plays any game that defines `fill_in`, and its two easier levels.

The catalogue reads `LISTINGS` from here, so this module imports no bot.
"""

from playhall_bots.common.built_in import Listing
from playhall_engine.installed import installed
from playhall_engine.plugins import OUR_PACKAGE
from playhall_protocol.offers import BotOffer


def with_its_games(offer: BotOffer) -> BotOffer:
    """Return the offer for the installed games that can be sampled.

    A built-in game has levels of its own. There `search` has none, and the others do not play.
    """
    found = installed()
    games = [name for name, game in found.games.items() if game.can_be_sampled]
    plug_ins = tuple(name for name in games if found.packages.get(name) != OUR_PACKAGE)
    if offer.kind == "search":
        return offer.model_copy(update={"games": tuple(games), "level_games": plug_ins})
    return offer.model_copy(update={"games": plug_ins})


_NEEDS_A_PLUG_IN = "it plays only plug-in games whose engines define fill_in"

# The strengths are above `random`'s and below those of each built-in game's stand-ins.
LISTINGS = tuple(
    Listing(
        offer, f"{__name__}.bot:{bot_class}", family="ismcts", tables=f"{__name__}:with_its_games"
    )
    for bot_class, offer in {
        "GlanceBot": BotOffer(
            kind="glance",
            games=(),
            about="Avoids blunders, but settles for any move that looks fair.",
            level="easy",
            strength=2,
            needs=_NEEDS_A_PLUG_IN,
        ),
        "PonderBot": BotOffer(
            kind="ponder",
            games=(),
            about="Plays ahead in imagined deals, and makes small mistakes.",
            level="medium",
            strength=3,
            needs=_NEEDS_A_PLUG_IN,
        ),
        "SearchBot": BotOffer(
            kind="search",
            games=(),
            about="Knows only the rules, and plays ahead in hundreds of imagined deals.",
            level="hard",
            strength=4,
            needs="it plays ahead in samples, and that game's engine does not define fill_in",
        ),
    }.items()
)
