"""Forecasts of the evil team, for `playhall review`."""

from collections.abc import Iterator, Sequence

from pydantic import JsonValue

from playhall_bots.common.arrays import Floats
from playhall_bots.games.avalon.people.roles import evil_teams
from playhall_games.avalon.models import AvalonEvent, Quested, Voted


def forecast_points(history: Sequence[AvalonEvent]) -> Iterator[Sequence[AvalonEvent]]:
    """Yield the history as it stood after each vote, or after its quest if one was played."""
    for index, event in enumerate(history):
        if isinstance(event, Voted):
            has_quest = index + 1 < len(history) and isinstance(history[index + 1], Quested)
            yield history[: index + 1 + has_quest]


def forecast_entry(seats: int, chances: Floats) -> JsonValue:
    """Return the evil teams that are still possible, likeliest first. `chances` is [evil team]."""
    ranked = sorted(zip(evil_teams(seats), chances.tolist(), strict=True), key=lambda one: -one[1])
    return [{"evil": list(team), "p": chance} for team, chance in ranked if chance > 0]
