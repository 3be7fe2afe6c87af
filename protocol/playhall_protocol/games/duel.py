"""Rock-paper-scissors and the oracle game: two seats that choose at once."""

from typing import Literal

from pydantic import Field

from playhall_protocol.base import Rules, Wire

Choice = Literal["rock", "paper", "scissors", "left", "right"]

CHOICES: dict[str, tuple[Choice, ...]] = {
    "rps": ("rock", "paper", "scissors"),
    "oracle": ("left", "right"),
}
BEATEN_BY: dict[Choice, Choice] = {"rock": "paper", "paper": "scissors", "scissors": "rock"}
GUESSER = 1  # the oracle's seat


def round_winner(first: Choice, second: Choice) -> int | None:
    """The seat that wins a round of either game, or None for a draw."""
    if first in CHOICES["oracle"]:
        return GUESSER if first == second else 1 - GUESSER
    if first == second:
        return None
    return 1 if BEATEN_BY[first] == second else 0


class RpsRules(Rules):
    rounds: int = Field(default=30, ge=1, le=2000, description="Rounds to play")


class OracleRules(Rules):
    rounds: int = Field(default=100, ge=1, le=2000, description="Rounds to play")


class Throw(Wire):
    type: Literal["throw"] = "throw"
    choice: Choice


class DuelTable(Wire):
    round: int = Field(description="How many rounds are complete")
    scores: list[int]
    last: list[Choice] | None
    waiting: list[int]


class DuelPrivate(Wire):
    pending: Throw | None


class Round(Wire):
    type: Literal["round"] = "round"
    choices: list[Choice]
