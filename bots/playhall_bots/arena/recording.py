"""Saving the arena's games."""

import gzip
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from playhall_bots.arena.match import GameSummary


def recorded(outcomes: Iterator[GameSummary], path: Path) -> Iterator[GameSummary]:
    """Pass the outcomes on, writing their records in order, so that line N is game N."""
    first = next(outcomes)  # a bot that fails to load must not cost an older file
    early: dict[int, str | None] = {}
    written = 0
    with gzip.open(path, "wb") if path.suffix == ".gz" else path.open("wb") as file:
        for outcome in chain([first], outcomes):
            early[outcome.number] = outcome.record
            while written in early:
                file.write(f"{early.pop(written)}\n".encode())
                written += 1
            yield outcome
