"""Shows a game's events one at a time, so that a person can follow them."""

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
class _Queued:
    entry: Entry | None
    seconds: float
    state: AnyState | None = None  # the table to show from this entry on


class Timeline:
    """A queue of events between the server and the board.

    `state`, `history` and `log` are what has been shown, which may be behind the server.
    `pace` multiplies the time that each event stays. At 0 nothing waits.
    """

    state: AnyState
    latest: AnyState  # the last that the server sent

    def __init__(self, first: AnyState, pace: float) -> None:
        self.state = first
        self.history: list[Any] = []
        self.mid_move: list[Any] = []  # the events shown so far of a move that `state` lacks
        self.log: list[Entry] = []
        self._pace = pace
        self._queue: deque[_Queued] = deque()
        self._next_at = 0.0
        self._events = self._assists = self._seen = 0
        self.add(first)

    @property
    def behind(self) -> bool:
        return bool(self._queue)

    @property
    def unseen(self) -> list[Entry]:
        """The entries that have been shown since the player last pressed a key."""
        return self.log[self._seen :]

    def mark_seen(self) -> None:
        self._seen = len(self.log)

    def add(self, state: AnyState) -> None:
        self.latest = state
        items = [_Queued(entry, self._pace * entry.ms / 1000) for entry in self._new_entries(state)]
        items = items or [_Queued(None, 0)]
        items[-1].state = state
        self._queue += items
        if state.full and state.seq:  # back after a gap, so the present matters most
            self.skip()
        else:
            self._shorten_backlog(state)
            self.advance()

    def advance(self) -> bool:
        """Show whatever is due, and return whether anything was."""
        waiting = len(self._queue)
        while self._queue and (self._next_at <= monotonic() or self._queue[0].entry is None):
            self._show(self._queue.popleft())
        return len(self._queue) < waiting

    def skip(self) -> None:
        """Show every waiting event at once."""
        while self._queue:
            self._show(self._queue.popleft())
        self._next_at = 0.0

    def _show(self, item: _Queued) -> None:
        if entry := item.entry:
            self._next_at = monotonic() + item.seconds
            self.log.append(entry)
            if entry.event is not None:
                self.history.append(entry.event)
                self.mid_move.append(entry.event)
        if item.state:
            self.state, self.mid_move = item.state, []

    def _new_entries(self, state: AnyState) -> list[Entry]:
        """Return, in order, the entries that are in this state and in no earlier one."""
        words = state.words
        assert words is not None  # this client's hello asks for them
        move = None if state.full else state.seq
        described = [*zip(words.events, state.events, words.ms, strict=True)]
        assists = words.assisted
        if state.full:  # it repeats all that came before
            described, assists = described[self._events :], assists[self._assists :]
        placed = [(assist.at, Entry(assist.text, move)) for assist in assists]
        for at, (sentence, event, ms) in enumerate(described, self._events):
            placed.append((at, Entry(sentence, move, event, ms)))
        self._events += len(described)
        self._assists += len(assists)
        return [entry for _, entry in sorted(placed, key=lambda pair: pair[0])]

    def _shorten_backlog(self, state: AnyState) -> None:
        """Speed the backlog up if it is long, or would eat into this player's clock."""
        allowed, now = longest_backlog_ms(state.prompt) / 1000, monotonic()
        current = max(0.0, self._next_at - now)
        needed = current + sum(item.seconds for item in self._queue) - self._queue[-1].seconds
        if needed > allowed:
            self._next_at = now + current * allowed / needed
            for item in list(self._queue)[:-1]:
                item.seconds *= allowed / needed
