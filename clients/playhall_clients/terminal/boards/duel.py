"""The keys of rock-paper-scissors and the oracle game, whose layout the plain board draws."""

from collections import deque
from functools import partial
from typing import cast

from rich.text import Text

from playhall_clients.terminal.boards.layout.pieces import Mark
from playhall_clients.terminal.boards.layout.table import Place
from playhall_clients.terminal.boards.plain import PlainBoard
from playhall_clients.terminal.shell import Shell
from playhall_clients.terminal.ui.text import KEY, counted, fit
from playhall_clients.terminal.view import Key, key
from playhall_games.duel.models import CHOICES, Choice, Throw
from playhall_protocol.base import Wire
from playhall_protocol.errors import PlayhallError
from playhall_protocol.to_client import AnyState


class DuelBoard(PlainBoard):
    """Keys can come faster than rounds do, so they are queued, one for each round."""

    log_below = False

    def __init__(self, shell: Shell, first: AnyState) -> None:
        super().__init__(shell, first)
        self._typed: deque[Choice] = deque()

    def on_prompt(self) -> None:
        super().on_prompt()
        if self._typed:
            self.send(Throw(choice=self._typed.popleft()))

    async def deliver(self, prompt: int, move: Wire) -> None:
        try:
            await super().deliver(prompt, move)
        except PlayhallError as error:
            dropped = f"; {counted(len(self._typed), 'queued key')} dropped" * bool(self._typed)
            self._typed.clear()  # or they would be played in rounds that they were not meant for
            raise PlayhallError(f"{error}{dropped}") from None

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

    def marks(self) -> dict[Place, Mark]:
        choices = enumerate(CHOICES[self.state.game])
        return {Place("hand", 0, at): Mark(choice[0], action=choice) for at, choice in choices}

    def controls(self, width: int) -> list[Text]:
        if not self.roster.running:
            return super().controls(width)
        queued = f"{len(self._typed)} queued: {' '.join(choice[0] for choice in self._typed)}"
        return [fit(Text(queued, KEY), width)] if self._typed else []
