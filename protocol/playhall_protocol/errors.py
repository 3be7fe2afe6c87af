"""The errors and error codes shared by the engines, the server and its clients."""

from typing import Literal

from pydantic import ValidationError
from pydantic_core import ErrorDetails

ErrorCode = Literal[
    "bad_message",
    "bad_record",
    "bad_rules",
    "bad_token",
    "illegal_move",
    "no_such_bot",
    "no_such_room",
    "no_such_tournament",
    "not_allowed",
    "rate_limited",
    "room_full",
    "stale_prompt",
    "unavailable",
    "unsupported_protocol",
]


class PlayhallError(Exception):
    """An error whose text is fit to show to a user."""


class Refused(PlayhallError):
    """A request, move or record was turned down, and nothing changed.

    `code` is one of the protocol's error codes, and `message` gives the reason in words.
    """

    def __init__(self, code: ErrorCode | str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message

    @property
    def temporary(self) -> bool:
        """Whether the same request may succeed if it is sent again later."""
        return self.code in ("unavailable", "rate_limited")


def quoted(value: object, limit: int = 40) -> str:
    """Return an untrusted value for an error message, escaped and cut short."""
    text = repr(value)
    return text if len(text) <= limit else text[: limit - 1] + "…"


def explain(
    error: ValidationError, unknown: str = "field", *, tagged: bool = False, within: str = ""
) -> str:
    """Name the first faulty field and what is wrong with it, in one line.

    `tagged` says that the value was a union, whose tag then starts the path. `within` names the
    field that held the value.
    """
    fault = error.errors(include_url=False)[0]
    # A union adds the names of its branches to the path, and they mean nothing to the sender.
    steps = [within] if within else []
    steps += [str(step) for step in fault["loc"][int(tagged) :] if not _is_branch(step)]
    path = ".".join(
        step if step.isalnum() or step.isidentifier() else quoted(step) for step in steps
    )
    path = path[:100]
    if fault["type"] == "extra_forbidden":
        return f"unknown {unknown} {path}"
    if fault["type"] == "missing":
        return f"{path} is missing"
    return f"{path}: {_reason(fault)}" if path else _reason(fault)


def _is_branch(step: int | str) -> bool:
    return step in ("bool", "[key]") or str(step).startswith(("constrained-", "function-"))


def _reason(fault: ErrorDetails) -> str:
    context = fault.get("ctx", {})
    match fault["type"]:
        case "union_tag_invalid":
            return f"unknown type {quoted(context['tag'])}; expected {context['expected_tags']}"
        case "union_tag_not_found":
            return "type is missing"
        case "value_error":
            return str(context["error"])
        case "model_type" | "model_attributes_type" | "dict_type":
            return f"should be an object, not {quoted(fault['input'])}"
        case "tuple_type" | "list_type":
            return f"should be a list, not {quoted(fault['input'])}"
        case "too_long" | "string_too_long":
            return f"is too long (at most {context['max_length']})"
    return f"{fault['msg'].removeprefix('Input ')}, not {quoted(fault['input'])}"
