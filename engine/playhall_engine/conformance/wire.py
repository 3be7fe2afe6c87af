"""Checks of what is sent and stored: encodings, bounds and records."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, get_args

from pydantic import ValidationError
from pydantic_core import to_json

from playhall_engine.conformance.common import Fault
from playhall_engine.engine import AnyEngine
from playhall_engine.game import Game
from playhall_protocol.base import DECODED, MAX_FRAME_BYTES, Wire
from playhall_protocol.codec import Encoding, encode, pack, parse_request, plain, unpack
from playhall_protocol.errors import Refused, explain, quoted
from playhall_protocol.records import Record

_HUGE = {"integer": (2**64, -(2**64)), "string": ("x" * MAX_FRAME_BYTES,)}


def _received(data: dict[str, Any], limit: int | None = None) -> dict[str, Any]:
    """Return `data` as it arrives, which must be the same by either encoding."""
    for encoding in get_args(Encoding):
        try:
            frame = pack(data, encoding)
            arrived = unpack(frame.decode() if encoding == "json" else frame)
        except (Refused, OverflowError, TypeError, ValueError) as error:
            raise Fault(f"{encoding} cannot carry {quoted(data, 400)}: {error}") from None
        if arrived != data:
            raise Fault(f"{encoding} turns {quoted(data, 400)} into {quoted(arrived, 400)}")
        if limit and len(frame) > limit:
            raise Fault(f"{quoted(data, 100)} does not fit in a request of {limit} bytes")
    return arrived


def _check_request(
    model: Wire, key: str, request: dict[str, Any], parse: Callable[[Any], Wire]
) -> None:
    """Check that a client can send a move or rules, but not with a huge value in any field."""
    fields = plain(model)
    try:
        arrived = _received(request | {key: fields}, MAX_FRAME_BYTES)
        parse_request(arrived)
        read = parse(arrived[key])
    except Refused as refusal:
        raise Fault(f"a client that sends {quoted(fields, 400)} is refused: {refusal}") from None
    if read != model:
        raise Fault(f"{model!r} arrives as {read!r}")
    for name in vars(model):
        for kind, value in _oversized(fields.get(name)):
            try:
                parse(fields | {name: value})
            except Refused:
                continue
            raise Fault(
                f"{type(model).__name__}.{name} takes any {kind}, however large: "
                "bound it with Field(ge=, le=), Field(max_length=) or a Literal"
            )


def _oversized(value: object) -> Iterator[tuple[str, object]]:
    """Yield huge replacements for a value, or for any part of it."""
    yield from ((kind, huge) for kind, values in _HUGE.items() for huge in values)
    if isinstance(value, list):
        for item in value[:1] or (0, "x"):
            yield "list", [item] * MAX_FRAME_BYTES
            yield from ((kind, [huge, *value[1:]]) for kind, huge in _oversized(item))
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from ((kind, value | {key: huge}) for kind, huge in _oversized(item))


def check_rules(game: Game, seats: int, rules: Wire) -> None:
    request = {"type": "create", "id": 2**31 - 1, "game": game.name, "seats": seats}
    _check_request(rules, "rules", request, lambda data: game.parse_rules(seats, data))


def check_move(game: Game, move: Wire) -> None:
    request = {"type": "move", "id": 2**31 - 1, "prompt": 2**31 - 1}
    _check_request(move, "move", request, lambda data: game.parse_move(data, request=True))


def check_state(game: Game, engine: AnyEngine, seat: int, events: Sequence[Any]) -> None:
    """Check that a client reads a `state` message as the models that the engine gave."""
    table, private, moves = engine.table(), engine.private(seat), list(engine.moves(seat))
    if engine.plain_table() != plain(table):
        raise Fault(f"plain_table() is {engine.plain_table()}, but table() is {plain(table)}")
    if (quick := engine.plain_private(seat)) != plain(private):
        raise Fault(f"plain_private({seat}) is {quick}, but private({seat}) is {plain(private)}")
    message = {
        "game": game.name,
        "seq": 0,
        "seat": seat,
        "table": engine.plain_table(),
        "private": quick,
        "events": [plain(event) for event in events],
        "full": False,
        "prompt": {"id": 0, "moves": [plain(move) for move in moves], "ms_left": None},
        "result": engine.result and plain(engine.result),
    }
    try:
        state = game.state.model_validate(_received(message), context=DECODED)
    except ValidationError as error:
        raise Fault(
            f"a client cannot read the state: {explain(error)}. Name every model in the Game, "
            "and use Items or list for a tuple, and Literal for an enum"
        ) from None
    read = [state.table, state.private, *state.events, *getattr(state.prompt, "moves", ())]
    for sent, arrived in zip([table, private, *events, *moves], read, strict=True):
        if sent != arrived:
            raise Fault(f"{sent!r} arrives as {arrived!r}")


def reread(game: Game, record: Record) -> tuple[AnyEngine, list[Any]]:
    """Return the opening and the moves of a record that has been saved and read back."""
    saved = Record.model_validate_json(encode(record, "json"))
    rules = game.parse_rules(saved.seats, saved.rules)
    engine = game.start(saved.seats, rules, bytes.fromhex(saved.seed or ""))
    return engine, [game.parse_move(move) for _, move in saved.moves]


class Snapshots:
    """Keeps the views that an engine has returned, to check that later moves leave them alone."""

    def __init__(self) -> None:
        self._held: list[tuple[str, object, bytes]] = []

    def take(self, engine: AnyEngine, seat: int) -> None:
        given = {
            "table()": engine.table(),
            "plain_table()": engine.plain_table(),
            "private()": engine.private(seat),
            "plain_private()": engine.plain_private(seat),
        }
        self._held += [(call, value, to_json(value)) for call, value in given.items()]

    def check(self) -> None:
        for call, value, then in self._held:
            if to_json(value) != then:
                raise Fault(f"a later move changed what {call} had returned: copy its lists")
