"""What is said at a table. A claim is what a seat asserts, whether it is true or not."""

from operator import not_
from typing import Annotated, Literal, Self

from pydantic import Field

from playhall_protocol.base import MAX_SEATS, Items, Seat, Wire, Word, is_unset

EVERYONE = "all"  # the channel that every member hears


class RoleClaim(Wire):
    """I am this."""

    type: Literal["role"] = "role"
    role: Word


class SideClaim(Wire):
    """I think that this seat is evil, or good."""

    type: Literal["side"] = "side"
    seat: Seat
    evil: bool


class SawClaim(Wire):
    """My power showed me that this seat is evil, or good."""

    type: Literal["saw"] = "saw"
    seat: Seat
    evil: bool


class TeamClaim(Wire):
    """Send this team."""

    type: Literal["team"] = "team"
    team: Annotated[Items[Seat], Field(min_length=1, max_length=MAX_SEATS)]


class VoteClaim(Wire):
    """Vote this seat out."""

    type: Literal["vote"] = "vote"
    seat: Seat


class AskClaim(Wire):
    """What does this seat think?"""

    type: Literal["ask"] = "ask"
    seat: Seat


ClaimType = Literal["role", "side", "saw", "team", "vote", "ask"]
Claim = Annotated[
    RoleClaim | SideClaim | SawClaim | TeamClaim | VoteClaim | AskClaim, Field(discriminator="type")
]


class Chat(Wire):
    """One line, as it is heard."""

    type: Literal["chat"] = "chat"
    name: str
    player: str | None = None
    seat: int | None
    text: str
    claim: Claim | None = Field(default=None, exclude_if=is_unset)
    heard: Items[Claim] = Field(
        default=(), exclude_if=not_, description="Read in `text`, if no `claim` was sent"
    )
    heard_words: Items[str] = Field(
        default=(),
        exclude_if=not_,
        description="Each of `heard` in the game's words. `{3}` stands for the name of seat 3",
    )
    retracted: bool = Field(
        default=False, exclude_if=is_unset, description="Its speaker withdrew what was heard in it"
    )
    decoy: bool = Field(default=False, exclude_if=is_unset, description="Only its speaker hears it")
    to: str | None = Field(default=None, exclude_if=is_unset, description="Unless it is `all`")
    game_id: str | None = Field(default=None, exclude_if=is_unset, description="If one was running")
    at: int | None = Field(default=None, exclude_if=is_unset, description="Its moves made by then")

    @property
    def claims(self) -> tuple[Claim, ...]:
        """What the line asserts: the claim that was sent, or else those heard in its text."""
        return (self.claim,) if self.claim else self.heard

    def withdrawn(self) -> Self:
        """Return this line as it stands once its speaker has retracted what was heard in it."""
        return self.model_copy(update={"heard": (), "heard_words": (), "retracted": True})


class Retracted(Wire):
    """A speaker withdrew what was heard in their latest line."""

    type: Literal["retracted"] = "retracted"
    line: Chat = Field(description="As it now stands")

    def apply_to(self, lines: list[Chat]) -> bool:
        """Put `line` in place of what it was, and return whether that was among `lines`."""
        for place in reversed(range(len(lines))):
            if lines[place].heard and lines[place].withdrawn() == self.line:
                lines[place] = self.line
                return True
        return False


class RecordedClaim(Wire):
    """A claim as a record keeps it, without its text."""

    at: Annotated[int, Field(ge=0, lt=2**31, description="The number of moves made by then")]
    seat: Seat
    claim: Claim
    to: Word | None = Field(default=None, exclude_if=is_unset)


class BoardClaim(RecordedClaim):
    """A claim on the claim board. Like `at`, the times are numbers of moves made."""

    text: str = Field(description="In the game's words. `{3}` stands for the name of seat 3")
    changed_at: int | None = Field(
        default=None, exclude_if=is_unset, description="When its maker contradicted it"
    )
    dropped_at: int | None = Field(
        default=None, exclude_if=is_unset, description="In a replay: when it left the board"
    )


class BoardRow(Wire):
    """With `words`: all that the claim board now holds for one seat, as far as you have heard."""

    type: Literal["board_row"] = "board_row"
    seat: int
    claims: list[BoardClaim]
