"""Writing the learning curve as a CSV file and a plot."""

import csv
from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, PercentFormatter

CurvePoint = dict[str, float]  # `moves`, `seconds`, and a win rate for each matchup


def win_rates(point: CurvePoint) -> dict[str, float]:
    return {name: rate for name, rate in point.items() if name not in ("moves", "seconds")}


def write_curve(folder: Path, points: Sequence[CurvePoint]) -> None:
    with (folder / "curve.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, list(points[0]))
        writer.writeheader()
        writer.writerows(points)

    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    moves = [point["moves"] for point in points]
    for matchup in win_rates(points[0]):
        axes.plot(moves, [point[matchup] for point in points], marker=".", label=matchup)
    axes.set(xlabel="Moves played in training", ylabel="Games won", ylim=(0, 1))
    axes.xaxis.set_major_formatter(EngFormatter())
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    figure.savefig(folder / "curve.png", dpi=110)
