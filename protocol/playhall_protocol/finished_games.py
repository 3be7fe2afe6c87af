"""Finished games: their replays, their analyses and the ratings that follow from them."""

from typing import Annotated, Literal

from pydantic import Field

from playhall_protocol.base import (
    MAX_SEATS,
    DecodedResult,
    GameData,
    Items,
    Line,
    Options,
    Seat,
    Wire,
    Word,
    is_unset,
)
from playhall_protocol.layout import ShownLayout
from playhall_protocol.outcome import Outcome, OutcomeWords
from playhall_protocol.talk import BoardClaim, RecordedClaim

# So that an analysis always fits in one frame.
MAX_POINTS = 200
MAX_ADVICE = 30

Percent = Annotated[int, Field(ge=0, le=100)]
MoveCount = Annotated[int, Field(ge=0, lt=2**31)]


class PastGame(Wire):
    id: str
    game: str
    ended: str = Field(description="ISO 8601, in UTC")
    names: list[str]
    seat: int = Field(description="Your seat")
    result: DecodedResult | None = Field(description="Null if it was not played to its end")
    outcome: Outcome
    words: OutcomeWords | None = Field(default=None, exclude_if=is_unset)
    rating_change: int | None = Field(
        default=None, exclude_if=is_unset, description="What the game did to your rating"
    )
    assisted: bool = Field(
        default=False,
        exclude_if=is_unset,
        description="A stand-in or the clock made your last move",
    )
    abandoned: bool = Field(default=False, exclude_if=is_unset, description="You aborted it")


class Standing(Wire):
    player: str
    name: str
    bot: bool
    rating: float
    games: int
    provisional: bool = Field(default=False, description="It rests on few games")


class StepWords(Wire):
    """A step described in words. `{3}` stands for the name of seat 3."""

    move: str | None
    table: list[str]
    privates: list[list[str]]
    events: list[str]
    layout: ShownLayout | None = Field(default=None, exclude_if=is_unset)


class ReplayStep(Wire):
    seat: int | None = Field(description="Who moved; null for the deal")
    move: GameData | None
    assisted: bool
    table: GameData
    privates: list[GameData]
    events: list[GameData]
    words: StepWords
    number: int = Field(default=0, description="Its move or round, from 1; 0 for the deal")
    names: list[str] | None = Field(
        default=None, exclude_if=is_unset, description="By seat, if one changed hands after this"
    )


class ReplayedClaim(RecordedClaim):
    text: str


class GameReplay(Wire):
    """Every position of a finished game. `steps[n]` is the game after n moves."""

    id: str
    game: str
    title: str
    rules: Options
    names: list[str]
    result: DecodedResult | None
    ending: str | None
    outcome: Outcome
    outcome_words: OutcomeWords
    unit: Literal["move", "round"] = Field(default="move", description="What `number` counts")
    steps: list[ReplayStep]
    talk: list[ReplayedClaim]
    board: list[BoardClaim] = Field(description="All that was ever on the claim board")


class Advice(Wire):
    """A costly move, judged only on what its player could see."""

    index: MoveCount = Field(description="The move's index in the record")
    seat: Seat
    played: GameData
    better: GameData
    cost: Percent = Field(description="The points of win chance given up, as the bot would play on")


class Analysis(Wire):
    """A bot's analysis of a game. `series[seat][i]` is a seat's measure after `at[i]` moves."""

    kind: Word = Field(description="The kind of bot that made it")
    measure: Literal["win_chance", "suspicion", "predictability"]
    at: Annotated[Items[MoveCount], Field(max_length=MAX_POINTS)]
    series: Annotated[
        Items[Annotated[Items[Percent], Field(max_length=MAX_POINTS)]], Field(max_length=MAX_SEATS)
    ]
    turning_point: MoveCount | None = Field(default=None, description="An index into `at`")
    advice: Annotated[Items[Advice], Field(max_length=MAX_ADVICE)] = ()


class AnalysisStatus(Wire):
    status: Literal["ready", "pending", "unavailable"]
    analysis: Analysis | None = None
    reason: Line | None = Field(default=None, description="Why it is unavailable")
