"""The base of every wire model, and the bounded types that fields are made of."""

import re
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, Strict

PROTOCOL = 1
MAX_FRAME_BYTES = 16 * 1024
MAX_NAME_LENGTH = 40
MAX_CHAT_LENGTH = 500
MAX_SEATS = 10

# After either of these close codes a client must not reconnect by itself.
CLOSE_DISPLACED = 4001
CLOSE_KICKED = 4002


class Wire(BaseModel):
    """Immutable and strictly typed, so that JSON and msgpack get the same verdict."""

    model_config = ConfigDict(frozen=True, strict=True)


Item = TypeVar("Item")

# A tuple keeps its model hashable. Only the container is lax, so that it accepts a list.
# Only a first fault is ever reported, and a frame can hold thousands.
Items = Annotated[tuple[Item, ...], Strict(False), Field(fail_fast=True)]

Int = Annotated[int, Field(gt=-(2**31), lt=2**31)]
Seat = Annotated[int, Field(ge=0, lt=2**31)]
Word = Annotated[str, Field(max_length=64)]
Secret = Annotated[str, Field(max_length=256)]
Seconds = Annotated[int, Field(ge=1, le=86_400)] | Annotated[float, Field(ge=1, le=86_400)]

# A game's options before that game has judged them.
Option = (
    bool | Int | Word | Annotated[list[Int | Word], Field(max_length=32, fail_fast=True)] | None
)
Options = Annotated[dict[Word, Option], Field(max_length=32)]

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


def is_unset(value: object) -> bool:
    """For `exclude_if`: an optional field is left off the wire when it says nothing."""
    return value is None or value is False


class Rules(Wire):
    """A game's options. A misspelt one is refused, since ignoring it would change the game."""

    model_config = ConfigDict(extra="forbid")

    def check_seats(self, seats: int) -> None:
        """Raise ValueError if these options cannot be played by so many."""


class Result(Wire):
    winners: Items[Seat]
    reason: Word
