"""The choices, options, moves, views and events of the duels."""

from typing import Annotated, Literal

from pydantic import Field

from playhall_engine.options import Choices
from playhall_engine.turn import Turn
from playhall_protocol.base import Model, Rules

Choice = Literal["rock", "paper", "scissors", "left", "right"]

CHOICES: dict[str, tuple[Choice, ...]] = {
    "rps": ("rock", "paper", "scissors"),
    "oracle": ("left", "right"),
}
BEATEN_BY: dict[Choice, Choice] = {"rock": "paper", "paper": "scissors", "scissors": "rock"}
GUESSER = 1  # the oracle's seat


def round_winner(first: Choice, second: Choice) -> int | None:
    """Return the seat that wins a round of either game, or None for a draw."""
    if first in CHOICES["oracle"]:
        return GUESSER if first == second else 1 - GUESSER
    if first == second:
        return None
    return 1 if BEATEN_BY[first] == second else 0


Rounds = Annotated[
    int,
    Choices({count: str(count) for count in (1, 3, 5, 10, 20, 30, 50, 100, 200, 500, 1000, 2000)}),
    Field(ge=1, le=2000, title="Rounds", description="The higher score after so many rounds wins."),
]


class RpsRules(Rules):
    rounds: Rounds = 30


class OracleRules(Rules):
    rounds: Rounds = 100


class Throw(Model):
    type: Literal["throw"] = "throw"
    choice: Choice


class DuelTable(Model):
    round: int = Field(description="How many rounds are complete")
    scores: list[int]
    last: list[Choice] | None
    waiting: list[int]


class DuelPrivate(Model):
    pending: Throw | None


class Round(Model):
    type: Literal["round"] = "round"
    choices: list[Choice]


DuelRules = RpsRules | OracleRules
DuelTurn = Turn[DuelRules, DuelTable, DuelPrivate, Round, Throw]
