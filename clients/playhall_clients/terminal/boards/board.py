"""What every game's view shares: the prompt, sending a move, pauses and the result."""

from abc import abstractmethod
from typing import Any, Generic, TypeVar, cast

from rich.text import Text

from playhall_clients.terminal.roster import Roster
from playhall_clients.terminal.shell import Shell
from playhall_clients.terminal.text import wrapped
from playhall_clients.terminal.view import Banner, Key, View, key
from playhall_protocol.base import Result, Wire
from playhall_protocol.errors import PlayhallError, Refused
from playhall_protocol.to_client import AnyState, Prompt, Words

GameState = TypeVar("GameState", bound=AnyState)


class Board(View, Generic[GameState]):
    """One is made for each game, and is shown only while the client holds that game's state."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._answered: int | None = None
        self._prepared: int | None = None

    @property
    def state(self) -> GameState:
        return cast(GameState, self.shell.client.state)

    @property
    def words(self) -> Words:
        return cast(Words, self.state.words)  # this client's hello asks for them

    @property
    def roster(self) -> Roster:
        return Roster(self.shell.client)

    @property
    def prompt(self) -> Prompt[Any] | None:
        """The prompt that can be answered now. A double tap finds it gone."""
        prompt = self.state.prompt
        live = self.roster.room.status == "playing"
        return prompt if prompt and live and prompt.id != self._answered else None

    @property
    def moves(self) -> list[Wire]:
        return self.prompt.moves if self.prompt else []

    @abstractmethod
    def task(self) -> str:
        """What this player is asked to do."""

    @abstractmethod
    def wait(self) -> str:
        """What the table is waiting for, when it is not this player."""

    @abstractmethod
    def move_keys(self) -> list[Key]:
        """The keys that answer the prompt."""

    def log_line(self, sentence: str) -> Text:
        """The server's sentence for an event, as the log shows it."""
        return Text(self.roster.fill(sentence))

    def prepare(self) -> None:
        """Drop whatever was half chosen, as a new prompt has come."""

    def catch_up(self) -> None:
        if self.prompt and self.prompt.id != self._prepared:
            self._prepared = self.prompt.id
            self.prepare()

    def banner(self) -> Banner:
        status, result = self.roster.room.status, self.state.result
        if result is not None:
            return self._final_banner(result)
        if status == "finished":
            return Banner("GAME OVER  The host abandoned it, so there is no result.")
        if status == "paused":
            return Banner(f"PAUSED  {self.roster.host_name} can resume the game.", "alert")
        return Banner(f"YOUR TURN  {self.task()}", "turn") if self.prompt else Banner(self.wait())

    def controls(self, width: int) -> list[Text]:
        ending = self.words.ending
        return wrapped(Text(self.roster.fill(ending), "bold"), width) if ending else []

    def keys(self) -> list[Key]:
        if self.prompt:
            return self.move_keys()
        roster = self.roster
        if roster.hosting and not roster.running:
            return [key("a", "play again", self.shell.client.start)]
        return []

    def send(self, move: Wire) -> None:
        if prompt := self.prompt:
            self._answered = prompt.id
            self.shell.attempt(self._deliver(prompt.id, move))

    def _final_banner(self, result: Result) -> Banner:
        roster = self.roster
        if len(result.winners) == len(roster.room.lineup) > 1:
            return Banner("GAME OVER  It is a tie.")
        if self.state.seat in result.winners:
            return Banner("GAME OVER  You win!", "won")
        lost = "" if self.state.seat is None else "You lose. "
        return Banner(f"GAME OVER  {lost}Won by {roster.names(result.winners)}.")

    async def _deliver(self, prompt: int, move: Wire) -> None:
        try:
            await self.shell.client.move(prompt, move)
        except PlayhallError as error:
            self._answered = None  # so that it can be tried again
            if isinstance(error, Refused) and error.code == "stale_prompt":
                raise PlayhallError("too late: that move had been made for you") from None
            raise
