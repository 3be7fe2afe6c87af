"""The options, moves, events and views of a game of Impostor."""

from typing import Annotated, Literal

from pydantic import Field

from playhall import FreeText, Model, Rules, Seat, Turn

MOST_SEATS, LONGEST_WORD = 8, 20

Phase = Literal["clues", "vote", "guess", "over"]


class ImpostorRules(Rules):
    clues: int = Field(1, ge=1, le=3, title="Clues", description="How many each player gives.")


class Clue(Model):
    type: Literal["clue"] = "clue"
    word: Annotated[str, FreeText("Your clue", max_length=LONGEST_WORD)]


class Vote(Model):
    type: Literal["vote"] = "vote"
    suspect: Seat


class Guess(Model):
    type: Literal["guess"] = "guess"
    word: str = Field(max_length=LONGEST_WORD)


class Hinted(Model):
    type: Literal["hinted"] = "hinted"
    seat: Seat
    word: str


class Voted(Model):
    type: Literal["voted"] = "voted"
    votes: list[Seat]  # by voter
    accused: Seat | None  # nobody, after a tie
    caught: bool


class Unmasked(Model):
    type: Literal["unmasked"] = "unmasked"
    impostor: Seat
    secret: str
    guess: str | None


class ImpostorTable(Model):
    topic: str
    words: list[str]
    phase: Phase
    waiting: list[Seat]
    clues: list[Hinted]
    voted: Voted | None
    unmasked: Unmasked | None


class ImpostorPrivate(Model):
    secret: str | None  # the impostor is not told it
    vote: Seat | None


Move = Clue | Vote | Guess
Event = Hinted | Voted | Unmasked
ImpostorTurn = Turn[ImpostorRules, ImpostorTable, ImpostorPrivate, Event, Move]
