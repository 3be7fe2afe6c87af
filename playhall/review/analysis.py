"""An analysis in the terminal: a line of bars for each seat, and the advice in words."""

from collections.abc import Iterator, Sequence
from typing import Any

from playhall_bots.analysts import analyst_of
from playhall_engine.narrator import Narrator
from playhall_protocol.afterwards import Advice, Analysis

_BARS = "▁▂▃▄▅▆▇█"
_WIDTH = 48


def tell_chart(
    analysis: Analysis, game: str, names: Sequence[str], roles: Sequence[str]
) -> Iterator[str]:
    """A title, a line of bars for each seat, and a mark under any turning point."""
    points = len(analysis.at)
    analyst = analyst_of(game)
    if analyst is None or points < 2:
        return
    shown = min(points, _WIDTH)
    columns = [column * (points - 1) // (shown - 1) for column in range(shown)]
    margin = max(map(len, names))
    yield f"{analyst.TITLE} ({analysis.kind}):"
    for seat, values in enumerate(analysis.series):
        bars = "".join(_BARS[values[column] * len(_BARS) // 101] for column in columns)
        yield f"  {names[seat]:{margin}}  {bars}  {values[-1]:3}%  {roles[seat]}".rstrip()
    if (turn := analysis.turning_point) is not None:
        indent = " " * (margin + 2 + sum(column < turn for column in columns))
        yield f"  {indent}^ the turning point: move {analysis.at[turn] - 1}"


def tell_advice(advice: Advice, narrator: Narrator[Any]) -> str:
    played, better = narrator.move(advice.played), narrator.move(advice.better)
    who = narrator.names[advice.seat]
    return (
        f'Move {advice.index}: {who} chose "{played}"; "{better}" was {advice.cost} points better.'
    )
