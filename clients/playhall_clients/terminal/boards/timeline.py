"""A game's events, let through one at a time so that a person can follow them."""

from collections import deque
from dataclasses import dataclass
from time import monotonic
from typing import Any

from playhall_protocol.to_client import AnyState, Prompt

LONGEST_BACKLOG_MS = 15_000  # as on the server, whose clocks wait no longer
# How much of a player's running clock the backlog may use: the smaller of these two.
CLOCK_MS = 1000
CLOCK_SHARE = 0.05


def longest_backlog_ms(prompt: Prompt[Any] | None) -> float:
    """Return the time within which every waiting event must have been shown."""
    if prompt is None or prompt.ms_left is None:
        return LONGEST_BACKLOG_MS
    return max(prompt.wait_ms, min(CLOCK_MS, CLOCK_SHARE * prompt.ms_left))


@dataclass(frozen=True)
class Entry:
    """A line of the log: an event, or the news that the clock or a stand-in made a move."""

    sentence: str  # with placeholders for names
    move: int | None  # counted from 1; unknown if it was made while this terminal was away
    event: Any = None
    ms: int = 0


@dataclass
class _Beat:
    entry: Entry | None
    seconds: float
    state: AnyState | None = None  # the table to show from this beat on


class Timeline:
    """`state`, `history` and `log` are what has been shown, which may be behind the server.

    `pace` multiplies the time that each event stays. At 0 nothing waits.
    """

    state: AnyState

    def __init__(self, first: AnyState, pace: float) -> None:
        self.state = first
        self.history: list[Any] = []
        self.unsettled: list[Any] = []  # the events shown so far of a move that `state` lacks
        self.log: list[Entry] = []
        self._pace = pace
        self._beats: deque[_Beat] = deque()
        self._next_at = 0.0
        self._events = self._assists = self._seen = 0
        self.add(first)

    @property
    def behind(self) -> bool:
        return bool(self._beats)

    @property
    def unseen(self) -> list[Entry]:
        """What has been shown since the player last pressed a key."""
        return self.log[self._seen :]

    def mark_seen(self) -> None:
        self._seen = len(self.log)

    def add(self, state: AnyState) -> None:
        beats = [_Beat(entry, self._pace * entry.ms / 1000) for entry in self._news(state)]
        beats = beats or [_Beat(None, 0)]
        beats[-1].state = state
        self._beats += beats
        if state.full and state.seq:  # back after a gap, so the present matters most
            self.skip()
        else:
            self._hurry(state)
            self.advance()

    def advance(self) -> bool:
        """Show whatever is due, and say whether anything was."""
        waiting = len(self._beats)
        while self._beats and (self._next_at <= monotonic() or self._beats[0].entry is None):
            self._show(self._beats.popleft())
        return len(self._beats) < waiting

    def skip(self) -> None:
        """Go straight to the present."""
        while self._beats:
            self._show(self._beats.popleft())
        self._next_at = 0.0

    def _show(self, beat: _Beat) -> None:
        if entry := beat.entry:
            self._next_at = monotonic() + beat.seconds
            self.log.append(entry)
            if entry.event is not None:
                self.history.append(entry.event)
                self.unsettled.append(entry.event)
        if beat.state:
            self.state, self.unsettled = beat.state, []

    def _news(self, state: AnyState) -> list[Entry]:
        """The entries for what this state tells that no earlier one did, in order."""
        words = state.words
        assert words is not None  # this client's hello asks for them
        move = None if state.full else state.seq
        told = [*zip(words.events, state.events, words.ms, strict=True)]
        told, assists = (
            (told[self._events :], words.assisted[self._assists :])
            if state.full
            else (told, words.assisted)
        )
        placed = [(assist.at, Entry(assist.text, move)) for assist in assists]
        for at, (sentence, event, ms) in enumerate(told, self._events):
            placed.append((at, Entry(sentence, move, event, ms)))
        self._events += len(told)
        self._assists += len(assists)
        return [entry for _, entry in sorted(placed, key=lambda pair: pair[0])]

    def _hurry(self, state: AnyState) -> None:
        """Speed the backlog up if it is long, or would eat into this player's clock."""
        allowed, now = longest_backlog_ms(state.prompt) / 1000, monotonic()
        current = max(0.0, self._next_at - now)
        needed = current + sum(beat.seconds for beat in self._beats) - self._beats[-1].seconds
        if needed > allowed:
            self._next_at = now + current * allowed / needed
            for beat in list(self._beats)[:-1]:
                beat.seconds *= allowed / needed
