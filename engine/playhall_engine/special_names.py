"""The names in any game's table and events that have a meaning to Playhall.

docs/games-reference.md lists them. Only this module and `clients/web/src/games/table.ts` read them.
A field of another type than expected is the game's own, and means nothing. A table is given as its
fields: `dict(table)`.
"""

from collections.abc import Mapping
from typing import Any

TableFields = Mapping[str, object]


def waiting_seats(table: TableFields) -> list[int] | None:
    """Return the seats in the field `waiting`, or None if the table has no such list."""
    return _seats(table.get("waiting"))


def awaited_seats(table: TableFields) -> list[int]:
    """Return the seats that everyone is told must move: `waiting`, or else the one in `turn`."""
    waiting, turn = waiting_seats(table), table.get("turn")
    return waiting if waiting is not None else [turn] if type(turn) is int else []


def living_seats(table: TableFields) -> list[int]:
    """Return the seats in the field `alive`, among which are any that move in secret."""
    return _seats(table.get("alive")) or []


def phase_of(table: TableFields) -> object:
    """Return the field `phase`, which a game's `talk_phases` refer to, or None."""
    return table.get("phase")


def ends_round(event: Any) -> bool:
    """Return whether an event ends a round. A game that has such events is counted in rounds."""
    return bool(event.type == "round")


def _seats(field: object) -> list[int] | None:
    if isinstance(field, list | tuple) and all(type(seat) is int for seat in field):
        return list(field)
    return None
