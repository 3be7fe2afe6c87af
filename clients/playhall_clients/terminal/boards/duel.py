"""The board of rock-paper-scissors and the oracle game."""

from collections import deque
from functools import partial
from typing import cast

from rich.text import Text

from playhall_clients.terminal.boards.board import Board
from playhall_clients.terminal.shell import Shell
from playhall_clients.terminal.ui.text import (
    BLUE,
    GREEN,
    GREY,
    HEADING,
    KEY,
    RED,
    counted,
    fit,
    listed,
)
from playhall_clients.terminal.view import Key, key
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
from playhall_protocol.base import Wire
from playhall_protocol.errors import PlayhallError
from playhall_protocol.to_client import AnyState, State

BAR_WIDTH = 30
NAME_WIDTH = 18


class DuelBoard(Board[State[DuelTable, DuelPrivate, Round, Throw]]):
    """Keys can come faster than rounds do, so they are queued, one for each round."""

    log_below = False

    def __init__(self, shell: Shell, first: AnyState) -> None:
        super().__init__(shell, first)
        self._typed: deque[Choice] = deque()

    def on_prompt(self) -> None:
        if self._typed:
            self.send(Throw(choice=self._typed.popleft()))

    async def deliver(self, prompt: int, move: Wire) -> None:
        try:
            await super().deliver(prompt, move)
        except PlayhallError as error:
            dropped = f"; {counted(len(self._typed), 'queued key')} dropped" * bool(self._typed)
            self._typed.clear()  # or they would be played in rounds that they were not meant for
            raise PlayhallError(f"{error}{dropped}") from None

    def turn_text(self) -> str:
        return f"{listed(CHOICES[self.state.game], 'or').capitalize()}?"

    def waiting_text(self) -> str:
        others = [seat for seat in self.state.table.waiting if seat != self.state.seat]
        return f"Waiting for {self.roster.names(others)}…" if others else ""

    def keys(self) -> list[Key]:
        roster = self.roster
        playing = self.state.seat is not None and roster.room.status == "playing"
        if not playing or roster.has_stand_in or self.state.result:
            return super().keys()
        undo = [key("backspace", "empty the queue", self._typed.clear)] if self._typed else []
        return self.move_keys() + undo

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
        elif not self.shell.client.connected:
            self.shell.flash("that key was not sent, as the connection is lost")
        elif self.state.table.round + 1 + len(self._typed) >= self._rounds:
            self.shell.flash("that key was one too many: you have chosen for every round")
        else:
            self._typed.append(choice)

    @property
    def _rounds(self) -> int:
        return cast(int, self.roster.room.rules["rounds"])

    def draw(self, width: int) -> list[Text]:
        table, roster = self.state.table, self.roster
        played = table.round if self.state.result else table.round + 1
        lines = [Text(), Text(f"Round {played} of {self._rounds}", HEADING), Text()]
        for seat, score in enumerate(table.scores):
            bar = "█" * round(BAR_WIDTH * score / max(BAR_WIDTH, *table.scores))
            colour = BLUE if seat == self.state.seat else GREY
            parts = (f"{score:>4} ", "bold"), (f"{bar} ", colour)
            lines.append(Text.assemble(self._name(seat), *parts))
        if self.state.game == "oracle":
            aim = f"{roster.name(GUESSER)} is the oracle, and scores when the choices match."
            lines += [Text(), Text(aim, GREY)]
        queued = f"{len(self._typed)} queued: {' '.join(choice[0] for choice in self._typed)}"
        queue = fit(Text(queued * bool(self._typed and roster.running), KEY), width)
        return [*lines, Text(), *self._recent(width), queue]

    def _name(self, seat: int) -> Text:
        return fit(self.roster.label(seat, NAME_WIDTH - 1), NAME_WIDTH)

    def _recent(self, width: int) -> list[Text]:
        """Draw the latest rounds, newest first, with each winner ticked."""
        column = max(map(len, CHOICES[self.state.game])) + 3
        latest = self.timeline.history[::-1][: max(1, (width - NAME_WIDTH) // column)]
        heading, rows = fit(Text("Latest rounds", GREY), NAME_WIDTH), [*map(self._name, (0, 1))]
        for age, event in enumerate(latest):
            heading.append(f" {self.state.table.round - age}".ljust(column), GREY)
            winner = round_winner(*event.choices)
            for seat, choice in enumerate(event.choices):
                colour = GREY if seat != winner else RED if self.state.seat == 1 - seat else GREEN
                tick = "✓" if seat == winner else " "
                rows[seat].append(f"{tick}{choice}".ljust(column), colour)
        return [heading, *rows]
