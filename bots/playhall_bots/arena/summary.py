"""What an arena game comes to: a summary for the report, or no result."""

from dataclasses import dataclass, field

from playhall_bots.kit.counters import Totals
from playhall_bots.kit.faults import BotFault


@dataclass(frozen=True)
class GameSummary:
    """The summary of one game. It goes by bot, in the order given, and not by seat."""

    number: int
    reason: str
    won: list[bool]
    moves: list[int]
    cpu_seconds: list[float]
    real_seconds: list[float]
    shared_by: int = 1  # how many ways the win is split. A side's win is whole for each member
    sides_won: dict[str, bool] = field(default_factory=dict)
    forfeits: dict[int, str] = field(default_factory=dict)  # why, for the bots at fault
    # These three are empty if the game or the bots have none.
    scores: list[float] = field(default_factory=list)
    roles_won: list[dict[str, bool]] = field(default_factory=list)
    counters: list[Totals] = field(default_factory=list)
    # Lines of JSON, if the match keeps them.
    record: str | None = None
    transcript: str | None = None


class NoResult(BotFault):
    """A game of a run failed, by a fault in a bot, its service or the game's own code."""

    number = 0  # the game's place in the whole schedule
    bot: str | None = None  # if it is known which one failed
    record: str | None = None  # a line of JSON, if the moves so far are known
    declared = False  # by the bot, so that there is no bug to look for
    stops_run = False
