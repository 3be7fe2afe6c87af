"""A bot's forecasts for a reviewed game."""

from collections.abc import Iterator, Sequence

from playhall.commands.review.verdict import Verdict
from playhall_bots.analysts import analyst_of
from playhall_bots.catalogue import Entrant
from playhall_bots.common.built_in import BuiltInBot, SpectatorView


def add_forecasts(verdict: Verdict, entrant: Entrant) -> None:
    """Add the bot's forecasts, or the reason why it has none for this game or table."""
    if verdict.fault is not None or verdict.replay is None:
        return
    replay, offer = verdict.replay, entrant.offer
    game, seats = replay.record.game, replay.record.seats
    objection = offer.objection(game, seats, vars(replay.rules))
    if objection is None and issubclass(entrant.bot_class, BuiltInBot):
        scene = SpectatorView(game, seats, replay.rules, replay.engine.events)
        verdict.forecasts = entrant.bot_class.forecasts(scene)
    if verdict.forecasts is None:
        verdict.no_forecasts = objection or f"{offer.kind} makes no forecasts in {game}"


def tell_forecasts(verdict: Verdict, names: Sequence[str]) -> Iterator[str]:
    """Yield the forecasts in the words of the game's analyst, or why there are none."""
    if verdict.no_forecasts:
        yield f"No forecasts: {verdict.no_forecasts}."
    replay = verdict.replay
    if verdict.forecasts and replay and (analyst := analyst_of(replay.record.game)):
        yield from analyst.tell_forecasts(verdict.forecasts, replay.engine.events, names)
