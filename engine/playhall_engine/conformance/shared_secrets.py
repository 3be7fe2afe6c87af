"""Checks that a move gives no secret to every seat, as when all are shown one seat's draw.

`fill_in` copies such a leak from the seat's own view, so a sample cannot show it. What gives it
away is that all seats learn the same thing, and that a spectator does not.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from pydantic_core import to_json

from playhall_engine.conformance.common import Fault, public_view, scalars
from playhall_engine.engine import AnyEngine, group_by_side
from playhall_protocol.codec import plain

# By field of `private`: the values that a move added to it.
News = dict[str, tuple[str, ...]]


def play_for_news(engine: AnyEngine, seat: int, move: Any) -> list[News]:
    """Make a move, and return what it added to each seat's `private`."""
    seats = range(engine.seats)
    before = [_held(engine, viewer) for viewer in seats]
    engine.play(seat, move)
    news = []
    for viewer in seats:
        added = _held(engine, viewer) - before[viewer]
        by_field: News = defaultdict(tuple)
        for field, value in sorted(added.elements()):
            by_field[field] += (value,)
        news.append(by_field)
    return news


def all_learnt_the_same(engine: AnyEngine, news: list[News]) -> bool:
    """Return whether a move told every seat, on more than one side, something identical."""
    opposed = len(group_by_side(range(engine.seats), engine.sides())) > 1
    return opposed and bool(set.intersection(*(set(told.values()) for told in news)))


def check_shared_news(trials: Iterable[tuple[AnyEngine, int, Any]]) -> None:
    """Make each move in its sample, and check that what all seats learn is public too.

    The samples must be of one position. Enough of them rule out seats that agree by chance.
    """
    public, news = [], []
    for sample, seat, move in trials:
        told = len(sample.events)
        news.append(play_for_news(sample, seat, move))
        public.append((to_json(sample.events[told:]), *public_view(sample).values()))
    # For each seat: what one of its fields gained in every trial, and that field's name.
    gains = [
        {tuple(one.get(field, ()) for one in told): field for field in set().union(*told)}
        for told in zip(*news, strict=True)
    ]
    for shared in sorted(set.intersection(*map(set, gains))):
        if len(set(zip(public, shared, strict=True))) > len(set(public)):
            raise Fault(
                f"after seat {seat}'s {move!r}, every seat's private(){gains[0][shared]} gains the "
                f"same secret, such as {', '.join(max(shared))}. Give it only to the seats that "
                "may see it. If it is no secret, move it to table()"
            )


def _held(engine: AnyEngine, seat: int) -> Counter[tuple[str, str]]:
    return Counter((field, repr(value)) for field, value in scalars(plain(engine.private(seat))))
