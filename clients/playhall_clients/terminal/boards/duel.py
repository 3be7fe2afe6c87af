"""Rock-paper-scissors and the oracle game."""

from collections import deque
from functools import partial

from playhall_games.duel.models import (
    CHOICES,
    GUESSER,
    Choice,
    DuelPrivate,
    DuelTable,
    Round,
    Throw,
    round_winner,
)
from rich.text import Text

from playhall_clients.terminal.boards.board import Board
from playhall_clients.terminal.shell import Shell
from playhall_clients.terminal.text import BLUE, GREEN, GREY, HEADING, RED, fit, listed
from playhall_clients.terminal.view import Key
from playhall_protocol.to_client import State

BAR_WIDTH = 30
NAME_WIDTH = 16
TYPE_AHEAD = 16


class DuelBoard(Board[State[DuelTable, DuelPrivate, Round, Throw]]):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._typed: deque[Choice] = deque(maxlen=TYPE_AHEAD)

    def prepare(self) -> None:
        if self._typed:
            self.send(Throw(choice=self._typed.popleft()))

    def task(self) -> str:
        return f"{listed(CHOICES[self.state.game], 'or').capitalize()}?"

    def wait(self) -> str:
        others = [seat for seat in self.state.table.waiting if seat != self.state.seat]
        return f"Waiting for {self.roster.names(others)}…" if others else ""

    def keys(self) -> list[Key]:
        # A bot answers within a blink, so keys pressed in that blink are kept for the next rounds.
        room = self.roster.room
        versus_bot = self.state.seat is not None and any(who and who.bot for who in room.seats)
        return self.move_keys() if versus_bot and room.status == "playing" else super().keys()

    def move_keys(self) -> list[Key]:
        arrows = {"left": " or ←", "right": " or →"}
        return [
            Key(
                choice[0] + arrows.get(choice, ""),
                choice,
                dict.fromkeys((choice[0], choice), partial(self._throw, choice)),
            )
            for choice in CHOICES[self.state.game]
        ]

    def _throw(self, choice: Choice) -> None:
        if self.prompt:
            self.send(Throw(choice=choice))
        elif self.shell.client.connected:
            self._typed.append(choice)

    def draw(self, width: int) -> list[Text]:
        table, roster = self.state.table, self.roster
        rounds = roster.room.rules["rounds"]
        played = table.round if self.state.result else table.round + 1
        lines = [Text(), Text(f"Round {played} of {rounds}", HEADING), Text()]
        for seat, score in enumerate(table.scores):
            bar = "█" * round(BAR_WIDTH * score / max(BAR_WIDTH, *table.scores))
            colour = BLUE if seat == self.state.seat else GREY
            parts = (f"{score:>4} ", "bold"), (f"{bar} ", colour), roster.mark(seat)
            lines.append(Text.assemble(self._name(seat), *parts))
        if self.state.game == "oracle":
            aim = f"{roster.name(GUESSER)} is the oracle, and scores when the choices match."
            lines += [Text(), Text(aim, GREY)]
        return [*lines, Text(), *self._recent(width), Text()]

    def _name(self, seat: int) -> Text:
        you = " (you)" if seat == self.state.seat else ""
        return fit(Text(self.roster.name(seat) + you), NAME_WIDTH - 1) + " "

    def _recent(self, width: int) -> list[Text]:
        """The latest rounds, newest first, with each winner ticked."""
        column = max(map(len, CHOICES[self.state.game])) + 3
        latest = self.shell.client.history[::-1][: max(1, (width - NAME_WIDTH) // column)]
        heading, rows = fit(Text("Latest rounds", GREY), NAME_WIDTH), [*map(self._name, (0, 1))]
        for age, event in enumerate(e for e in latest if isinstance(e, Round)):
            heading.append(f" {self.state.table.round - age}".ljust(column), GREY)
            winner = round_winner(*event.choices)
            for seat, choice in enumerate(event.choices):
                colour = GREY if seat != winner else RED if self.state.seat == 1 - seat else GREEN
                tick = "✓" if seat == winner else " "
                rows[seat].append(f"{tick}{choice}".ljust(column), colour)
        return [heading, *rows]
