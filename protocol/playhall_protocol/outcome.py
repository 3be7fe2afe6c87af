"""What a game came to for each seat. `playhall_engine.records.outcome` decides it."""

from typing import Literal

from pydantic import Field

from playhall_protocol.base import Items, Points, Wire, is_unset

Verdict = Literal["won", "drew", "lost", "forfeited", "stopped"]
ForfeitCause = Literal["withdrew", "removed", "banned", "no_show", "absent", "quit", "fault"]
Unrated = Literal["no_opponents", "reassigned", "stopped"]


class SeatOutcome(Wire):
    verdict: Verdict = Field(description="`stopped` if the game has no result for this seat")
    cause: ForfeitCause | None = Field(
        default=None, exclude_if=is_unset, description="Why it forfeited"
    )
    by_forfeit: bool = Field(
        default=False, exclude_if=is_unset, description="It won or drew because others forfeited"
    )
    side: str | None = Field(default=None, exclude_if=is_unset)
    score: Points | None = Field(default=None, exclude_if=is_unset)


class Outcome(Wire):
    """Who won, drew, lost or forfeited. Unlike a `Result`, it allows for who really played."""

    seats: Items[SeatOutcome]
    unrated: Unrated | None = Field(
        default=None, exclude_if=is_unset, description="Why the game changes no rating"
    )

    def seats_that(self, verdict: Verdict) -> list[int]:
        return [seat for seat, one in enumerate(self.seats) if one.verdict == verdict]


class OutcomeWords(Wire):
    """An outcome as told to one viewer. `{3}` stands for the name of seat 3."""

    headline: str
    scores: str | None = Field(
        default=None, exclude_if=is_unset, description="A sentence, in a game that has scores"
    )
    notes: list[str] = Field(description="Any forfeits, and why the game is unrated")

    @property
    def details(self) -> list[str]:
        """Every sentence after the headline."""
        return [self.scores, *self.notes] if self.scores else self.notes
