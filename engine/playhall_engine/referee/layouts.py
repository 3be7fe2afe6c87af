"""Turns a narrator's layouts into their checked form on the wire, or does without them."""

import logging
import traceback
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from numbers import Integral
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from playhall_engine.engine import AnyEngine
from playhall_engine.layout import Card, Die, Layout, Piece, Row, SeatLayout, Token
from playhall_engine.narrator import Narrator
from playhall_engine.special_names import awaited_seats
from playhall_engine.watchdog import GameStuck
from playhall_protocol.base import Wire
from playhall_protocol.layout import (
    MAX_ATTACHED_MOVES,
    MAX_PIECES,
    MAX_ROWS,
    ShownLayout,
    ShownReveal,
    ShownRow,
)

T = TypeVar("T")
WireT = TypeVar("WireT", bound=Wire)

log = logging.getLogger(__name__)


class BadLayout(Exception):
    """A layout is malformed or too large. The message quotes none of its text."""


def shown_layout(
    narrator: Narrator[Any], table: Wire, seat: int | None, private: Any, moves: Sequence[Any]
) -> ShownLayout | None:
    """Return one viewer's layout, if the game describes one. A fault in it raises."""
    layout = narrator.table_layout(table, seat, private, list(moves))
    if layout is None:
        return None
    _expect(layout, Layout, "table_layout()")
    count, writer = len(narrator.names), _Writer(moves)
    seats = _listed(layout.seats, SeatLayout, "seats") or [SeatLayout()] * count
    if len(seats) != count:
        raise BadLayout(f"seats: there are {len(seats)}, at a table of {count}")
    awaited = awaited_seats(dict(table))
    fields = {
        "question": layout.question,
        "seats": [writer.seat(one, at in awaited) for at, one in enumerate(seats)],
        "counters": _counters(layout.counters),
        "notes": _listed(layout.notes, str, "notes"),
        "rows": writer.rows(layout.rows, "rows"),
        "hand": writer.rows(layout.hand, "hand"),
        "secrets": _listed(layout.secrets, str, "secrets"),
    }
    return _validated(ShownLayout, fields)


def shown_reveal(narrator: Narrator[Any], event: Any, at: int, text: str) -> ShownReveal | None:
    """Return what the event at this index shows on the table, if anything. A fault in it raises."""
    rows = narrator.event_layout(event)
    if not rows:
        return None
    written = _Writer(()).rows(rows, "event_layout()")
    return _validated(ShownReveal, {"at": at, "text": text, "rows": written})


def _shown_hand(narrator: Narrator[Any], table: Wire, seat: int, private: Any) -> ShownRow | None:
    """Return a seat's whole hand as one row under its name, if it has any pieces."""
    layout = narrator.table_layout(table, seat, private, [])
    rows = _listed(layout.hand, Row, "hand") if layout else ()
    if pieces := _Writer(()).pieces([piece for row in rows for piece in row.pieces]):
        fields = {"label": narrator.names[seat], "pieces": pieces, "columns": rows[0].columns}
        return _validated(ShownRow, fields)
    return None


class Layouts:
    """The layouts of one game. Where one has a fault there is none, and the first fault is logged.

    A reveal stays for as many moves as there are seats, or until its viewer has moved.
    """

    def __init__(self, engine: AnyEngine, narrator: Narrator[Any]) -> None:
        self._engine, self._narrator = engine, narrator
        self._reveal: ShownReveal | None = None
        self._movers: list[int] = []  # since the reveal
        self._seq = -1
        self._logged = self._stuck = False

    @property
    def described(self) -> bool:
        """Whether the game describes its table, and has never stalled the server in doing so."""
        return not self._stuck and type(self._narrator).table_layout is not Narrator.table_layout

    def follow(self, seq: int, mover: int | None, sentences: Sequence[str]) -> None:
        """Take note of the latest move, given its events' sentences. A repeat changes nothing."""
        if seq == self._seq:
            return
        self._movers += [] if mover is None else [mover]
        if seq > self._seq + 1 or len(self._movers) >= max(2, self._engine.seats):
            self._reveal = None
        self._seq, events = seq, self._engine.events
        for at, text in enumerate(sentences, len(events) - len(sentences)):
            if reveal := self._safely(shown_reveal, events[at], at, text):
                self._reveal, self._movers = reveal, []

    def for_viewer(
        self, table: Wire, seat: int | None, private: Any, moves: Sequence[Any]
    ) -> ShownLayout | None:
        """Return the layout for a seat, or for a spectator."""
        layout = self._safely(shown_layout, table, seat, private, moves)
        if layout and self._reveal and seat not in self._movers:
            return layout.model_copy(update={"reveal": self._reveal})
        return layout

    def for_replay(self, table: Wire, privates: Sequence[Any]) -> ShownLayout | None:
        """Return a spectator's layout with every seat's hand, and only the last move's reveal."""
        layout = self._safely(shown_layout, table, None, None, ())
        if layout is None:
            return None
        hands = (self._safely(_shown_hand, table, *seat) for seat in enumerate(privates))
        reveal = None if self._movers else self._reveal
        return layout.model_copy(update={"hand": tuple(filter(None, hands)), "reveal": reveal})

    def secrets(self, table: Wire, seat: int, private: Any) -> Sequence[str]:
        """Return the secrets in a seat's layout, for a replay."""
        layout = self._safely(shown_layout, table, seat, private, ())
        return layout.secrets if layout else ()

    def _safely(self, show: Callable[..., T], *given: object) -> T | None:
        try:
            return show(self._narrator, *given)
        except Exception as error:  # a game's own code may raise anything
            self._stuck |= isinstance(error, GameStuck)
            if not self._logged:
                self._logged = True
                game, cause = self._engine.game, _cause(error)
                log.warning("the table of %s is shown in words, not as a layout: %s", game, cause)
            return None


