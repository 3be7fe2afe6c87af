"""Putting chances over evil teams into forecasts for `playhall review`. `deeprole` does so too."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from pydantic import JsonValue

from playhall_games.avalon.models import EVIL_ROLES, AvalonEvent, Quested, Role, Voted

EvilChances = Mapping[tuple[int, ...], float]  # by sorted evil seats


def by_evil_team(assignments: Iterable[Sequence[Role]], chances: Iterable[float]) -> EvilChances:
    totals: dict[tuple[int, ...], float] = {}
    for roles, chance in zip(assignments, chances, strict=True):
        team = tuple(seat for seat, role in enumerate(roles) if role in EVIL_ROLES)
        totals[team] = totals.get(team, 0.0) + float(chance)
    return totals


def forecast_points(history: Sequence[AvalonEvent]) -> Iterator[Sequence[AvalonEvent]]:
    """The history as it stood after each vote, or after its quest if one was played."""
    for index, event in enumerate(history):
        if isinstance(event, Voted):
            sailed = index + 1 < len(history) and isinstance(history[index + 1], Quested)
            yield history[: index + 1 + sailed]


def forecast_entry(chances: EvilChances) -> JsonValue:
    """The evil teams that are still possible, likeliest first."""
    ranked = sorted(chances.items(), key=lambda item: (-item[1], item[0]))
    return [{"evil": list(team), "p": chance} for team, chance in ranked if chance > 0]
