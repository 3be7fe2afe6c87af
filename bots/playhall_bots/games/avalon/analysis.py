"""Avalon: how suspicious each seat looked to a spectator after every vote."""

from collections.abc import Iterator, Sequence
from typing import Any

from playhall_bots.common.chart import Chart
from playhall_bots.games.avalon.forecasts import forecast_points
from playhall_bots.games.avalon.people.roles import evil_members
from playhall_bots.games.avalon.sleuth.belief import public_belief
from playhall_engine.records.replay import Replay
from playhall_games.avalon.models import AvalonEvent, AvalonRules
from playhall_protocol.finished_games import Analysis

TITLE = "Chance of being evil after each vote, to a spectator"


def analyse(replay: Replay) -> Analysis:
    seats, rules = replay.record.seats, replay.rules
    assert isinstance(rules, AvalonRules)
    moves_behind = {0: 0}  # by the number of events: how many moves it took to cause them
    for moves, _ in enumerate(replay.steps(), 1):
        moves_behind.setdefault(len(replay.engine.events), moves)

    chart = Chart("sleuth", "suspicion", seats)
    for history in [[], *forecast_points(replay.engine.events)]:
        chances = public_belief(seats, rules, history).evil_chances()
        chart.points[moves_behind[len(history)]] = (chances @ evil_members(seats)).tolist()
    return chart.analysis(chart.largest_shift())


def tell_forecasts(
    forecasts: Sequence[Any], events: Sequence[AvalonEvent], names: Sequence[str]
) -> Iterator[str]:
    """Yield a sentence about the likeliest evil team after each vote."""
    for vote, teams in enumerate(forecasts, 1):
        likeliest = max(teams, key=lambda team: team["p"])
        suspects = ", ".join(names[seat] for seat in likeliest["evil"])
        yield f"After vote {vote} it suspects {suspects} ({likeliest['p']:.0%})."