def _cause(error: Exception) -> str:
    """Say what went wrong. Another exception's message is left out: it may hold a player's text."""
    if isinstance(error, BadLayout | GameStuck):
        return str(error)
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {place.name} ({Path(place.filename).name}:{place.lineno})"


class _Writer:
    """Writes the parts of one layout as plain data, counting them against the limits."""

    def __init__(self, moves: Sequence[Any]) -> None:
        self._moves = moves
        self._pieces = self._attached = 0

    def seat(self, seat: SeatLayout, awaited: bool) -> dict[str, object]:
        return {
            "counters": _counters(seat.counters),
            "badges": _listed(seat.badges, str, "badges"),
            "pieces": self.pieces(seat.pieces),
            "color": seat.color,
            "out": bool(seat.out),
            "awaited": awaited or bool(seat.awaited),
            "moves": self.indexes(seat.moves),
        }

    def rows(self, rows: Sequence[Row], name: str) -> list[dict[str, object]]:
        return [
            {"label": row.label, "pieces": self.pieces(row.pieces), "columns": row.columns}
            for row in _listed(rows, Row, name)
        ]

    def pieces(self, pieces: Sequence[Piece]) -> list[dict[str, object]]:
        listed = _listed(pieces, Piece, "pieces", MAX_PIECES)
        self._pieces += len(listed)
        if self._pieces > MAX_PIECES:
            raise BadLayout(f"pieces: there are more than {MAX_PIECES} in all")
        return [
            _face(piece)
            | {
                "caption": piece.caption,
                "color": piece.color,
                "dimmed": bool(piece.dimmed),
                "highlighted": bool(piece.highlighted),
                "moves": self.indexes(piece.moves),
            }
            for piece in listed
        ]

    def indexes(self, moves: Sequence[Any]) -> list[int]:
        listed = _listed(moves, Wire, "moves", MAX_ATTACHED_MOVES)
        self._attached += len(listed)
        if self._attached > MAX_ATTACHED_MOVES:
            raise BadLayout(f"moves: more than {MAX_ATTACHED_MOVES} are attached in all")
        return sorted(set(map(self._index, listed)))

    def _index(self, move: Wire) -> int:
        index = self._index_by_json.get(move.model_dump_json())
        if index is None:
            raise BadLayout(f"moves: a {type(move).__name__} is not among the viewer's legal moves")
        return index

    @cached_property
    def _index_by_json(self) -> dict[str, int]:
        """The legal moves by their JSON, since a move that holds a list cannot be hashed."""
        return {move.model_dump_json(): index for index, move in enumerate(self._moves)}


def _face(piece: Piece) -> dict[str, object]:
    match piece:
        case Card(face=None):
            return {"kind": "card", "hidden": True}
        case Card():
            return {"kind": "card", "text": piece.face}
        case Die():
            return {"kind": "die", "number": _number(piece.face), "hidden": piece.face is None}
        case Token():
            return {"kind": "token", "text": piece.label, "number": _number(piece.count)}
    raise BadLayout("pieces: each must be a Card, a Die or a Token")


def _number(value: object) -> object:
    return int(value) if isinstance(value, Integral) else value  # numpy's too


def _counters(counters: Mapping[str, object]) -> list[dict[str, object]]:
    _expect(counters, Mapping, "counters")
    return [
        {
            "label": label,
            "value": f"{round(value, 4):.15g}" if isinstance(value, float) else str(value),
        }
        for label, value in counters.items()
    ]


def _listed(items: Sequence[T], kind: type, name: str, most: int = MAX_ROWS) -> Sequence[T]:
    if not isinstance(items, list | tuple):
        raise BadLayout(f"{name}: expected a list, not {type(items).__name__}")
    if len(items) > most:
        raise BadLayout(f"{name}: there are {len(items)}, which is too many")
    for item in items:
        _expect(item, kind, name)
    return items


def _expect(value: object, kind: type, name: str) -> None:
    if not isinstance(value, kind):
        raise BadLayout(f"{name}: expected {kind.__name__}, not {type(value).__name__}")


def _validated(model: type[WireT], fields: Mapping[str, object]) -> WireT:
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        raise BadLayout(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}") from None
