"""Avalon: its roles, options, moves, table and events."""

from collections.abc import Sequence
from operator import not_
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from playhall_engine.options import Choices
from playhall_engine.turn import Turn
from playhall_protocol.base import Items, Model, Rules, Seat

NamedRole = Literal["merlin", "percival", "assassin", "morgana", "mordred", "oberon"]
Role = Literal[NamedRole, "servant", "minion"]
Shooter = Literal["assassin", "mordred", "morgana", "oberon"]
Phase = Literal["propose", "vote", "quest", "inspect", "assassinate", "over"]

SHOOTERS: tuple[Shooter, ...] = ("assassin", "mordred", "morgana", "oberon")
EVIL_ROLES: frozenset[Role] = frozenset({*SHOOTERS, "minion"})
MAX_REJECTIONS = 5
QUESTS_TO_WIN = 3
ROLE_HELP: dict[Role, str] = {
    "merlin": "Good. Sees who is evil (not Mordred, if he is in play), and must not be found out.",
    "percival": "Good. Sees Merlin and Morgana, but not which is which.",
    "servant": "Good. Knows nobody's side, and must work it out from the votes.",
    "assassin": "Evil. Can still win at the end by naming Merlin.",
    "morgana": "Evil. Looks like Merlin to Percival.",
    "mordred": "Evil. Hidden from Merlin.",
    "oberon": "Evil. Does not know the other evil players, nor they him.",
    "minion": "Evil. Knows the other evil players, except Oberon.",
}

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
    """Return how many fail cards it takes to fail each quest."""
    return (1, 1, 1, 2 if seats >= 7 else 1, 1)


def is_approved(approvals: Sequence[bool]) -> bool:
    """Return whether these votes approve a team. A tie rejects it."""
    return 2 * sum(approvals) > len(approvals)


def can_see(role: Role, other: Role) -> bool:
    """Return whether `role` is shown the seat of another player who is `other`."""
    if role == "merlin":
        return other in EVIL_ROLES and other != "mordred"
    if role == "percival":
        return other in ("merlin", "morgana")
    return role in EVIL_ROLES and other in EVIL_ROLES and "oberon" not in (role, other)


_ROLES = Choices({role: (role.title(), ROLE_HELP[role]) for role in get_args(NamedRole)})
_SHOOTERS = Choices({None: "the usual role", **{role: role.title() for role in SHOOTERS}})


class AvalonRules(Rules):
    roles: Annotated[Items[NamedRole], _ROLES] = Field(
        default=("merlin", "assassin"),
        title="Roles",
        description="Servants and minions fill the other seats.",
    )
    shooter: Annotated[Shooter | None, _SHOOTERS] = Field(
        default=None,
        title="Shot at Merlin",
        description="The evil role that names Merlin: usually the Assassin, "
        "else Mordred, Morgana or Oberon.",
    )
    lady: bool = Field(
        default=False,
        title="Lady of the Lake",
        description="After quests 2, 3 and 4 her holder learns one player's side, "
        "and passes her to them.",
    )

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
        """Return every role at a table of this size, in alphabetical order."""
        named_evil = sum(role in EVIL_ROLES for role in self.roles)
        roles: list[Role] = list(self.roles)
        roles += ["minion"] * (EVIL_SEATS[seats] - named_evil)
        roles += ["servant"] * (seats - len(roles))
        return sorted(roles)


class AvalonDeal(Model):
    """A fixed opening."""

    roles: Items[Role]
    leader: Seat


def _in_order(team: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sorted(team))


class Propose(Model):
    type: Literal["propose"] = "propose"
    team: Annotated[Items[Seat], Field(max_length=max(TEAM_SIZES)), AfterValidator(_in_order)]


class Vote(Model):
    type: Literal["vote"] = "vote"
    approve: bool


class Quest(Model):
    type: Literal["quest"] = "quest"
    success: bool


class Inspect(Model):
    type: Literal["inspect"] = "inspect"
    target: Seat


class Assassinate(Model):
    type: Literal["assassinate"] = "assassinate"
    target: Seat


AvalonMove = Propose | Vote | Quest | Inspect | Assassinate


class QuestOutcome(Model):
    team: list[int]
    fails: int
    success: bool


class AvalonTable(Model):
    phase: Phase
    leader: int
    team: list[int] = Field(description="The team being voted on or sent; otherwise empty")
    rejections: int
    quests: list[QuestOutcome]
    waiting: list[int]
    team_sizes: list[int] = Field(description="By quest")
    fails_needed: list[int] = Field(description="By quest")
    lady: int | None = Field(description="The seat that holds the Lady of the Lake")
    roles: list[Role] | None = Field(default=None, exclude_if=not_)


class Inspection(Model):
    seat: int
    evil: bool


class AvalonPrivate(Model):
    role: Role
    sees: list[int]
    inspected: list[Inspection]
    quest_cards: list[bool] = Field(description="Your cards in order; true is a success")
    pending: Annotated[Vote | Quest, Field(discriminator="type")] | None


class Proposed(Model):
    type: Literal["proposed"] = "proposed"
    seat: int
    team: list[int]


class Voted(Model):
    type: Literal["voted"] = "voted"
    approvals: list[bool] = Field(description="By seat")


class Quested(Model):
    type: Literal["quested"] = "quested"
    fails: int
    success: bool


class Inspected(Model):
    type: Literal["inspected"] = "inspected"
    seat: int
    target: int


class Shot(Model):
    type: Literal["shot"] = "shot"
    target: int


AvalonEvent = Proposed | Voted | Quested | Inspected | Shot
AvalonTurn = Turn[AvalonRules, AvalonTable, AvalonPrivate, AvalonEvent, AvalonMove]
