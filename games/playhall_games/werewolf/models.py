"""Werewolf: its roles, options, moves, table and events."""

from operator import not_
from typing import Annotated, Literal, get_args

from pydantic import Field

from playhall_engine.options import Choices
from playhall_engine.turn import Turn
from playhall_protocol.base import Items, Model, Rules, Seat

NamedRole = Literal["werewolf", "traitor", "seer", "guard", "medium"]
Role = Literal[NamedRole, "villager"]
Phase = Literal["night", "vote", "over"]

ROLES: tuple[Role, ...] = get_args(Role)
WOLF_SIDE: frozenset[Role] = frozenset({"werewolf", "traitor"})
FEWEST_SEATS, MOST_SEATS = 5, 15
QUIET_DAYS_TO_STALEMATE = 5
CLOCKS_IN_A_DAY = 5  # a night lasts one clock
WOLVES_CHANNEL, DEAD_CHANNEL = "wolves", "dead"
ROLE_HELP: dict[Role, str] = {
    "werewolf": "Knows the other werewolves, and each night chooses someone to kill.",
    "traitor": "Wins with the werewolves, but does not know who they are, and is not one.",
    "seer": "Each night chooses someone, and learns at dawn whether they are a werewolf.",
    "guard": "Each night chooses someone else, who cannot be killed that night.",
    "medium": "Learns whether each player who is voted out was a werewolf.",
    "villager": "Has no power but a voice and a vote.",
}


def named_roles(
    werewolves: int, *, traitors: int = 0, seers: int = 1, guards: int = 0, mediums: int = 0
) -> tuple[NamedRole, ...]:
    """Return a value for the option `roles`, from the count of each role."""
    counts = zip(get_args(NamedRole), (werewolves, traitors, seers, guards, mediums), strict=True)
    return tuple(role for role, count in counts for _ in range(count))


# By the number of seats. A record that leaves out `roles` depends on these, so a change to them
# needs a new revision.
USUAL_ROLES = {
    **dict.fromkeys((5, 6), named_roles(1, traitors=1)),
    **dict.fromkeys((7, 8), named_roles(2)),
    **dict.fromkeys((9, 10, 11), named_roles(2, traitors=1, guards=1)),
    **dict.fromkeys((12, 13, 14, 15), named_roles(3, traitors=1, guards=1)),
}
REVISION_1_ROLES = {
    5: named_roles(1, traitors=1),
    6: named_roles(1, traitors=1),
    7: named_roles(2, traitors=1, guards=1),
    8: named_roles(2, traitors=1, guards=1),
    9: named_roles(2, traitors=1),
    10: named_roles(2),
    11: named_roles(2, traitors=1),
    12: named_roles(3, traitors=1, guards=1),
    13: named_roles(3, traitors=2, seers=2),
    14: named_roles(3, traitors=2, guards=1),
    15: named_roles(4, traitors=1, guards=1),
}

_ROLES = Choices(
    {role: (role.title(), ROLE_HELP[role]) for role in get_args(NamedRole)},
    most=(MOST_SEATS - 1) // 2,
)
_TIES = Choices({"nobody": "nobody is out", "lot": "one is out, by lot"})


class WerewolfRules(Rules):
    roles: Annotated[Items[NamedRole] | None, _ROLES] = Field(
        default=None,
        max_length=MOST_SEATS,
        title="Roles",
        description="Villagers fill the other seats. If not set, they suit the table's size.",
    )
    first_kill: bool = Field(
        default=False,
        title="First night kills",
        description="Otherwise everyone lives to see the first day.",
    )
    reveal: bool = Field(
        default=True,
        title="Show the roles of the dead",
        description="Otherwise roles are shown only at the end.",
    )
    tie: Annotated[Literal["nobody", "lot"], _TIES] = Field(
        default="nobody",
        title="Tied vote",
        description="What happens when players tie for the most votes.",
    )

    def check_seats(self, seats: int) -> None:
        if self.roles is None:
            return
        werewolves = self.roles.count("werewolf")
        if not werewolves:
            raise ValueError("the roles need at least one werewolf")
        if 2 * werewolves >= seats:
            raise ValueError(
                f"{werewolves} werewolves would win at once: they must be fewer than half the "
                f"seats, so {seats} seats take at most {(seats - 1) // 2}"
            )
        if len(self.roles) > seats:
            raise ValueError(f"there are {len(self.roles)} roles for only {seats} seats")

    def cast(self, seats: int) -> list[Role]:
        """Return every role at a table of this size, in alphabetical order."""
        roles: list[Role] = list(USUAL_ROLES[seats] if self.roles is None else self.roles)
        roles += ["villager"] * (seats - len(roles))
        return sorted(roles)


class WerewolfDeal(Model):
    """A fixed opening."""

    roles: Items[Role]
    lots: Items[Seat] | None = Field(default=None, description="The seat that each tie fell on")


class Night(Model):
    type: Literal["night"] = "night"
    target: Seat | None


class DayVote(Model):
    type: Literal["vote"] = "vote"
    target: Seat | None


WerewolfMove = Night | DayVote


class Shown(Model):
    seat: int
    role: Role


class WerewolfTable(Model):
    phase: Phase
    day: int = Field(description="From 1. Night 1 comes before day 1")
    alive: list[int]
    waiting: list[int] = Field(description="Who has yet to vote; empty at night")
    shown: list[Shown] = Field(description="The dead, in order of death, if `reveal` is on")
    roles: list[Role] | None = Field(default=None, exclude_if=not_)


class SeerInspection(Model):
    seat: int
    evil: bool = Field(description="Whether the seat is a werewolf")


class WerewolfPrivate(Model):
    role: Role
    sees: list[int] = Field(description="Fellow werewolves, living or dead")
    inspected: list[SeerInspection] = Field(
        description="What a seer or medium has learnt, in order"
    )
    pending: Annotated[WerewolfMove, Field(discriminator="type")] | None


class Dawn(Model):
    type: Literal["dawn"] = "dawn"
    died: int | None


class DayVoted(Model):
    type: Literal["voted"] = "voted"
    votes: list[int | None] = Field(description="By seat; null for an abstention, and for the dead")
    out: int | None


WerewolfEvent = Dawn | DayVoted
WerewolfTurn = Turn[WerewolfRules, WerewolfTable, WerewolfPrivate, WerewolfEvent, WerewolfMove]


def death_in(event: WerewolfEvent) -> int | None:
    """Return the seat that died in this event, if any."""
    return event.died if isinstance(event, Dawn) else event.out
