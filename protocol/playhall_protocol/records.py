"""A game as it is saved: how it was dealt, and its moves."""

import hashlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Annotated

from pydantic import Field, JsonValue, Strict, ValidationError, ValidationInfo, field_validator

from playhall_protocol.base import (
    DecodedResult,
    GameData,
    Int,
    Items,
    Options,
    Seat,
    Wire,
    Word,
    is_unset,
)
from playhall_protocol.outcome import Outcome
from playhall_protocol.talk import RecordedClaim

FORMAT = 1

Hex256 = Annotated[str, Field(pattern="^[0-9a-fA-F]{64}$")]


def commitment_to(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def seed_from(secret: bytes, entropy: Iterable[str]) -> bytes:
    """Return the SHA-256 of the secret and each share, each after its 4-byte big-endian length."""
    parts = [secret, *(share.encode() for share in entropy)]
    return hashlib.sha256(b"".join(len(part).to_bytes(4, "big") + part for part in parts)).digest()


class RecordPlayer(Wire):
    player: str | None = None
    name: str
    bot: bool = False
    kind: str | None = Field(default=None, exclude_if=is_unset, description="If a worker seated it")


class Handover(Wire):
    """A seat changed hands during the game."""

    at: Int = Field(description="The number of moves made by then")
    seat: Seat
    before: RecordPlayer = Field(description="Who had it until then")


class Record(Wire):
    format: Int = FORMAT
    revision: Int = Field(default=1, description="Of the game's rules")
    id: str | None = Field(default=None, exclude_if=is_unset)
    game: Word
    seats: Int
    rules: Options = Field(default_factory=dict)
    deal: dict[str, JsonValue] | None = Field(default=None, exclude_if=is_unset)
    seed: Hex256 | None = Field(default=None, exclude_if=is_unset)
    commitment: Hex256 | None = Field(default=None, exclude_if=is_unset)
    secret: Hex256 | None = Field(default=None, exclude_if=is_unset)
    entropy: Items[str] | None = Field(default=None, exclude_if=is_unset)
    players: Items[RecordPlayer] | None = Field(default=None, exclude_if=is_unset)
    anonymous: bool = Field(
        default=False, exclude_if=is_unset, description="Its players knew each other only by seat"
    )
    moves: Items[Annotated[tuple[Seat, GameData], Strict(False)]] = ()
    times_ms: Items[int] | None = Field(
        default=None, exclude_if=is_unset, description="When each move was made, from the start"
    )
    assisted: Items[int] | None = Field(
        default=None, exclude_if=is_unset, description="Moves made by a stand-in or the clock"
    )
    reassigned: bool = Field(default=False, exclude_if=is_unset)
    handovers: Items[Handover] | None = Field(default=None, exclude_if=is_unset)
    aborted: bool = Field(default=False, exclude_if=is_unset)
    abandoned_by: Seat | None = Field(
        default=None, exclude_if=is_unset, description="The seat whose forfeit ended it"
    )
    talk: Items[RecordedClaim] | None = Field(default=None, exclude_if=is_unset)
    result: DecodedResult | None = None
    outcome: Outcome | None = Field(default=None, exclude_if=is_unset)

    @field_validator("outcome", mode="wrap")
    @classmethod
    def _ignore_other_outcomes(
        cls, given: object, validate: Callable[[object], Outcome | None], info: ValidationInfo
    ) -> Outcome | None:
        """Unknown keys are ignored, so a file may have one of this name for a use of its own."""
        with suppress(ValidationError):
            outcome = validate(given)
            if outcome and len(outcome.seats) == info.data.get("seats"):
                return outcome
        return None

    def players_at(self, index: int) -> list[RecordPlayer]:
        """Return who had each seat when the move at `index` was made."""
        later = {one.seat: one.before for one in reversed(self.handovers or ()) if index < one.at}
        return [later.get(seat, player) for seat, player in enumerate(self.players or ())]

    def handed_over(self) -> set[int]:
        """Return the indices of the moves that were made before a seat's last player had it."""
        taken_at = {one.seat: one.at for one in self.handovers or ()}
        return {at for at, (seat, _) in enumerate(self.moves) if at < taken_at.get(seat, 0)}
