"""Reading recorded people: JSON Lines with their choices in `a` and any opponent's in `b`."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from playhall_protocol.errors import PlayhallError
from playhall_protocol.text_files import read_text

_LETTERS = {"rps": "RPS", "oracle": "LR"}
_MISSED = "-"


@dataclass(frozen=True)
class Person:
    game: str
    rounds: list[tuple[int, int]]  # their choice, and the opponent's
    opposed: bool  # if not, the opponent's choices are placeholders


def find_files(paths: Sequence[Path]) -> list[Path]:
    """Return the paths, with each folder replaced by the `.jsonl` files in it."""
    files = []
    for path in paths:
        found = sorted(path.glob("*.jsonl")) if path.is_dir() else [path]
        if not found:
            raise PlayhallError(f"{path} has no .jsonl files of recorded people")
        files += found
    return files


def read_people(path: Path) -> list[Person]:
    people = []
    for number, line in enumerate(read_text(path).splitlines(), start=1):
        if line.strip():
            try:
                people.append(_person(json.loads(line)))
            except json.JSONDecodeError as error:
                raise PlayhallError(f"{path}, line {number}: not JSON ({error.msg})") from None
            except ValueError as error:
                raise PlayhallError(f"{path}, line {number}: {error}") from None
    people = [person for person in people if person.rounds]
    if not people:
        raise PlayhallError(f"{path} holds no rounds")
    return people


def _person(entry: object) -> Person:
    if not isinstance(entry, dict) or not isinstance(entry.get("a"), str):
        raise ValueError('expected an object with the choices as text in "a", like {"a": "RPS"}')
    theirs, opposed = entry["a"], "b" in entry
    others = entry.get("b", theirs)
    if not isinstance(others, str) or len(others) != len(theirs):
        raise ValueError('"b" must be text of the same length as "a"')
    for game, letters in _LETTERS.items():
        if set(theirs + others) <= set(letters + _MISSED):
            rounds = [
                (letters.index(own), letters.index(other) if opposed else 0)
                for own, other in zip(theirs, others, strict=True)
                if _MISSED not in (own, other)
            ]
            return Person(game, rounds, opposed)
    raise ValueError("choices must be R, P and S, or L and R, with - for a missed round")
