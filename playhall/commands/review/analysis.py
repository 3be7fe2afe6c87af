"""An analysis in the terminal: a line of bars for each seat, and the advice in words."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any

from playhall_bots.analysts import analyst_of
from playhall_engine.narrator import Narrator
from playhall_engine.records.numbering import Numbering
from playhall_protocol.finished_games import Advice, Analysis

_BARS = "▁▂▃▄▅▆▇█"
_WIDTH = 48
_HOW_TO_READ = {
    "win_chance": "Each player sees only their own cards, so the chances need not add up to 100%.",
    "suspicion": "A taller bar means that the player looked more suspect, rightly or not.",
    "predictability": "This is not the score: a habit costs rounds only once it is spotted.",
}


def tell_chart(
    analysis: Analysis, game: str, names: Sequence[str], roles: Sequence[str], count: Numbering
) -> Iterator[str]:
    """Yield a title, a line of bars for each seat, any turning point, and how to read them."""
    points = len(analysis.at)
    analyst = analyst_of(game)
    if analyst is None or points < 2:
        return
    shown = min(points, _WIDTH)
    columns = [column * (points - 1) // (shown - 1) for column in range(shown)]
    margin = max(map(len, names))
    yield f"{analyst.TITLE} (the view of the bot {analysis.kind}), from start to end:"
    for seat, values in enumerate(analysis.series):
        bars = "".join(_BARS[values[column] * len(_BARS) // 101] for column in columns)
        figure = _figure(analysis, values)
        yield f"  {names[seat]:{margin}}  {bars}  {figure}  {roles[seat]}".rstrip()
    if (turn := analysis.turning_point) is not None:
        indent = " " * (margin + 2 + sum(column < turn for column in columns))
        yield f"  {indent}^ the turning point: {count.name(analysis.at[turn] - 1)}"
    yield f"  {_HOW_TO_READ[analysis.measure]}"


def _figure(analysis: Analysis, values: Sequence[int]) -> str:
    """Return a labelled percentage, since a bare one would be taken for a score."""
    if analysis.measure == "win_chance":
        return f"{fmean(values):3.0f}% on average"
    return f"{values[-1]:3}% {'at the end' if analysis.measure == 'suspicion' else 'guessable'}"


def tell_advice(advice: Advice, narrator: Narrator[Any], count: Numbering) -> str:
    played, better = narrator.move(advice.played), narrator.move(advice.better)
    when, who = count.name(advice.index).capitalize(), narrator.names[advice.seat]
    # The cost is left out: it holds only for a player who goes on as the bot would.
    return f'{when}: {who} chose "{played}". From there, "{better}" had a better chance.'
