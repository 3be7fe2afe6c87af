"""The error that the checks raise, and helpers that copy and compare games."""

import copy
from collections.abc import Iterator, Mapping

from pydantic_core import from_json, to_json

from playhall_engine.engine import AnyEngine
from playhall_protocol.errors import quoted

# What a member of a room is told, as JSON, by the name of the call that gave each part.
View = dict[str, bytes]


class Fault(Exception):
    """A game broke a rule of the interface. The message tells its author which."""


def clone(engine: AnyEngine) -> AnyEngine:
    """Return a copy to try moves on. It shares the rules and past events, which never change."""
    return copy.deepcopy(engine, {id(part): part for part in (engine.rules, *engine.events)})


def public_view(engine: AnyEngine) -> View:
    return {"table()": to_json(engine.table()), "result": to_json(engine.result)}


def seat_view(engine: AnyEngine, seat: int) -> View:
    return {
        f"private({seat})": to_json(engine.private(seat)),
        f"moves({seat})": to_json(list(engine.moves(seat))),
    }


def whole_view(engine: AnyEngine) -> View:
    view = public_view(engine)
    for seat in range(engine.seats):
        view |= seat_view(engine, seat)
    return view


def require_same(first: Mapping[str, bytes], second: Mapping[str, bytes], fault: str) -> None:
    """Raise `Fault`, with the first part in which two views differ."""
    for part, data in first.items():
        if data != second.get(part):
            difference = _difference(part, from_json(data), from_json(second.get(part, b"null")))
            raise Fault(f"{fault}\n  {difference}")


def _difference(path: str, one: object, other: object) -> str:
    """Name the innermost field in which two values differ."""
    if isinstance(one, dict) and isinstance(other, dict):
        for key, value in one.items():
            if value != other.get(key):
                return _difference(f"{path}.{key}", value, other.get(key))
    return f"{path} is {quoted(one, 400)} in one, and {quoted(other, 400)} in the other"


def are_allies(engine: AnyEngine, seat: int, other: int) -> bool:
    return any(seat in side and other in side for side in engine.sides().values())


def scalars(data: object, field: str = "") -> Iterator[tuple[str, object]]:
    """Yield each scalar in a view with its field. A place in a list is no part of the field."""
    if isinstance(data, dict):
        for key, value in data.items():
            yield from scalars(value, f"{field}.{key}")
    elif isinstance(data, list):
        for item in data:
            yield from scalars(item, field)
    else:
        yield field, data
