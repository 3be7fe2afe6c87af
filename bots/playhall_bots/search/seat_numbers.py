"""Finding each seat's counters, such as its dice or chips, in the table of an unknown game."""

from collections.abc import Iterator, Mapping, Sequence

SeatNumbers = dict[str, list[float]]  # by field, a number for each seat


def numbers_by_seat(table: Mapping[str, object], seats: int) -> SeatNumbers:
    """Return the numbers in every field that has an entry for each seat.

    A list counts as its length, and a flag as 0 or 1.
    """
    found: SeatNumbers = {}
    for name, value in table.items():
        if isinstance(value, dict):
            by_seat = [value.get(str(seat), value.get(seat)) for seat in range(seats)]
            if any(entry is not None for entry in by_seat):
                found.update(_columns(name, by_seat))
            else:
                found.update(
                    (f"{name}.{key}", row) for key, row in numbers_by_seat(value, seats).items()
                )
        elif isinstance(value, list | tuple) and len(value) == seats:
            found.update(_columns(name, value))
    return found


def _columns(name: str, entries: Sequence[object]) -> Iterator[tuple[str, list[float]]]:
    models = [entry if isinstance(entry, dict) else {} for entry in entries]
    if any(models):
        for key in max(models, key=len):
            yield from _columns(f"{name}.{key}", [model.get(key) for model in models])
    else:
        numbers = list(map(_number, entries))
        if min(numbers) < max(numbers):
            yield name, numbers


def _number(entry: object) -> float:
    if isinstance(entry, int | float):
        return entry
    return len(entry) if isinstance(entry, list | tuple) else float(entry is not None)
