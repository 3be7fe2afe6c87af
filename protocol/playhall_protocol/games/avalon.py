"""Avalon: its roles, options, moves, table and events."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from playhall_protocol.base import MAX_SEATS, Items, Rules, Seat, Wire, is_unset

NamedRole = Literal["merlin", "percival", "assassin", "morgana", "mordred", "oberon"]
Role = Literal[NamedRole, "servant", "minion"]
Shooter = Literal["assassin", "mordred", "morgana", "oberon"]
Phase = Literal["propose", "vote", "quest", "inspect", "assassinate", "over"]

SHOOTERS: tuple[Shooter, ...] = ("assassin", "mordred", "morgana", "oberon")
EVIL_ROLES: frozenset[Role] = frozenset({*SHOOTERS, "minion"})
MAX_REJECTIONS = 5

# By the number of seats.
EVIL_SEATS = {5: 2, 6: 2, 7: 3, 8: 3, 9: 3, 10: 4}
TEAM_SIZES = {
    5: (2, 3, 2, 3, 3),
    6: (2, 3, 4, 3, 4),
    7: (2, 3, 3, 4, 4),
    8: (3, 4, 4, 5, 5),
    9: (3, 4, 4, 5, 5),
    10: (3, 4, 4, 5, 5),
}


def fails_needed(seats: int) -> tuple[int, ...]:
    """How many fail cards it takes to fail each quest."""
    return (1, 1, 1, 2 if seats >= 7 else 1, 1)


def can_see(role: Role, other: Role) -> bool:
    """Whether `role` is shown the seat of another player who is `other`."""
    if role == "merlin":
        return other in EVIL_ROLES and other != "mordred"
    if role == "percival":
        return other in ("merlin", "morgana")
    return role in EVIL_ROLES and other in EVIL_ROLES and "oberon" not in (role, other)


class AvalonRules(Rules):
    roles: Items[NamedRole] = Field(
        default=("merlin", "assassin"),
        description="The named roles; servants and minions fill the other seats",
    )
    shooter: Shooter | None = Field(
        default=None, description="The evil role that names Merlin; null: the first in play"
    )
    lady: bool = Field(default=False, description="Play with the Lady of the Lake")

    @model_validator(mode="after")
    def _settle_shooter(self) -> Self:
        for role in self.roles:
            if self.roles.count(role) > 1:
                raise ValueError(f"{role} is listed twice in roles")
        if self.shooter is not None and self.shooter not in self.roles:
            raise ValueError(f"the shooter, {self.shooter}, is not among the roles")
        if "merlin" not in self.roles:
            if self.shooter is not None:
                raise ValueError("a shooter has nobody to name without merlin")
        elif self.shooter is None:
            in_play = [role for role in SHOOTERS if role in self.roles]
            if not in_play:
                raise ValueError(f"merlin needs a shooter: add one of {', '.join(SHOOTERS)}")
            # The model is frozen, and this default depends on another field.
            object.__setattr__(self, "shooter", in_play[0])
        return self

    def check_seats(self, seats: int) -> None:
        named_evil = sum(role in EVIL_ROLES for role in self.roles)
        if named_evil > EVIL_SEATS[seats]:
            raise ValueError(
                f"{seats} seats have {EVIL_SEATS[seats]} evil players, "
                f"but {named_evil} evil roles are named"
            )

    def cast(self, seats: int) -> list[Role]:
        """Every role at a table of this size, in alphabetical order."""
        named_evil = sum(role in EVIL_ROLES for role in self.roles)
        roles: list[Role] = list(self.roles)
        roles += ["minion"] * (EVIL_SEATS[seats] - named_evil)
        roles += ["servant"] * (seats - len(roles))
        return sorted(roles)

    def oddities(self) -> list[str]:
        """What is allowed but pointless about this set of roles, for a lobby to say."""
        needs = [
            ("morgana", "percival", "Morgana has nobody to fool without Percival."),
            ("percival", "merlin", "Percival has nobody to protect without Merlin."),
            ("mordred", "merlin", "Mordred has nobody to hide from without Merlin."),
            ("assassin", "merlin", "The Assassin has nobody to shoot without Merlin."),
        ]
        return [
            remark
            for role, needed, remark in needs
            if role in self.roles and needed not in self.roles
        ]


class AvalonDeal(Wire):
    """A fixed opening."""

    roles: Items[Role]
    leader: Seat


def _in_order(team: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sorted(team))


class Propose(Wire):
    type: Literal["propose"] = "propose"
    team: Annotated[Items[Seat], Field(max_length=MAX_SEATS), AfterValidator(_in_order)]


class Vote(Wire):
    type: Literal["vote"] = "vote"
    approve: bool


class Quest(Wire):
    type: Literal["quest"] = "quest"
    success: bool


class Inspect(Wire):
    type: Literal["inspect"] = "inspect"
    target: Seat


class Assassinate(Wire):
    type: Literal["assassinate"] = "assassinate"
    target: Seat


AvalonMove = Propose | Vote | Quest | Inspect | Assassinate


class QuestOutcome(Wire):
    team: list[int]
    fails: int
    success: bool


class AvalonTable(Wire):
    phase: Phase
    leader: int
    team: list[int] = Field(description="The team being voted on or sent; otherwise empty")
    rejections: int
    quests: list[QuestOutcome]
    waiting: list[int]
    team_sizes: list[int] = Field(description="By quest")
    fails_needed: list[int] = Field(description="By quest")
    lady: int | None = Field(description="The seat that holds the Lady of the Lake")
    roles: list[Role] | None = Field(default=None, exclude_if=is_unset)


class Inspection(Wire):
    seat: int
    evil: bool


class AvalonPrivate(Wire):
    role: Role
    sees: list[int]
    inspected: list[Inspection]
    quest_cards: list[bool] = Field(description="Your cards in order; true is a success")
    pending: Annotated[Vote | Quest, Field(discriminator="type")] | None


class Proposed(Wire):
    type: Literal["proposed"] = "proposed"
    seat: int
    team: list[int]


class Voted(Wire):
    type: Literal["voted"] = "voted"
    approvals: list[bool] = Field(description="By seat")


class Quested(Wire):
    type: Literal["quested"] = "quested"
    fails: int
    success: bool


class Inspected(Wire):
    type: Literal["inspected"] = "inspected"
    seat: int
    target: int


class Shot(Wire):
    type: Literal["shot"] = "shot"
    target: int


AvalonEvent = Annotated[Proposed | Voted | Quested | Inspected | Shot, Field(discriminator="type")]
