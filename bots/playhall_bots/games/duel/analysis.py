"""Rock-paper-scissors and the oracle game: how often each seat's choice was foreseen."""

from statistics import fmean

from playhall_bots.chart import Chart
from playhall_bots.games.duel.ngram.bot import NgramBot, forecast_rounds
from playhall_bots.games.duel.ngram.rounds import rounds_of
from playhall_engine.replay import Replay, replay
from playhall_games.duel.models import CHOICES
from playhall_protocol.afterwards import Analysis

SHORTEST_WINDOW = 10


def analyse(game: Replay) -> Analysis:
    name, events = game.record.game, replay(game.record).events
    window = max(SHORTEST_WINDOW, len(events) // 10)
    # Each window starts out full of chance, or the first round would read as 0% or 100%.
    foreseen = [[1 / len(CHOICES[name])] * window for _ in range(2)]  # [seat, round]
    for seat in range(2):
        rounds = rounds_of(name, events, seat)
        forecasts = forecast_rounds(rounds, NgramBot.prior().duels[name])
        for (choice, _), chances in zip(rounds, forecasts, strict=True):
            foreseen[seat].append(float(chances.argmax() == choice))

    chart = Chart("ngram", "predictability", seats=2)
    for played in range(len(events) + 1):
        chart.points[2 * played] = [fmean(hits[played : played + window]) for hits in foreseen]
    return chart.analysis()
