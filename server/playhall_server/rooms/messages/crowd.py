"""When a crowded room is told of its spectators' comings and goings.

`room` lists every spectator. Sent to all at each arrival, it would cost the cube of their number.
"""

import math

SMALL_CROWD = 10  # up to this many spectators, everyone is told of each at once
SHORTEST_DELAY = 1.0
ROWS_PER_SECOND_EACH = 100  # of the list, to each player and screen
ROWS_PER_SECOND_IN_ALL = 4000  # to the spectators together


class CrowdNews:
    """The times by which the players, and then everyone, must be sent `room`."""

    __slots__ = ("everyone_due", "players_due")

    def __init__(self) -> None:
        self.players_due = self.everyone_due = math.inf

    def postpone(self, now: float, spectators: int) -> None:
        """Note a change that the room has not been told of."""
        to_players = max(SHORTEST_DELAY, spectators / ROWS_PER_SECOND_EACH)
        to_everyone = max(to_players, spectators**2 / ROWS_PER_SECOND_IN_ALL)
        self.players_due = min(self.players_due, now + to_players)
        self.everyone_due = min(self.everyone_due, now + to_everyone)

    def sent(self, *, to_everyone: bool) -> None:
        self.players_due = math.inf
        if to_everyone:
            self.everyone_due = math.inf

    @property
    def due(self) -> float:
        return min(self.players_due, self.everyone_due)
