"""The options of a set-up screen, read from the fields of a game's rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic_core import to_jsonable_python

from playhall_protocol.base import Rules
from playhall_protocol.offers import Choice, Option

_LONGEST_RANGE = 30


@dataclass(frozen=True, eq=False)
class Choices:
    """What set-up screens offer for an option: `Annotated[int, Choices({1: "once", 2: "twice"})]`.

    Each value has a title, or a pair of a title and a line of help. For an option that is a list,
    the values are its possible items, and each may be chosen up to `most` times. A switch, a
    `Literal` or a short range of integers needs none of this.
    """

    titles: Mapping[Any, str | tuple[str, str]]
    most: int = 1


def options_of(rules: type[Rules]) -> list[Option]:
    """Return each field that a screen can offer, with its `description` as help."""
    schemas = rules.model_json_schema()["properties"]
    options = []
    for key, field in rules.model_fields.items():
        kinds = schemas[key].get("anyOf", [schemas[key]])
        given = [note for note in field.metadata if isinstance(note, Choices)]
        choices = given[0] if given else Choices(_evident_titles(kinds))
        if choices.titles:
            option = Option(
                key=key,
                title=field.title or key.replace("_", " ").capitalize(),
                about=field.description or "",
                default=to_jsonable_python(field.get_default(call_default_factory=True)),
                many=any(kind.get("type") == "array" for kind in kinds),
                choices=[_choice(*item, choices.most) for item in choices.titles.items()],
            )
            options.append(option)
    return options


def _choice(value: Any, words: str | tuple[str, str], most: int) -> Choice:
    title, about = (words, "") if isinstance(words, str) else words
    return Choice(value=value, title=title, about=about, most=most)


def _evident_titles(kinds: list[dict[str, Any]]) -> dict[Any, str]:
    """Return the values that a field's JSON Schema lists, each with a title."""
    titles: dict[Any, str] = {}
    for kind in kinds:
        match kind.get("items", kind):
            case {"type": "boolean"}:
                titles |= {True: "yes", False: "no"}
            case {"type": "null"} if "items" not in kinds[0]:
                titles[None] = "none"
            case {"enum": values}:
                titles |= {value: str(value).replace("_", " ") for value in values}
            case {"minimum": int(low), "maximum": int(high)} if high - low <= _LONGEST_RANGE:
                titles |= {number: str(number) for number in range(low, high + 1)}
    return titles
