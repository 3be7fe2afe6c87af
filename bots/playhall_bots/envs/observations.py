"""Turning any game's `Turn` into a vector, with columns chosen from what random play shows.

A turn is flattened into features, such as "the hand holds star-7" or "the pot is 12". Only the
seat, its private view, the table and the latest events are read, so no secret can get in.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playhall_bots.envs.survey import random_play
from playhall_engine.game import Game
from playhall_engine.turn import AnyTurn, turn_at
from playhall_protocol.base import Rules

# Changing any of these changes the derived layouts, which trained policies depend on.
LATEST_EVENTS = 6
LONGEST_LIST = 100  # of a longer one, the items before these are only counted
MOST_COLUMNS = 4_096
# A number with more values than this gets no column for each. A list's items may well be cards.
MOST_CATEGORIES, MOST_CATEGORIES_IN_A_LIST = 20, 128
SAMPLED_MOVES = 5  # a game's first turns are all surveyed, and later ones ever less often
LIMIT = 2  # every column is between this and its negative

Path = tuple[Hashable, ...]  # field names, and places in lists
Feature = tuple[Path, str, Hashable]  # where, what is said of it, and of which value
View = dict[str, Any]
_ANY_PLACE = "*"


class DerivedObservation:
    """A callable from a `Turn` at one kind of table to a vector of fixed length."""

    def __init__(self, game: Game, seats: int, rules: Rules) -> None:
        self._seats = seats
        views = list(_sampled_views(game, seats, rules))
        self._by_seat, self._seat_valued = _seat_fields(views, seats)
        counts, peaks = Counter[Feature](), defaultdict[Feature, float](float)
        for view in views:
            for feature, value in self._features(view).items():
                counts[feature] += 1
                peaks[feature] = max(peaks[feature], abs(value))
        kept = _worth_a_column(counts)
        self._columns = {feature: column for column, feature in enumerate(kept)}
        self._peaks = np.array([peaks[feature] or 1 for feature in kept])

    def __call__(self, turn: AnyTurn) -> NDArray[Any]:
        values = np.zeros(len(self._columns))
        for feature, value in self._features(_view(turn)).items():
            if (column := self._columns.get(feature)) is not None:
                values[column] = value
        # A column's greatest value in the survey becomes 1, and greater ones stay below LIMIT.
        scaled: NDArray[Any] = LIMIT * values / (np.abs(values) + self._peaks)
        return scaled

    def _features(self, view: View) -> dict[Feature, float]:
        found = defaultdict[Feature, float](float)
        me, seats = view["seat"], self._seats

        def add(path: Path, field: Path, value: Any) -> None:
            """`field` is `path` with any place in a list for each particular one."""
            if isinstance(value, dict):
                for name, part in value.items():
                    add((*path, name), (*field, name), part)
            elif isinstance(value, list):
                found[path, "length", None] = len(value)
                inner = (*field, _ANY_PLACE)
                if field in self._by_seat:
                    value = value[me:] + value[:me]
                for item in value:
                    add((*path, _ANY_PLACE), inner, item)
                for place, item in enumerate(value[-LONGEST_LIST:]):
                    add((*path, place), inner, item)
            elif type(value) in (int, float):
                found[path, "number", None] += value
                found[path, "equals", value] += 1
                if field in self._seat_valued:
                    found[path, "seats after mine", (value - me) % seats] += 1
            else:
                found[path, "is", value] += 1

        add((), (), view)
        return found


def _view(turn: AnyTurn) -> View:
    """Return the parts of a turn that are observed, as plain data. Events count back from 0."""
    latest = reversed(turn.history[-LATEST_EVENTS:])
    return {
        "seat": turn.seat,
        "private": turn.private.model_dump(mode="json"),
        "table": turn.table.model_dump(mode="json"),
        "events": {age: event.model_dump(mode="json") for age, event in enumerate(latest)},
    }


def _sampled_views(game: Game, seats: int, rules: Rules) -> Iterator[View]:
    rng = random.Random(0)
    for moment in random_play(game, seats, rules):
        if rng.random() * moment.moves_made < SAMPLED_MOVES:
            yield _view(turn_at(moment.engine, moment.seat, rng))


def _seat_fields(views: list[View], seats: int) -> tuple[set[Path], set[Path]]:
    """Return the lists that always have an item for each seat, and the numbers that are seats.

    These are then read from the observer's seat on, so that what is learnt in one seat holds in
    all. A wrong guess loses nothing, since the observer's seat is a feature too.
    """
    lengths, numbers = defaultdict[Path, set[int]](set), defaultdict[Path, set[float]](set)

    def note(field: Path, value: Any) -> None:
        if isinstance(value, dict):
            for name, part in value.items():
                note((*field, name), part)
        elif isinstance(value, list):
            lengths[field].add(len(value))
            for item in value:
                note((*field, _ANY_PLACE), item)
        elif type(value) in (int, float):
            numbers[field].add(value)

    for view in views:
        note((), view)
    return (
        {field for field, seen in lengths.items() if seen == {seats}},
        {field for field, seen in numbers.items() if seen == set(range(seats))},
    )


def _worth_a_column(counts: Counter[Feature]) -> list[Feature]:
    """Return the features to keep. If there are too many, old events and rare features go first."""
    values_at = Counter(path for path, said, _ in counts if said == "equals")

    def is_category(path: Path) -> bool:
        most = MOST_CATEGORIES_IN_A_LIST if path[-1] == _ANY_PLACE else MOST_CATEGORIES
        return values_at[path] <= most

    def rank(feature: Feature) -> tuple[Any, int]:
        path = feature[0]
        return path[1] if path[0] == "events" else -1, -counts[feature]

    useful = [one for one in counts if one[1] != "equals" or is_category(one[0])]
    return sorted(sorted(useful, key=rank)[:MOST_COLUMNS], key=repr)
