"""Descriptions of games and bots, which let a client offer them without knowing them."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from playhall_protocol.base import (
    MAX_SEATS,
    Int,
    Items,
    Line,
    Name,
    Options,
    OptionValue,
    Wire,
    Word,
    is_unset,
)

MAX_TABLE_PATTERNS = 64
MAX_OFFERS = 64  # from one worker


class Choice(Wire):
    value: OptionValue
    title: str
    about: str
    most: int = Field(description="How many times a list may hold it")


class Option(Wire):
    """One of a game's options, as a set-up screen shows it."""

    key: str
    title: str
    about: str
    default: OptionValue
    many: bool = Field(description="Its value is a list of choices, not one")
    choices: list[Choice]


class Preset(Wire):
    """A named way to play, for tables of `min_seats` to `max_seats`."""

    name: str
    about: str = Field(description="A line that says how it plays")
    min_seats: int = 1
    max_seats: int = MAX_SEATS
    rules: Options = Field(default_factory=dict, description="The changes from the defaults")


class GameOffer(Wire):
    game: str
    title: str
    about: str
    min_seats: int
    max_seats: int
    usual_seats: int
    clock: int | None = Field(description="Seconds for a move, unless the host says otherwise")
    help: list[str] = Field(description="How to play at `usual_seats`, by its default preset")
    rules_schema: dict[str, JsonValue]
    options: list[Option]
    claims: list[str] = Field(description="The types of claim that a seat can make")
    presets: list[Preset] = Field(description="The first that suits the seats is the default")


class TablePattern(Wire):
    """A number of seats and some options that a table must have. Lists match in any order."""

    seats: Int
    rules: Options = Field(default_factory=dict)

    def matches(self, seats: int, rules: Mapping[str, object]) -> bool:
        return seats == self.seats and all(
            unordered(rules.get(option)) == unordered(value) for option, value in self.rules.items()
        )


TablePatterns = Annotated[Items[TablePattern], Field(max_length=MAX_TABLE_PATTERNS)]


def sizes_played(
    tables: Sequence[TablePattern] | None, most: int, rules: Mapping[str, object]
) -> list[int] | None:
    """Return the sizes up to `most` that `tables` allow with these rules, or None for any size."""
    if tables is None:
        return None
    return [size for size in range(most + 1) if any(one.matches(size, rules) for one in tables)]


def unordered(value: object) -> object:
    """Return an option's value in a form that compares equal whatever the order of a list."""
    return sorted(value, key=str) if isinstance(value, list | tuple) else value


class BotOffer(Wire):
    kind: Name
    games: Annotated[Items[Word], Field(max_length=32)]
    about: Line | None = Field(
        default=None, exclude_if=is_unset, description="A line that describes it in a lobby"
    )
    level: Literal["easy", "medium", "hard"] | None = Field(default=None, exclude_if=is_unset)
    level_games: Annotated[Items[Word], Field(max_length=32)] | None = Field(
        default=None, exclude_if=is_unset, description="If given, its level holds in these only"
    )
    strength: Int = Field(default=0, description="The strongest suitable bot stands in for players")
    preferred: bool = Field(
        default=False, exclude_if=is_unset, description="It fills tables unless another is chosen"
    )
    tables: TablePatterns | None = Field(
        default=None, exclude_if=is_unset, description="If given, it plays at these tables only"
    )
    needs: Line | None = Field(
        default=None, exclude_if=is_unset, description="Why it cannot play elsewhere"
    )

    analyses: Annotated[Items[Word], Field(max_length=32)] = Field(
        default=(), description="The games that it can analyse, at any table"
    )

    max_tables: Annotated[Int, Field(ge=1)] | None = Field(
        default=None,
        exclude_if=is_unset,
        description="The most tables at once, for a player's own bot",
    )
    fingerprint: Word | None = Field(
        default=None,
        exclude_if=is_unset,
        description="Tells it apart from other bots of the same name",
    )

    # The server sets these.
    owner: Word | None = Field(
        default=None, exclude_if=is_unset, description="The player whose own bot this is"
    )
    owner_name: Name | None = Field(default=None, exclude_if=is_unset)
    offered_as: Name | None = Field(
        default=None,
        exclude_if=is_unset,
        description="The `kind` that it asked for, if that was taken",
    )

    def level_in(self, game: str) -> str | None:
        """Return its level in that game, or None if it has none there."""
        return self.level if self.level_games is None or game in self.level_games else None

    def objection(self, game: str, seats: int, rules: Mapping[str, object]) -> str | None:
        """Return the reason why this bot cannot sit at such a table, or None if it can."""
        if game not in self.games:
            if self.needs and self.tables is None:  # then it is about games
                return f"{self.kind} cannot play {game}: {self.needs}"
            return f"{self.kind} plays {', '.join(self.games)}, not {game}"
        if self.tables is None or any(table.matches(seats, rules) for table in self.tables):
            return None
        reason = f"{self.kind} cannot play at this table"
        return f"{reason}: {self.needs}" if self.needs else reason


class RulesCheck(Wire):
    """The server's check of a table's rules, before any room is made."""

    problem: str | None = Field(description="Why the table cannot be played, if it cannot")
    warnings: list[str] = Field(description="What is allowed but unwise about its rules")
