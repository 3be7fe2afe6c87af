"""The base of every game's view: its pace and log, the prompt, sending a move, and the result."""

from abc import abstractmethod
from collections.abc import Awaitable, Sequence
from functools import partial
from time import monotonic
from typing import Any, ClassVar, Generic, TypeVar, cast

from rich.text import Text

from playhall_clients.terminal.boards.timeline import Entry, Timeline
from playhall_clients.terminal.roster import Roster
from playhall_clients.terminal.shell import Shell
from playhall_clients.terminal.ui.dialogs import SecretDialog
from playhall_clients.terminal.ui.text import GOLD, GREY, first_rows, wrapped
from playhall_clients.terminal.view import Banner, Key, View, key
from playhall_engine.special_names import awaited_seats
from playhall_protocol.base import Wire
from playhall_protocol.errors import PlayhallError, Refused
from playhall_protocol.to_client import AnyState, Prompt, Words

GameState = TypeVar("GameState", bound=AnyState)

RESULT_GUARD_SECONDS = 1.0  # a key meant for the last round must not dismiss the result
REVEAL_MS = 2500  # an event that is shown for this long is too important to miss
UNSEEN = "bold on #3a3a5f"


class Board(View, Generic[GameState]):
    """The view of one game, which draws the table as far as its timeline has got."""

    log_below: ClassVar[bool] = True  # false where the table itself shows the latest moves
    legend: ClassVar[Sequence[Text]] = ()  # what the board's marks mean, for the help page

    def __init__(self, shell: Shell, first: AnyState) -> None:
        super().__init__(shell)
        self.timeline = Timeline(first, shell.pace)
        self._answered: int | None = None
        self._sending = False  # the server has yet to confirm the answer
        self._last_prompt: int | None = None
        self._ended_at: float | None = 0.0 if first.outcome else None

    @property
    def state(self) -> GameState:
        return cast(GameState, self.timeline.state)

    @property
    def words(self) -> Words:
        return cast(Words, self.state.words)  # this client's hello asks for them

    @property
    def roster(self) -> Roster:
        return self.shell.roster

    @property
    def over(self) -> bool:
        """Whether the game has ended, and its end has been shown."""
        return self.roster.room.status == "finished" and not self.timeline.behind

    @property
    def prompt(self) -> Prompt[Any] | None:
        """The prompt that can be answered now. It is None once a move has been sent."""
        prompt = self.state.prompt
        live = self.roster.room.status == "playing" and not self.timeline.behind
        return prompt if prompt and live and prompt.id != self._answered else None

    @property
    def see_role(self) -> str:
        """How a ready check tells the player to find their role."""
        return "Press r to see your role."

    @property
    def moves(self) -> list[Wire]:
        return self.prompt.moves if self.prompt else []

    @abstractmethod
    def turn_text(self) -> str:
        """Return the banner's text on this player's turn."""

    @abstractmethod
    def waiting_text(self) -> str:
        """Return the banner's text while the table waits for others."""

    @abstractmethod
    def move_keys(self) -> list[Key]:
        """Return the keys that answer the prompt."""

    def on_prompt(self) -> None:
        """Handle a new prompt, such as by resetting any half-made choice."""

    def on_idle(self) -> None:
        """Open a dialog, if one is due. It is called only while nothing else has the keys."""

    def is_reveal(self, entry: Entry) -> bool:
        """Return whether an event is kept in view until the player presses a key."""
        return entry.ms >= REVEAL_MS

    def event_on_table(self) -> object:
        """Return an event that the table shows, so the recent log need not."""
        return None

    def seats_in_play(self) -> Sequence[int]:
        return range(self.roster.seat_count)

    def section_title(self) -> str:
        """Return the part of the game being played, such as "Day 2", which divides the talk."""
        return ""

    def hides_channel(self, channel: str) -> bool:
        """Return whether a channel is hidden just now, because it would show a secret."""
        return False

    def side_channel(self) -> str | None:
        """Return a channel to offer this seat even if it lacks it, so that all seats look alike."""
        return None

    def whispers_first(self) -> bool:
        """Return whether talk starts on the side channel just now, for every seat alike."""
        return False

    def log_line(self, entry: Entry) -> Text:
        return Text(self.roster.fill(entry.sentence), "" if entry.event else f"italic {GOLD}")

    def whole_log(self) -> list[Text]:
        """Return every entry of the log, with each move's number before its first entry."""
        lines, numbered = [], None
        for entry in self.timeline.log:
            if entry.sentence:
                number = entry.move if entry.move and entry.move != numbered else ""
                lines.append(Text.assemble((f"{number:>3}  ", GREY), self.log_line(entry)))
                numbered = entry.move
        return lines

    def recent_log(self, width: int, height: int) -> list[Text]:
        """Return the latest entries that fit, keeping the last unseen reveal of each kind."""
        if self.shell.client.room is None:  # Textual may paint between leaving and our next redraw
            return []
        shown = self.event_on_table()
        told = [
            entry
            for entry in self.timeline.log
            if entry.sentence and (shown is None or entry.event is not shown)
        ]
        unseen = (entry for entry in self.timeline.unseen if entry.event and self.is_reveal(entry))
        kept = [*{entry.event.type: entry for entry in unseen}.values()]

        def rows(entry: Entry) -> list[Text]:
            line = self.log_line(entry)
            line.stylize(UNSEEN if entry in kept else "bold" if entry is told[-1] else "dim")
            return wrapped(line, width)

        chosen: dict[int, Sequence[Text]] = {}
        newest_first = range(len(told) - 1, -1, -1)
        reveals = [at for at in newest_first if any(told[at] is entry for entry in kept)]
        for at in (*newest_first[:1], *reveals, *newest_first[:height]):
            spare = height - sum(map(len, chosen.values()))
            if spare > 0 and at not in chosen:
                chosen[at] = first_rows(rows(told[at]), width, spare)
        return [row for at in sorted(chosen) for row in chosen[at]]

    def catch_up(self) -> None:
        """Notice a new prompt or the result. It is called before each drawing."""
        if self.state.outcome and self._ended_at is None:
            self._ended_at = monotonic()
        if self.prompt and self.prompt.id != self._last_prompt:
            self._last_prompt = self.prompt.id
            self.on_prompt()

    def banner(self) -> Banner:
        roster, outcome, told = self.roster, self.state.outcome, self.words.outcome
        if outcome and told:
            won = self.state.seat in outcome.seats_that("won")
            lost = self.state.seat in outcome.seats_that("lost") and outcome.seats_that("won")
            headline = f"{'You lose. ' if lost else ''}{roster.fill(told.headline)}"
            return Banner(f"GAME OVER  {headline}", "won" if won else "calm")
        if roster.room.status == "paused":
            return Banner(f"PAUSED  {roster.host_name} can resume the game.", "alert")
        if roster.has_stand_in:
            return Banner("A bot stands in for you. Press j to come back.", "alert")
        if roster.unready:
            return Banner(f"{self.see_role} Press o when you are ready.", "turn")
        if roster.room.unready:
            return Banner(f"Waiting for {roster.waiting_names(roster.room.unready)} to be ready…")
        if self.prompt:
            return Banner(f"YOUR TURN  {self.turn_text()}", "turn")
        if self._sending:
            return Banner("Sending your move…")
        if offline := self._offline_seats():
            advice = " Press h to let a bot stand in." * roster.hosting
            return Banner(f"Offline: {roster.waiting_names(offline)}.{advice}", "alert")
        return Banner(self.waiting_text())

    def _offline_seats(self) -> list[int]:
        """Return the awaited seats that are offline. Where the turn is secret, it may be any."""
        if not self.roster.running or self.timeline.behind:
            return []
        awaited = awaited_seats(dict(self.state.table)) or self.seats_in_play()
        return [seat for seat in self.roster.offline_seats if seat in awaited]

    def controls(self, width: int) -> list[Text]:
        ending, told = self.words.ending, self.words.outcome
        if not told:
            return []
        tally = [] if self.roster.room.tournament else self.roster.tally()
        lines = [Text(self.roster.fill(ending), "bold")] if ending else []
        lines += [*(Text(self.roster.fill(note)) for note in told.details), *tally]
        return [row for line in lines for row in wrapped(line, width)]

    def keys(self) -> list[Key]:
        client, roster = self.shell.client, self.roster
        if roster.has_stand_in:
            return [key("j", "come back", partial(client.join, roster.room.code))]
        if self.timeline.behind:
            return [key("space", "skip ahead", self.timeline.skip)]
        if self.prompt:
            return self.move_keys()
        return [key("a", "play again", client.start)] if roster.hosting and self.over else []

    def ready_keys(self) -> list[Key]:
        """Return the key that ends this player's part in the ready check, or the host's wait."""
        request, roster = self.shell.client.request, self.roster
        if roster.unready:
            return [key("o", "I'm ready", partial(request, "ready"))]
        if roster.room.unready and roster.hosting:
            return [key("x", "go on without them", partial(request, "go_on"))]
        return []

    def show_secrets(self, lines: Sequence[Text]) -> None:
        """Show secrets briefly. At a ready check, the key for that works from there too."""
        ready = self.ready_keys() if self.roster.unready else []

        def closed(pressed: str | None) -> None:
            if any(pressed in one.actions for one in ready) and self.roster.unready:
                self.shell.attempt(self.shell.client.request("ready"))

        self.shell.push_screen(SecretDialog(lines, [(k.shown, k.label) for k in ready]), closed)

    def ended_for(self, seconds: float) -> bool:
        """Return whether the result has been shown for `seconds`, at the application's pace."""
        ended_at = self._ended_at
        return ended_at is not None and monotonic() >= ended_at + seconds * self.shell.pace

    def ignores_keys(self) -> bool:
        return self._ended_at is not None and not self.ended_for(RESULT_GUARD_SECONDS)

    def refusal(self, name: str) -> str:
        roster = self.roster
        if self.timeline.behind:
            return "the last moves are still being shown: space skips ahead"
        if self.over or self.state.result:
            return "the game is over"
        if roster.room.status == "paused":
            return "the game is paused"
        if self.state.seat is None:
            return "you are watching, so you cannot move"
        if roster.has_stand_in:
            return "a bot has your seat: press j first"
        return super().refusal(name) if self.prompt else "it is not your turn"

    def send(self, move: Wire) -> None:
        if prompt := self.prompt:
            self.shell.attempt(self.answer(prompt.id, move))

    def answer(self, prompt: int, move: Wire) -> Awaitable[None]:
        """Take the prompt as answered at once, and return the task of delivering the move."""
        self._answered, self._sending = prompt, True
        self.timeline.skip()  # they have read enough of the last event
        return self.deliver(prompt, move)

    async def deliver(self, prompt: int, move: Wire) -> None:
        try:
            await self.shell.client.move(prompt, move)
        except PlayhallError as error:
            self._answered = None  # so that it can be tried again
            if isinstance(error, Refused) and error.code == "stale_prompt":
                raise PlayhallError("too late: that move had been made for you") from None
            raise
        finally:
            self._sending = False
