"""The base of every wire model, and the bounded types that fields are made of."""

import re
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    Strict,
    ValidationError,
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)
from pydantic_core import to_jsonable_python

PROTOCOL = 1
MAX_FRAME_BYTES = 16 * 1024
MAX_NAME_LENGTH = 40
MAX_CHAT_LENGTH = 500
MAX_SEATS = 20

# After either of these close codes a client must not reconnect by itself.
CLOSE_DISPLACED = 4001
CLOSE_KICKED = 4002

# The validation context for data from a frame or a file. It holds nothing of numpy's, so a `Model`
# refuses it at the first error, and converts nothing.
DECODED = object()


class Wire(BaseModel):
    """An immutable, strictly typed model, so that JSON and msgpack validate alike."""

    model_config = ConfigDict(frozen=True, strict=True)


class Model(Wire):
    """The base of a game's moves, events and views: an immutable, strictly typed pydantic model."""

    @model_validator(mode="wrap")
    @classmethod
    def _accept_numpy(
        cls, fields: object, validate: Callable[[object], Self], info: ValidationInfo
    ) -> Self:
        """Let bots and games give numpy's values, which strict types would refuse."""
        try:
            return validate(fields)
        except ValidationError:
            if info.context is DECODED:
                raise
            return validate(without_numpy(fields))


def without_numpy(value: object) -> Any:
    """Return plain data, with Python's own numbers, flags and lists in place of numpy's."""

    def convert(unknown: Any) -> object:
        return unknown.tolist() if hasattr(unknown, "tolist") else repr(unknown)

    return to_jsonable_python(value, fallback=convert)


class Untyped(Wire):
    """A game's move, event or view, read where the game's own types are not at hand."""

    model_config = ConfigDict(extra="allow")


def _as_model(value: object) -> Wire:
    return value if isinstance(value, Wire) else Untyped.model_validate(value)


# A game's own model, or else any object.
GameData = Annotated[Any, AfterValidator(_as_model), WithJsonSchema({"type": "object"})]

Item = TypeVar("Item")

# A tuple keeps its model hashable. Only the container is lax, so that it accepts a list.
# It stops at the first error, since only that is reported and a frame can hold thousands.
Items = Annotated[tuple[Item, ...], Strict(False), Field(fail_fast=True)]

Int = Annotated[int, Field(gt=-(2**31), lt=2**31)]
Seat = Annotated[int, Field(ge=0, lt=2**31)]
Word = Annotated[str, Field(max_length=64)]
Secret = Annotated[str, Field(max_length=256)]
Seconds = Annotated[int, Field(ge=1, le=86_400)] | Annotated[float, Field(ge=1, le=86_400)]

# A game's options before that game has validated them.
OptionValue = (
    bool | Int | Word | Annotated[list[Int | Word], Field(max_length=32, fail_fast=True)] | None
)
Options = Annotated[dict[Word, OptionValue], Field(max_length=32)]

# Control characters, line separators, and the marks that reorder the text after them.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Replace whatever could move a terminal's cursor or break a log's line with a space."""
    return _CONTROLS.sub(" ", text)


def _one_line(text: str) -> str:
    line = printable(text).strip()
    if not line:
        raise ValueError("is empty")
    return line


Name = Annotated[str, Field(max_length=MAX_NAME_LENGTH), AfterValidator(_one_line)]
Line = Annotated[str, Field(max_length=MAX_CHAT_LENGTH), AfterValidator(_one_line)]


def room_code(typed: str) -> str:
    """Return the code in a room's or tournament's link, or in a code however it was typed."""
    in_link = re.search(r"(?:#|%23)/(?:room|tournament)/(\w+)", typed, re.IGNORECASE)
    return "".join((in_link[1] if in_link else typed).split()).upper()


def placeholders(seats: int) -> list[str]:
    """Return a placeholder for each seat's name, so that a game's words hold no user's text."""
    return [f"{{{seat}}}" for seat in range(seats)]


def with_names(text: str, names: Sequence[str]) -> str:
    """Return `text` with each placeholder replaced by that seat's name."""
    by_placeholder = dict(zip(placeholders(len(names)), names, strict=True))
    return re.sub(r"\{\d+\}", lambda found: by_placeholder.get(found[0], found[0]), text)


def is_unset(value: object) -> bool:
    """Return whether an optional field is empty, so that `exclude_if` leaves it off the wire."""
    return value is None or value is False


class Rules(Wire):
    """A game's options. A misspelt one is refused, since ignoring it would change the game."""

    model_config = ConfigDict(extra="forbid")

    def check_seats(self, seats: int) -> None:
        """Raise ValueError if these options cannot be played with this many seats."""


Points = Annotated[int, Field(gt=-(2**53), lt=2**53)] | Annotated[float, Field(allow_inf_nan=False)]


class Result(Model):
    """How a game ended by its rules. There may be several winners, or none."""

    model_config = ConfigDict(extra="forbid")

    winners: Items[Seat]
    reason: Word
    scores: Annotated[Items[Points], Field(max_length=MAX_SEATS)] | None = Field(
        default=None, exclude_if=is_unset, description="A number for each seat; higher is better"
    )


def _known_fields(result: object) -> object:
    if not isinstance(result, dict):
        return result
    return {name: value for name, value in result.items() if name in Result.model_fields}


# A result in a frame or a file, where an unknown key is ignored as it is everywhere else.
DecodedResult = Annotated[Result, BeforeValidator(_known_fields)]
