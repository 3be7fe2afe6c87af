"""Analysis of a duel: how often `ngram` would have predicted each seat's choice."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any

from playhall_bots.common.chart import Chart
from playhall_bots.games.duel.ngram.bot import NgramBot, forecast_rounds
from playhall_bots.games.duel.rounds import rounds_of
from playhall_engine.records.replay import Replay, replay
from playhall_games.duel.models import CHOICES, Round
from playhall_protocol.finished_games import Analysis

TITLE = "How often each player's recent choices were foreseen"
MIN_WINDOW = 10


def analyse(game: Replay) -> Analysis:
    name, events = game.record.game, replay(game.record).events
    window = max(MIN_WINDOW, len(events) // 10)
    # Each window starts out full of chance, or the first round would read as 0% or 100%.
    predicted = [[1 / len(CHOICES[name])] * window for _ in range(2)]  # [seat, round]
    for seat in range(2):
        rounds = rounds_of(name, events, seat)
        forecasts = forecast_rounds(rounds, NgramBot.weights().duels[name])
        for (choice, _), chances in zip(rounds, forecasts, strict=True):
            predicted[seat].append(float(chances.argmax() == choice))

    chart = Chart("ngram", "predictability", seats=2)
    for played in range(len(events) + 1):
        chart.points[2 * played] = [fmean(hits[played : played + window]) for hits in predicted]
    return chart.analysis()


def tell_forecasts(
    forecasts: Sequence[Any], rounds: Sequence[Round], names: Sequence[str]
) -> Iterator[str]:
    """Say how many of the first seat's choices were predicted."""
    guesses = [max(chances, key=chances.get) for chances in forecasts]
    right = sum(guess == one.choices[0] for guess, one in zip(guesses, rounds, strict=False))
    yield f"It foresaw {names[0]}'s choice in {right} of {len(rounds)} rounds."
