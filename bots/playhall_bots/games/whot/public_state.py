"""What every seat can work out about a game of Whot! from its public events."""

from collections.abc import Iterator, Sequence
from typing import TypeGuard

from playhall_games.whot.effects import owed_after, starts_decking
from playhall_games.whot.models import (
    SHAPE_OF,
    SHAPES,
    DealEnded,
    Dealt,
    Drew,
    Passed,
    Played,
    Reshuffled,
    WhotEvent,
    WhotRules,
    WhotTable,
    WhotTurn,
)
from playhall_games.whot.sampling import dealt_sizes


class WhotPublicState:
    """The pile, the shape to follow, the debt and the hands' sizes, as the events leave them."""

    def __init__(self, seats: int, rules: WhotRules, opening: Sequence[int] = ()) -> None:
        """`opening` is the first deal's hand sizes, which a fixed opening may set freely."""
        self.rules = rules
        self.pile: list[str] = []  # since the last shuffle, with the call card last
        self.shape = SHAPES[0]
        self.owed = 0
        self.decking = False
        self.sizes = [0] * seats
        self._opening = list(opening)
        self._read = 0

    def follow(self, history: Sequence[WhotEvent]) -> Iterator[WhotEvent]:
        """Yield each event that is new since the last call, with the state as it was before it."""
        for event in history[self._read :]:
            yield event
            self._apply(event)
        self._read = len(history)

    def _apply(self, event: WhotEvent) -> None:
        if isinstance(event, Played):
            self.pile.append(event.card)
            self.shape = event.request or SHAPE_OF[event.card]
            self.owed = owed_after(event.card, self.owed, self.rules)
            self.decking = starts_decking(event.card, self.rules)
            self.sizes[event.seat] -= 1
        elif isinstance(event, Drew):
            self.sizes[event.seat] += event.count
            if event.cause == "debt":
                self.owed = 0
        elif isinstance(event, Passed):
            self.decking = False
        elif isinstance(event, Reshuffled):
            self.pile = self.pile[-1:]
        elif isinstance(event, Dealt):
            self.pile, self.shape = [event.top], SHAPE_OF[event.top]
            self.owed, self.decking = 0, False
            self.sizes = self._opening or [self.rules.hand_size] * len(self.sizes)
            self._opening = []


def opening_sizes(turn: WhotTurn) -> list[int]:
    """Return the size of each hand when the game began."""
    for at, event in enumerate(turn.history):
        if isinstance(event, DealEnded):
            return dealt_sizes(turn.history[:at], [len(hand) for hand in event.hands])
    return dealt_sizes(turn.history, turn.table.hands)


def declined_to_play(event: WhotEvent) -> TypeGuard[Drew | Passed]:
    """Return whether the event is a seat's own choice to draw or to pass."""
    return isinstance(event, Passed) or (
        isinstance(event, Drew) and event.cause in ("market", "debt")
    )


def rivals_of(table: WhotTable) -> list[int]:
    """Return the seats that will play after the one to move, in order."""
    seats, mover = len(table.hands), table.turn or 0
    around = [(mover + step) % seats for step in range(1, seats)]
    return [seat for seat in around if seat not in table.out]
