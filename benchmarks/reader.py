"""How well and how quickly the reader finds the claims in lines that people typed.

python benchmarks/reader.py DATA [--folds 4]

A reading that matches a `maybe` label is neither right nor wrong, and teams are not scored. A wrong
sign calls a seat good where the line calls it evil, or the reverse. The held-out games give the
fair figure. Cross-validation flatters the reader, since its rules were written with those games in
view.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from playhall_engine.reader.model import SHIPPED_WEIGHTS, Weights
from playhall_engine.reader_training.examples import Example, Score
from playhall_engine.reader_training.fitting import fit
from playhall_engine.reader_training.people import HELD_OUT, read_game, read_people
from playhall_protocol.errors import PlayhallError

# Repeated to 500 characters, each loads one part of the reader.
AWKWARD = (
    "Chidi is evil, ",
    "he's sus. you're not. ",
    "chdii mayaa gracee pedor ",
    "suspicous wierdly trustworty ",
    "i am not not sure that Maya ",
    "a ",
    "狼人是你",
    "\ufdfa",
    "\U0001f43a",
)


def score(games: Iterable[tuple[Sequence[Example], Weights]]) -> Score:
    total = Score()
    for lines, weights in games:
        for example, claims in read_game(lines, weights):
            total.add(example, claims)
    return total


def cross_validate(games: Sequence[Sequence[Example]], folds: int) -> Score:
    scored = []
    for fold in range(folds):
        others = [line for at, game in enumerate(games) if at % folds != fold for line in game]
        weights = fit(others)
        scored += [(game, weights) for game in games[fold::folds]]
    return score(scored)


def milliseconds(example: Example) -> float:
    """Return the least CPU time of three readings."""
    times = []
    for _ in range(3):
        started = time.process_time()
        example.read(SHIPPED_WEIGHTS)
        times.append(time.process_time() - started)
    return 1000 * min(times)


def report_speed(lines: Sequence[Example]) -> None:
    times = [milliseconds(line) for line in lines]
    print(f"people's lines: median {statistics.median(times):.2f} ms, most {max(times):.2f} ms")
    late = next(line for line in lines if len(line.recent) > 10)
    texts = [(phrase * 500)[:length] for phrase in AWKWARD for length in range(50, 501, 50)]
    slowest = max(milliseconds(late._replace(text=text)) for text in texts)
    print(f"awkward lines: most {slowest:.2f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with talk_humans.jsonl")
    parser.add_argument("--folds", type=int, default=4, choices=range(2, 11))
    arguments = parser.parse_args()
    try:
        games = read_people(arguments.data)
    except PlayhallError as error:
        sys.exit(str(error))
    held_out = [games.pop(game) for game in HELD_OUT if game in games]
    print("held-out games:", score((game, SHIPPED_WEIGHTS) for game in held_out))
    print("cross-validated:", cross_validate(list(games.values()), arguments.folds))
    report_speed([line for game in games.values() for line in game])


if __name__ == "__main__":
    main()
