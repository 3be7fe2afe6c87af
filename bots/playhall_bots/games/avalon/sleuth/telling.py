"""Putting chances over evil teams into forecasts and chat. `deeprole` speaks this way too."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from pydantic import JsonValue

from playhall_bots.built_in import Scene
from playhall_games.avalon.models import EVIL_ROLES, AvalonEvent, Proposed, Quested, Role, Voted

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


def has_the_floor(scene: Scene, seat: int) -> bool:
    """Only a quest's leader comments on it, so a table of bots says one line a quest at most."""
    if scene.result or not scene.history or not isinstance(scene.history[-1], Quested):
        return False
    return seat == [event.seat for event in scene.history if isinstance(event, Proposed)][-1]


def suspicion_line(chances: EvilChances, seat: int, names: Sequence[str]) -> str:
    """Whom the public record points to, other than the speaker at `seat`."""
    suspicion = [0.0] * len(names)
    for team, chance in chances.items():
        for member in team:
            suspicion[member] += chance
    average = sum(suspicion) / len(names)
    others = sorted(set(range(len(names))) - {seat}, key=lambda other: -suspicion[other])
    suspects = [other for other in others[:2] if suspicion[other] > average + 0.1]
    if not suspects:
        return "Nobody else stands out to me yet."
    named = " and ".join(f"{names[other]} ({suspicion[other]:.0%})" for other in suspects)
    return f"From the votes and quests so far, I suspect {named}."
