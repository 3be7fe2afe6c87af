"""One game, as the server has told it to one seat."""

import asyncio
import contextlib
import random
import time
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from playhall_engine.installed import find_game
from playhall_engine.referee.referee import when_shown
from playhall_engine.turn import AnyTurn, turn_at
from playhall_protocol.talk import EVERYONE, Chat, Retracted
from playhall_protocol.to_client import AnyState, Room, Spectator


class SeatView:
    """A `Position` that follows the room's messages. Times are those of `time.monotonic`."""

    def __init__(self, room: Room, state: AnyState, seat: int) -> None:
        self.definition = find_game(room.game)
        self.game, self.seats, self.seat = room.game, len(room.lineup), seat
        self.rules = self.definition.read_rules(room.rules)
        self.room, self.state = room, state
        self.events: list[Any] = []
        self.talk: list[Chat] = []
        self._events_at: dict[int, int] = {}  # by the count of moves, for those that it saw
        self.told_at = time.monotonic()  # when `state` came
        self.held = bool(room.unready)  # by a ready check; the state that follows it ends that
        self.shown_at = 0.0  # when people will have seen every event
        self.last_line: tuple[float, Chat] | None = None
        self.person_spoke_at = 0.0
        self._phase_began: int | None = None  # the count of moves at the last event, if it saw that
        self._narrator = self.definition.narrator(self.rules, room.lineup)
        self._changed = asyncio.Event()

    def table(self) -> Any:
        return self.state.table

    def private(self, seat: int) -> Any:
        return self.state.private

    def moves(self, seat: int) -> Sequence[Any]:
        return self.state.prompt.moves if self.state.prompt else ()

    def channels(self, seat: int) -> Sequence[str]:
        """Return where the seat may speak. Only a connection that asked for `words` is told."""
        return self.state.words.channels if self.state.words else (EVERYONE,)

    def turn(self, rng: random.Random) -> AnyTurn:
        return turn_at(
            self,
            self.seat,
            rng,
            seconds_left=self.seconds_left(),
            talk=self.talk,
            events_at=self._events_at,
            names=self.room.lineup,
            result=self.state.result,
        )

    def seconds_left(self) -> float | None:
        prompt = self.state.prompt
        if prompt is None or prompt.ms_left is None:
            return None
        return max(0.0, self.told_at + prompt.ms_left / 1000 - time.monotonic())

    @property
    def moves_in_phase(self) -> int | None:
        """How many moves have been made since the last event, or None if it came in since."""
        return None if self._phase_began is None else self.state.seq - self._phase_began

    def is_person(self, player: str | None) -> bool:
        return any(member.player == player and not member.bot for member in self._members())

    @property
    def watched(self) -> bool:
        """Whether a person is connected to the room, or a shared screen shows it."""
        people = (member.connected and not member.bot for member in self._members())
        return bool(self.room.screens) or any(people)

    @property
    def abandoned(self) -> bool:
        """Whether only workers' bots are left. Unlike `watched`, it counts an author's script."""
        users = (member.connected and member.kind is None for member in self._members())
        return not (self.room.screens or any(users))

    def _members(self) -> list[Spectator]:
        return [*filter(None, self.room.seats), *self.room.spectators]

    def take_room(self, room: Room) -> None:
        self.room = room
        self.wake()

    def take_state(self, state: AnyState) -> None:
        self.state, self.told_at = state, time.monotonic()
        self.held = bool(self.room.unready)
        if state.seq == 0 or (state.events and not state.full):
            self._phase_began = state.seq
        elif state.full and len(state.events) != len(self.events):
            self._phase_began = None
        if state.full:
            self.events = []
        elif self.room.paced:
            self.shown_at = when_shown(self._narrator, state.events, self.shown_at, self.told_at)
        self.events += state.events
        self._events_at[state.seq] = len(self.events)
        self.wake()

    def take_line(self, line: Chat) -> None:
        self.talk.append(line)
        if line.to is None:  # waiting on a private line would show who can hear it
            self.last_line = time.monotonic(), line
            if self.is_person(line.player):
                self.person_spoke_at = time.monotonic()
        self.wake()

    def take_log(self, lines: Sequence[Chat]) -> None:
        """Catch up on this game's talk. The log may lack old lines, which are kept."""
        known = Counter(self.talk)
        for line in lines:
            known[line] -= 1
            if known[line] < 0 and line.game_id == self.room.game_id and not line.decoy:
                was_known = line.retracted and Retracted(line=line).apply_to(self.talk)
                if not was_known:
                    self.talk.append(line)

    def wake(self) -> None:
        """Make every `until` check its condition again."""
        self._changed.set()
        self._changed = asyncio.Event()

    async def until(self, moment: Callable[[], float]) -> None:
        """Wait until the time that `moment` returns, maybe infinity. Ask again at each change."""
        while (seconds := moment() - time.monotonic()) > 0:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(min(seconds, 3600)):
                    await self._changed.wait()
