"""The base class that describes a game in text."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic

from playhall_engine.engine import RulesT
from playhall_engine.layout import Layout, Row
from playhall_protocol.base import Result, Wire
from playhall_protocol.codec import plain
from playhall_protocol.talk import Claim


class Narrator(Generic[RulesT]):
    """Puts one game into words, for move logs, replays and the plain board.

    It never sees the engine, so it can give away no secret. The defaults list a model's fields.
    """

    def __init__(self, rules: RulesT, names: Sequence[str]) -> None:
        """`names` are by seat. Use them unchanged: on a server they are placeholders."""
        self.rules = rules
        self.names = names

    def help(self) -> list[str]:
        """Return how to play under these rules, in short paragraphs."""
        return []

    def warnings(self) -> list[str]:
        """Return what is allowed but unwise about these rules at this many seats, for the lobby."""
        return []

    def event(self, event: Any) -> str:
        """Return a sentence, or "". It is called for each event in order, so it may keep notes."""
        return f"{self.move(event)}."

    def call_out(self, event: Any, sentence: str) -> str:
        """Return what a screen that speaks must say of the event just put into `sentence`.

        With "", it reads the sentence if it has the time. It also heads the event's layout.
        """
        return ""

    def phase_call(self, table: Any) -> str:
        """Return what to say aloud of the table, such as "Night falls." It is said on a change."""
        return ""

    def pace(self, event: Any) -> float:
        """Return the seconds for which an event stays on screen, without using kept notes."""
        return 1.0

    def claim(self, claim: Claim) -> str:
        """Return a claim as a sentence, in its maker's voice."""
        match claim.type:
            case "role":
                return f"My role is {claim.role}."
            case "side":
                return f"I think {self.names[claim.seat]} is {'evil' if claim.evil else 'good'}."
            case "saw":
                return f"I saw that {self.names[claim.seat]} is {'evil' if claim.evil else 'good'}."
            case "team":
                return f"Send {self.listed(claim.team)}."
            case "vote":
                return f"Let's vote {self.names[claim.seat]} out."
            case "ask":
                return f"What do you think, {self.names[claim.seat]}?"

    def move(self, move: Any) -> str:
        """Return a label for a move's button, such as "Bid three 5s"."""
        kind = move.type.replace("_", " ").capitalize()
        return ", ".join([kind, *_fields(plain(move))])

    def table(self, table: Any) -> list[str]:
        """Return a few lines that say how the game stands."""
        return _lines(table)

    def private(self, private: Any) -> list[str]:
        """Return a few lines that tell a seat its secrets."""
        return _lines(private)

    def table_layout(
        self, table: Any, seat: int | None, private: Any, moves: Sequence[Any]
    ) -> Layout | None:
        """Return the table as pieces for clients to draw, or None to show `table` and `private`.

        `moves` are the viewer's legal moves. A spectator has no `seat`, `private` or moves.
        """
        return None

    def event_layout(self, event: Any) -> Sequence[Row]:
        """Return what an event shows, such as everyone's dice. It stays in view for a round."""
        return ()

    def role(self, private: Any) -> str:
        """Return the name of a seat's secret role, if any. It is shown after the game."""
        return ""

    def ending(self, result: Result, table: Any) -> str:
        """Return a sentence on why the game ended as it did."""
        return f"How it ended: {result.reason.replace('_', ' ')}."

    def listed(self, seats: Iterable[int]) -> str:
        """Return these seats' names, as in "Ada, Bo and Cy", or "nobody"."""
        *others, last = [self.names[seat] for seat in seats] or ["nobody"]
        return f"{', '.join(others)} and {last}" if others else last


def _lines(model: Wire) -> list[str]:
    return [line[0].upper() + line[1:] for line in _fields(plain(model))]


def _fields(fields: Mapping[str, object]) -> list[str]:
    return [
        f"{key.replace('_', ' ')}: {_in_words(value)}"
        for key, value in fields.items()
        if key != "type"
    ]


def _in_words(value: object, *, inner: bool = False) -> str:
    """Write a field's value for people. Brackets keep the parts of an inner one together."""
    match value:
        case None:
            return "none"
        case bool():
            return "yes" if value else "no"
        case list() | tuple():
            text = ", ".join(_in_words(part, inner=True) for part in value) or "nothing"
            return f"({text})" if inner else text
        case dict():
            kind = [str(value["type"]).replace("_", " ")] if "type" in value else []
            return f"({', '.join([*kind, *_fields(value)])})"
    return str(value)
