"""Checks of a narrator's words and layouts."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from pydantic_core import to_json

from playhall_engine.conformance.common import Fault, View
from playhall_engine.engine import AnyEngine
from playhall_engine.game import Game
from playhall_engine.narrator import Narrator
from playhall_engine.referee.layouts import BadLayout, shown_layout, shown_reveal
from playhall_protocol.base import placeholders
from playhall_protocol.errors import quoted
from playhall_protocol.free_text import blanked


def check_words(
    narrator: Narrator[Any], engine: AnyEngine, seat: int, events: Sequence[Any]
) -> None:
    """Check that the narrator has text for all that a seat is sent, and a label for each move."""
    table, private = engine.table(), engine.private(seat)
    # Moves that differ only in their example text are one choice, with one label.
    choices = {to_json(move): move for move in map(blanked, engine.moves(seat))}
    labels = [narrator.move(move) for move in choices.values()]
    sentences, calls = [], []
    for event in events:
        sentences.append(narrator.event(event))
        calls.append(narrator.call_out(event, sentences[-1]))
    words = {
        "help": narrator.help(),
        "warnings": narrator.warnings(),
        "table": narrator.table(table),
        "private": narrator.private(private),
        "role": [narrator.role(private)],
        "event": sentences,
        "call_out": calls,
        "phase_call": [] if engine.result else [narrator.phase_call(table)],
        "move": labels,
        "ending": [narrator.ending(engine.result, table)] if engine.result else [],
    }
    for method, lines in words.items():
        if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
            raise Fault(f"the narrator's {method}() gave the wrong type: {quoted(lines, 200)}")
    for label in labels:
        if not label or labels.count(label) > 1:
            raise Fault(f"each of a seat's moves needs a label of its own, and one has {label!r}")
    with _layout_faults():
        for event, sentence in zip(events, sentences, strict=True):
            shown_reveal(narrator, event, 0, sentence)
    for viewer in (seat, None):
        _shown(narrator, engine, viewer)


def words_told(game: Game, engine: AnyEngine, seat: int, *, after_others: bool) -> View:
    """Return the words and layouts that a seat and a spectator get.

    With `after_others`, the narrator has first served every seat, as one on a server has.
    """
    narrator = game.narrator(engine.rules, placeholders(engine.seats))
    for event in engine.events:
        narrator.event(event)
    view: View = {}
    for viewer in (None, seat):
        for other in range(engine.seats) if after_others else ():
            _shown(narrator, engine, other)
        view |= _shown(narrator, engine, viewer)
    return view


def _shown(narrator: Narrator[Any], engine: AnyEngine, seat: int | None) -> View:
    table, private = engine.table(), None if seat is None else engine.private(seat)
    moves = () if seat is None else engine.moves(seat)
    lines = narrator.table(table) + ([] if seat is None else narrator.private(private))
    with _layout_faults():
        layout = shown_layout(narrator, table, seat, private, moves)
    viewer = "a spectator" if seat is None else f"seat {seat}"
    return {
        f"the narrator's text for {viewer}": to_json(lines),
        f"table_layout() for {viewer}": to_json(layout),
    }


@contextmanager
def _layout_faults() -> Iterator[None]:
    try:
        yield
    except BadLayout as error:
        raise Fault(f"the narrator's layout cannot be shown. {error}") from None
