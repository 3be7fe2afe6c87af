"""The wording of `turn.describe()`.

Only a heading or a numbered move starts a line. All else follows a dash, and what players wrote is
in quotation marks, so that neither can be forged.
"""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from playhall_engine.installed import find_game
from playhall_protocol.base import Wire, placeholders, printable, with_names
from playhall_protocol.free_text import blanked, free_text_of
from playhall_protocol.talk import EVERYONE, Chat


@dataclass(frozen=True)
class NumberedMove:
    """A move as it is listed. Its typed fields, if any, are blank."""

    number: int  # from 1
    label: str
    move: Wire


class Description:
    """A `Turn` in its game's own words."""

    def __init__(self, turn: Any) -> None:
        self._turn = turn
        self._game = find_game(turn.game)
        self._narrator = self._game.narrator(turn.rules, placeholders(turn.seats))
        names = turn.names or [f"Seat {seat}" for seat in range(turn.seats)]
        self.names = [
            name if name == f"Seat {seat}" else in_quotes(name) for seat, name in enumerate(names)
        ]
        # First, since a narrator's other words may rest on the notes that it keeps from events.
        self._events = [self._narrator.event(event) for event in turn.history]
        self.moves = self._numbered_moves()

    def text(self, last: int | None = None) -> str:
        """Return the whole description. With `last`, the log has only that many of its lines."""
        turn, narrator = self._turn, self._narrator
        sections = {
            "You": self._introduction(),
            "Rules": self._rules(),
            "Log, oldest first": self._log(last),
            "The table now": self._table(),
            "Your secrets": self._named(narrator.private(turn.private)),
        }
        parts = [
            "\n".join([f"# {heading}", *(f"- {line}" for line in lines)])
            for heading, lines in sections.items()
            if lines
        ]
        moves = [f"{one.number}. {one.label}{_typing_note(one.move)}" for one in self.moves]
        parts.append("\n".join(["# Your moves", *(moves or ["- You have no move to make now."])]))
        return "\n\n".join(parts)

    def _named(self, sentences: list[str]) -> list[str]:
        return [with_names(printable(text), self.names) for text in sentences if text]

    def _introduction(self) -> list[str]:
        turn = self._turn
        players = ", ".join(
            f"{name} (seat {seat})" if name.startswith('"') else name
            for seat, name in enumerate(self.names)
        )
        lines = [
            f"You are {self.names[turn.seat]}, in a game of {printable(self._game.title)}",
            f"The players, in seat order: {players}.",
        ]
        lines[0] += "" if lines[0].endswith(("!", "?")) else "."
        for channel in turn.channels:
            if channel != EVERYONE:
                only = "Only those who can speak there hear it."
                lines.append(f"You can speak on the private channel {in_quotes(channel)}. {only}")
        return lines

    def _rules(self) -> list[str]:
        """Return the narrator's help and the options. Without help, each option explains itself."""
        rules, help_ = self._turn.rules, self._narrator.help()
        values, settings, meanings = rules.model_dump(mode="json"), [], []
        for key, field in type(rules).model_fields.items():
            title = field.title or key.replace("_", " ").capitalize()
            if values.get(key) is not None:
                settings.append(f"{title}: {_plainly(values[key])}.")
            if field.description:
                meanings.append(f"{title}: {field.description}")
        options = [" ".join(["Options in play.", *settings])] if settings else []
        return self._named([*help_, *options] if help_ else [self._game.about, *options, *meanings])

    def _log(self, last: int | None) -> list[str]:
        """Return the events, with each line of talk where it was said, if that is known."""
        said_after: dict[int | None, list[str]] = defaultdict(list)  # by the count of events
        for line in self._turn.talk:
            said_after[self._turn.events_at.get(line.at)].append(self._spoken(line))
        lines = [f"At some point, {said}" for said in said_after[None]] + said_after[0]
        for count, event in enumerate(self._events, 1):
            lines += self._named([event]) + said_after.get(count, [])
        if last is not None and len(lines) > last:
            cut = len(lines) - max(last, 0)
            return [f"Earlier lines left out: {cut}.", *lines[cut:]]
        return lines or ["Nothing has happened yet."]

    def _spoken(self, line: Chat) -> str:
        if line.seat is None:
            speaker = f"{in_quotes(line.name)} (a spectator)"
        else:
            speaker = self.names[line.seat] + " (you)" * (line.seat == self._turn.seat)
        where = f" on the private channel {in_quotes(line.to)}" if line.to else ""
        said = f"{speaker} says{where}: {in_quotes(line.text)}"
        if line.retracted:
            return f"{said} (and later withdrew what that seemed to claim)"
        if line.claim:  # it is sent beside the text, which need not mention it
            claim = self._narrator.claim(line.claim)
            if with_names(claim, self._turn.names or self.names) != line.text:
                return f"{said} (and claims: {' '.join(self._named([claim]))})"
        return said

    def _table(self) -> list[str]:
        turn, narrator = self._turn, self._narrator
        if turn.result is None:
            return self._named(narrator.table(turn.table))
        ending = narrator.ending(turn.result, turn.table)
        over = f"The game is over. {ending} It was won by {narrator.listed(turn.result.winners)}."
        return self._named([*narrator.table(turn.table), over])

    def _numbered_moves(self) -> list[NumberedMove]:
        """List once the moves that differ only in their typed text, and tell the rest apart."""
        moves = {move.model_dump_json(): move for move in map(blanked, self._turn.moves)}
        labels = {key: "".join(self._named([self._narrator.move(moves[key])])) for key in moves}
        uses = Counter(labels.values())
        return [
            NumberedMove(
                number, label if uses[label] == 1 else f"{label} {printable(key)}", moves[key]
            )
            for number, (key, label) in enumerate(labels.items(), 1)
        ]


def in_quotes(text: str) -> str:
    """Return a player's text as one quoted line, with its own quotation marks escaped."""
    return json.dumps(printable(text), ensure_ascii=False)


def _plainly(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_plainly, value)) or "none"
    return ("no", "yes")[value] if isinstance(value, bool) else str(value)


def _typing_note(move: Wire) -> str:
    fields = free_text_of(type(move)).values()
    typed = "; ".join(f"{one.label}, in up to {one.max_length} characters" for one in fields)
    return f" (you type: {printable(typed)})" if typed else ""
