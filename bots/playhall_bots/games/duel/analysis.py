"""Analysis of a duel: how often `ngram` would have predicted each seat's choice."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

from playhall_bots.common.chart import Chart
from playhall_bots.games.duel.ngram.bot import NgramBot, forecast_rounds
from playhall_bots.games.duel.rounds import rounds_of
from playhall_engine.records.replay import Replay, replay
from playhall_games.duel.models import CHOICES, Round
from playhall_protocol.finished_games import Analysis

TITLE = "How many of each player's choices so far were foreseen"


def analyse(game: Replay) -> Analysis:
    name, events = game.record.game, replay(game.record).events
    foreseen = []  # [seat, round]: the count so far
    for seat in range(2):
        rounds = rounds_of(name, events, seat)
        forecasts = forecast_rounds(rounds, NgramBot.weights().duels[name])
        pairs = zip(rounds, forecasts, strict=True)
        foreseen.append(accumulate(int(chances.argmax() == own) for (own, _), chances in pairs))

    chart = Chart("ngram", "predictability", seats=2)
    chart.points[0] = [1 / len(CHOICES[name])] * 2  # a blind guess
    for played, counts in enumerate(zip(*foreseen, strict=True), 1):
        chart.points[2 * played] = [count / played for count in counts]
    return chart.analysis()


def tell_forecasts(
    forecasts: Sequence[Any], rounds: Sequence[Round], names: Sequence[str]
) -> Iterator[str]:
    """Say how many of the first seat's choices were predicted."""
    guesses = [max(chances, key=chances.get) for chances in forecasts]
    right = sum(guess == one.choices[0] for guess, one in zip(guesses, rounds, strict=False))
    yield f"It foresaw {names[0]}'s choice in {right} of {len(rounds)} rounds."
