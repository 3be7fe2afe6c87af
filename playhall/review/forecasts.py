"""A bot's forecasts for a reviewed game."""

from collections.abc import Iterator, Sequence
from typing import Any

from playhall.review.verdict import Verdict
from playhall_bots.built_in import BuiltInBot, Scene
from playhall_bots.catalogue import Entrant
from playhall_games.duel.models import Round


def add_forecasts(verdict: Verdict, entrant: Entrant) -> None:
    """A file can mix games and tables, so a bot that cannot judge one only says why."""
    if verdict.fault is not None or verdict.replay is None:
        return
    replay, offer = verdict.replay, entrant.offer
    game, seats = replay.record.game, replay.record.seats
    objection = offer.objection(game, seats, vars(replay.rules))
    if objection is None and issubclass(entrant.bot_class, BuiltInBot):
        scene = Scene(game, seats, replay.rules, replay.engine.events)
        verdict.forecasts = entrant.bot_class.forecasts(scene)
    if verdict.forecasts is None:
        verdict.no_forecasts = objection or f"{offer.kind} makes no forecasts in {game}"


def tell_forecasts(verdict: Verdict, names: Sequence[str]) -> Iterator[str]:
    if verdict.no_forecasts:
        yield f"No forecasts: {verdict.no_forecasts}."
    if not verdict.forecasts or verdict.replay is None:
        return
    forecasts: list[Any] = verdict.forecasts
    rounds = [event for event in verdict.replay.engine.events if isinstance(event, Round)]
    if verdict.replay.record.game == "avalon":
        for vote, teams in enumerate(forecasts, 1):
            likeliest = max(teams, key=lambda team: team["p"])
            suspects = ", ".join(names[seat] for seat in likeliest["evil"])
            yield f"After vote {vote} it suspects {suspects} ({likeliest['p']:.0%})."
    elif rounds:
        guesses = [max(chances, key=chances.get) for chances in forecasts]
        right = sum(guess == one.choices[0] for guess, one in zip(guesses, rounds, strict=False))
        yield f"It foresaw {names[0]}'s choice in {right} of {len(rounds)} rounds."
