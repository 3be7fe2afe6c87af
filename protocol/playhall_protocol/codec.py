"""Encoding and decoding frames. JSON and msgpack share one validation."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, TypeVar

import msgpack
from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json, to_json

from playhall_protocol.base import DECODED, PROTOCOL, Wire, without_numpy
from playhall_protocol.errors import Refused, explain, quoted
from playhall_protocol.to_client import AnyState, State, ToClient
from playhall_protocol.to_server import MakeMove, Request, ToServer

# JSON goes in text frames and msgpack in binary ones.
Encoding = Literal["json", "msgpack"]
Dumped = TypeVar("Dumped")

MAX_NESTING = 16
_SHORT_MAPS = [bytes([0x80 | fields]) for fields in range(16)]  # how msgpack begins one
_CACHE_SIZE = 4096
_CONTAINERS = frozenset({list, dict})

_packer = msgpack.Packer()  # making one costs more than packing a state
_requests: TypeAdapter[ToServer] = TypeAdapter(ToServer)
_messages: TypeAdapter[ToClient] = TypeAdapter(ToClient)


def encoding_of(frame: str | bytes) -> Encoding:
    return "json" if isinstance(frame, str) else "msgpack"


def plain(model: Wire) -> dict[str, object]:
    """Return a model as dicts, lists and scalars."""
    data: dict[str, object] = model.__pydantic_serializer__.to_python(model, mode="json")
    return data


def plain_move(move: object) -> Any:
    """Return a caller's move as plain data, even if it holds numpy's values."""
    fields = dict(move) if isinstance(move, Wire | Mapping) else move
    return without_numpy(fields)


def cached_by_identity(dump: Callable[[Wire], Dumped]) -> Callable[[Wire], Dumped]:
    """Cache a dump, for the moves and events that engines build once and give out many times."""
    # By id, since hashing a model is slow. Holding the model keeps its id from being used again.
    known: dict[int, tuple[Wire, Dumped]] = {}

    def cached(model: Wire) -> Dumped:
        kept = known.get(id(model))
        if kept is None:
            if len(known) >= _CACHE_SIZE:
                known.clear()
            kept = known[id(model)] = (model, dump(model))
        return kept[1]

    return cached


def pack(data: Mapping[str, object], encoding: Encoding) -> bytes:
    return to_json(data) if encoding == "json" else _packer.pack(data)


def pack_head(data: Mapping[str, object], more: int, encoding: Encoding) -> bytes:
    """Pack the start of an object of under 16 fields, whose last `more` come from `pack_tail`."""
    whole = pack(data, encoding)
    return whole[:-1] + b"," if encoding == "json" else _SHORT_MAPS[len(data) + more] + whole[1:]


def pack_tail(data: Mapping[str, object], encoding: Encoding) -> bytes:
    return pack(data, encoding)[1:]


def encode(message: Wire, encoding: Encoding) -> bytes:
    return pack(plain(message), encoding)


def encode_request(request: Request, encoding: Encoding) -> bytes:
    """Encode only the fields that the caller set: an absent `clock` is not a null one."""
    given = request.model_fields_set | {"type"}
    return pack(request.model_dump(mode="json", include=given), encoding)


def unpack(frame: str | bytes) -> dict[str, object]:
    """Return the object in a frame, not yet validated."""
    try:
        if isinstance(frame, str):
            data = from_json(frame, allow_inf_nan=False)
        else:
            data = msgpack.unpackb(frame, max_ext_len=0)
    except (ValueError, TypeError, OverflowError, msgpack.UnpackException) as error:
        what = "text frame is not JSON" if isinstance(frame, str) else "binary frame is not msgpack"
        cause = str(error)[:100] or type(error).__name__
        raise Refused("bad_message", f"the {what}: {cause}") from None
    if not isinstance(data, dict):
        raise Refused("bad_message", "a frame must hold one object with a type")
    return data


def request_id(data: Mapping[str, object]) -> int | None:
    """Return the id to answer with, even if the rest of the request is malformed."""
    found = data.get("id")
    return found if type(found) is int and abs(found) < 2**31 else None


def parse_request(data: Mapping[str, object]) -> ToServer:
    """Validate a request, refusing unknown types and fields by name."""
    # Checked first, because another version's hello may well have other fields.
    version = data.get("protocol")
    if data.get("type") == "hello" and type(version) is int and version != PROTOCOL:
        message = f"this server speaks protocol {PROTOCOL}, not {quoted(version)}"
        raise Refused("unsupported_protocol", message)
    try:
        request: ToServer = _requests.validator.validate_python(data, extra="forbid")
    except ValidationError as error:
        _check_nesting(data)
        raise Refused("bad_message", explain(error, tagged=True)) from None
    # Only a move's model allows any depth, and most moves are flat.
    if type(request) is MakeMove and not _CONTAINERS.isdisjoint(map(type, request.move.values())):
        _check_nesting(data)
    return request


def _check_nesting(data: Mapping[str, object]) -> None:
    level: list[object] = list(data.values())
    for _ in range(MAX_NESTING - 1):
        inside: list[object] = []
        for value in filter(None, level):
            if isinstance(value, list):
                inside += value
            elif isinstance(value, dict):
                inside += value.values()
        if not (level := inside):
            return
    if any(isinstance(value, list | dict) for value in level):
        raise Refused("bad_message", f"nested more than {MAX_NESTING} deep") from None


def decode_message(
    frame: str | bytes, state_model: Callable[[str], type[AnyState]] = lambda game: State
) -> ToClient | None:
    """Return the message in a server's frame, or None if its type is unknown.

    `state_model` gives the model for a game's `state`, by the game's name.
    """
    data = unpack(frame)
    is_state = data.get("type") == "state"
    try:
        if is_state:
            return state_model(str(data.get("game"))).model_validate(data, context=DECODED)
        return _messages.validate_python(data)
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["type"] == "union_tag_invalid" and not fault["loc"]:
            return None
        reason = explain(error, tagged=not is_state)
        if is_state:
            game = quoted(data.get("game"))
            reason = f"the server may have another version of the game {game}: {reason}"
        raise Refused("bad_message", reason) from None
