"""An analysis in the terminal: a line of bars for each seat, and the advice in words."""

from collections.abc import Iterator, Sequence

from playhall_protocol.games import Move

from playhall_engine.replay import Replay
from playhall_games.avalon.models import AvalonPrivate
from playhall_games.whot.models import Play
from playhall_protocol.afterwards import Analysis

_BARS = "▁▂▃▄▅▆▇█"
_WIDTH = 48
_TITLES = {
    "win_chance": "Win chance, as each player could judge it",
    "suspicion": "Chance of being evil after each vote, to a spectator",
    "predictability": "How often each player's recent choices were foreseen",
}


def tell_analysis(analysis: Analysis, replay: Replay, names: Sequence[str]) -> Iterator[str]:
    points = len(analysis.at)
    if points < 2:
        return
    shown = min(points, _WIDTH)
    columns = [column * (points - 1) // (shown - 1) for column in range(shown)]
    margin = max(map(len, names))
    yield f"{_TITLES[analysis.measure]} ({analysis.kind}):"
    for seat, values in enumerate(analysis.series):
        bars = "".join(_BARS[values[column] * len(_BARS) // 101] for column in columns)
        private = replay.engine.private(seat)
        truth = f"  {private.role}" if isinstance(private, AvalonPrivate) else ""
        yield f"  {names[seat]:{margin}}  {bars}  {values[-1]:3}%{truth}"
    if (turn := analysis.turning_point) is not None:
        indent = " " * (margin + 2 + sum(column < turn for column in columns))
        yield f"  {indent}^ the turning point: vote {turn}, move {analysis.at[turn] - 1}"
    for advice in analysis.advice:
        yield (
            f"Move {advice.index}: {names[advice.seat]} chose {_words(advice.played)}; "
            f"{_words(advice.better)} was {advice.cost} points better."
        )


def _words(move: Move) -> str:
    if not isinstance(move, Play):
        return "the market"
    return f"{move.card} for {move.request}" if move.request else move.card
