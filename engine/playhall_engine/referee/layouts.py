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
from playhall_protocol.base import MAX_SEATS, Wire
from playhall_protocol.layout import (
    MAX_ATTACHED_MOVES,
    MAX_LISTED,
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
    seats = _listed(layout.seats, SeatLayout, "seats", MAX_SEATS) or [SeatLayout()] * count
    if len(seats) != count:
        raise BadLayout(f"seats: there are {len(seats)}, at a table of {count}")
    awaited = awaited_seats(dict(table))
    fields = {
        "question": layout.question,
        "seats": [writer.seat(one, f"seats.{at}", at in awaited) for at, one in enumerate(seats)],
        "counters": _counters(layout.counters, "counters"),
        "notes": _listed(layout.notes, str, "notes", MAX_LISTED),
        "rows": writer.rows(layout.rows, "rows"),
        "hand": writer.rows(layout.hand, "hand"),
        "secrets": _listed(layout.secrets, str, "secrets", MAX_LISTED),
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
    rows = _listed(layout.hand, Row, "hand", MAX_ROWS) if layout else ()
    if pieces := _Writer(()).pieces([piece for row in rows for piece in row.pieces], "hand"):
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

    def follow(
        self, seq: int, mover: int | None, sentences: Sequence[str], calls: Sequence[str]
    ) -> None:
        """Take note of the latest move, given its events' words. A repeat changes nothing."""
        if seq == self._seq:
            return
        self._movers += [] if mover is None else [mover]
        if seq > self._seq + 1 or len(self._movers) >= max(2, self._engine.seats):
            self._reveal = None
        self._seq, events = seq, self._engine.events
        headings = [call or sentence for call, sentence in zip(calls, sentences, strict=True)]
        for at, text in enumerate(headings, len(events) - len(headings)):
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

    def replay_privates(self, table: Wire, privates: Sequence[Any]) -> list[list[str]]:
        """Return each seat's secrets and private lines, to go under a replay's layout.

        The default list of fields is left out where hands or secrets tell the same.
        """
        own = [self._safely(shown_layout, table, *seat, ()) for seat in enumerate(privates)]
        drawn = any(layout and (layout.hand or layout.secrets) for layout in own)
        needless = drawn and type(self._narrator).private is Narrator.private
        lines = ([] if needless else self._narrator.private(private) for private in privates)
        return [
            list(dict.fromkeys([*(layout.secrets if layout else ()), *said]))
            for layout, said in zip(own, lines, strict=True)
        ]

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

    def seat(self, seat: SeatLayout, where: str, awaited: bool) -> dict[str, object]:
        return {
            "counters": _counters(seat.counters, f"{where}.counters"),
            "badges": _listed(seat.badges, str, f"{where}.badges", MAX_LISTED),
            "pieces": self.pieces(seat.pieces, f"{where}.pieces"),
            "color": seat.color,
            "out": bool(seat.out),
            "awaited": awaited or bool(seat.awaited),
            "moves": self.indexes(seat.moves, f"{where}.moves"),
        }

    def rows(self, rows: Sequence[Row], where: str) -> list[dict[str, object]]:
        return [
            {
                "label": row.label,
                "pieces": self.pieces(row.pieces, f"{where}.{at}.pieces"),
                "columns": row.columns,
            }
            for at, row in enumerate(_listed(rows, Row, where, MAX_ROWS))
        ]

    def pieces(self, pieces: Sequence[Piece], where: str) -> list[dict[str, object]]:
        listed = _listed(pieces, Piece, where, MAX_PIECES)
        self._pieces += len(listed)
        if self._pieces > MAX_PIECES:
            raise BadLayout(f"{where}: there are more than {MAX_PIECES} in all")
        return [
            _face(piece, f"{where}.{at}")
            | {
                "caption": piece.caption,
                "color": piece.color,
                "dimmed": bool(piece.dimmed),
                "highlighted": bool(piece.highlighted),
                "moves": self.indexes(piece.moves, f"{where}.{at}.moves"),
            }
            for at, piece in enumerate(listed)
        ]

    def indexes(self, moves: Sequence[Any], where: str) -> list[int]:
        listed = _listed(moves, Wire, where, MAX_ATTACHED_MOVES)
        self._attached += len(listed)
        if self._attached > MAX_ATTACHED_MOVES:
            raise BadLayout(f"{where}: more than {MAX_ATTACHED_MOVES} are attached in all")
        return sorted({self._index(move, where) for move in listed})

    def _index(self, move: Wire, where: str) -> int:
        index = self._index_by_json.get(move.model_dump_json())
        if index is None:
            kind = type(move).__name__
            raise BadLayout(f"{where}: a {kind} is not among the viewer's legal moves")
        return index

    @cached_property
    def _index_by_json(self) -> dict[str, int]:
        """The legal moves by their JSON, since a move that holds a list cannot be hashed."""
        return {move.model_dump_json(): index for index, move in enumerate(self._moves)}


def _face(piece: Piece, where: str) -> dict[str, object]:
    match piece:
        case Card(face=None):
            return {"kind": "card", "hidden": True}
        case Card():
            return {"kind": "card", "text": piece.face}
        case Die():
            return {"kind": "die", "number": _number(piece.face), "hidden": piece.face is None}
        case Token():
            return {"kind": "token", "text": piece.label, "number": _number(piece.count)}
    raise BadLayout(f"{where}: it must be a Card, a Die or a Token")


def _number(value: object) -> object:
    return int(value) if isinstance(value, Integral) else value  # numpy's too


def _counters(counters: Mapping[str, object], where: str) -> list[dict[str, object]]:
    _expect(counters, Mapping, where)
    return [
        {
            "label": label,
            "value": f"{round(value, 4):.15g}" if isinstance(value, float) else str(value),
        }
        for label, value in counters.items()
    ]


def _listed(items: Sequence[T], kind: type, name: str, most: int) -> Sequence[T]:
    if not isinstance(items, list | tuple):
        raise BadLayout(f"{name}: expected a list, not {type(items).__name__}")
    if len(items) > most:
        raise BadLayout(f"{name}: there are {len(items)}, and the limit is {most}")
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
