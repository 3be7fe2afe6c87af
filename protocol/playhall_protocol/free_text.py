"""Moves with a field that the player types, such as a clue."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import cache
from typing import Any, TypeVar

from pydantic import Field, GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from playhall_protocol.base import MAX_CHAT_LENGTH, Wire, printable

MoveT = TypeVar("MoveT", bound=Wire)

BLANK = "…"  # stands for the text that is still to be typed

# Joiners are not among these, since emoji and some scripts need them within a word.
_INVISIBLE = re.compile(r"[\xad\u061c\u200b\u200e\u200f\u2060-\u2064\u3164\ufeff]")
_JOINERS = "\u200c\u200d"
_STRAIGHT_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")  # phones curl them
_INSIDE_PLACEHOLDER = re.compile(r"(?<=\{)(?=\d+\})")
_MOST_SHRINKAGE = 4  # text that is this many times too long is refused without being tidied


@dataclass(frozen=True)
class FreeText:
    """Marks a move's field as typed: `word: Annotated[str, FreeText("Your clue", max_length=30)]`.

    Clients show a text box with this label. The text arrives as one trimmed line that is not
    empty, and the engine's `judge_text` accepts or refuses it.
    """

    label: str
    _: KW_ONLY
    max_length: int

    def __post_init__(self) -> None:
        if not 1 <= self.max_length <= MAX_CHAT_LENGTH:
            raise ValueError(f"the max_length of FreeText should be from 1 to {MAX_CHAT_LENGTH}")

    def __get_pydantic_core_schema__(
        self, source: Any, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        if source is not str:
            raise TypeError(f"FreeText marks a field of the type str, not {source}")
        bounded = core_schema.str_schema(max_length=self.max_length, strict=True)
        tidied = core_schema.no_info_before_validator_function(self._tidy, bounded)
        escaped = core_schema.no_info_after_validator_function(_escape_names, handler(source))
        return core_schema.chain_schema([tidied, escaped])

    def _tidy(self, typed: object) -> object:
        if not isinstance(typed, str) or len(typed) > _MOST_SHRINKAGE * self.max_length:
            return typed
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", printable(typed)))
        line = " ".join(text.translate(_STRAIGHT_QUOTES).split()).strip(" " + _JOINERS)
        if not line:
            raise ValueError("is empty")
        return line


def _escape_names(text: str) -> str:
    """Put an invisible word joiner into `{3}`, which clients would show as a seat's name."""
    return _INSIDE_PLACEHOLDER.sub("\u2060", text)


class TypedField(Wire):
    """A field that the player types. The text that a listed move has there is only an example."""

    move: str = Field(description="The `type` of the moves that have it")
    field: str
    label: str
    max_length: int = Field(description="In Unicode code points")


def free_text_of(model: type[Wire]) -> Mapping[str, FreeText]:
    """Return the typed fields of a move's model, by name."""
    return _free_text_of(model)  # mypy would refuse `type(move)` as a cached function's argument


@cache
def _free_text_of(model: type[Wire]) -> Mapping[str, FreeText]:
    fields = model.model_fields.items()
    return {name: one for name, info in fields for one in info.metadata if type(one) is FreeText}


def typed_fields(moves: Iterable[Any]) -> list[TypedField]:
    """Return the fields that a player may type in any of these moves."""
    return [
        TypedField(move=move.type, field=name, label=text.label, max_length=text.max_length)
        for model, move in {type(move): move for move in moves}.items()
        for name, text in free_text_of(model).items()
    ]


def blanked(move: MoveT) -> MoveT:
    """Return a move with `BLANK` in its typed fields, to compare it or to label its button."""
    typed = free_text_of(type(move))
    return move.model_copy(update=dict.fromkeys(typed, BLANK)) if typed else move
