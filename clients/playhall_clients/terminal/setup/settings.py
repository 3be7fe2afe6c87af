"""A room's settings, as they are chosen in the form or read back in the lobby.

A game's options and presets come from the server, in its `GameOffer`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from playhall_engine.installed import installed_games
from playhall_protocol.base import placeholders
from playhall_protocol.errors import Refused
from playhall_protocol.offers import GameOffer, Option, Preset
from playhall_protocol.to_client import Room

Values = dict[str, Any]  # as they go on the wire

OWN_RULES = "your own"
SHORT_LIST = 5
CLOCK_SECONDS = (10, 20, 30, 45, 60, 120, 300)


@dataclass(frozen=True)
class Row:
    """A line of the form, which steps `values[key]` through its choices."""

    values: Values
    key: str
    title: str
    choices: Mapping[Any, str]
    about: str

    @property
    def value(self) -> Any:
        return self.values[self.key]

    @property
    def shown(self) -> str:
        return self.choices.get(self.value, str(self.value))

    def step(self, by: int) -> None:
        order = list(self.choices)
        at = order.index(self.value) + by if self.value in order else 0
        self.put(order[at % len(order)])

    def put(self, value: Any) -> None:
        self.values[self.key] = value


@dataclass(frozen=True)
class CountRow(Row):
    """A line for how many times a list holds one item. A null list leaves that to the game."""

    item: object

    @property
    def value(self) -> Any:
        items = self.values[self.key]
        return "automatic" if items is None else items.count(self.item)

    def put(self, value: Any) -> None:
        others = [item for item in self.values[self.key] or () if item != self.item]
        self.values[self.key] = sorted(others + [self.item] * value, key=str)


_CLOCKS = {None: "none"} | {limit: f"{limit} s a move" for limit in CLOCK_SECONDS}
_ROOM_ROWS: dict[str, tuple[str, Mapping[Any, str], str]] = {
    "clock": (
        "Clock",
        _CLOCKS,
        "When time runs out a safe move is made for you, or a bot stands in if you are away.",
    ),
    "public": (
        "Who can join",
        {False: "those with the code", True: "anyone (listed)"},
        "A listed room can be found by everyone on this server.",
    ),
    "bot_chat": (
        "Bots talk",
        {False: "no", True: "yes"},
        "Bots that can talk say what they think. Like people, they may lie.",
    ),
    "watch": (
        "You",
        {False: "play", True: "watch"},
        "You are the host, whether you play or watch.",
    ),
}


class Settings:
    """A room's settings, which start as those of `room`, or of a new room for `game`."""

    def __init__(self, offers: Sequence[GameOffer], game: str, room: Room | None = None) -> None:
        self._offers = {offer.game: offer for offer in offers}
        self.values: Values = {"game": game, "public": False, "bot_chat": True}
        self.rules: Values = {}
        self.new = room is None
        self._set_by_hand: set[str] = set()
        self._own_rules: Values | None = None  # the host's, kept while presets are looked at
        self._start_game()
        if room is None:
            self.values |= {"watch": False, "paced": True}
        else:
            self.values |= {"seats": len(room.seats), "clock": room.clock}
            self.values |= {"public": room.public, "bot_chat": room.bot_chat}
            self.rules = dict(room.rules)
            self.values["preset"] = self._matching_preset()

    @property
    def offer(self) -> GameOffer:
        return self._offers[self.values["game"]]

    def fields(self) -> Values:
        """Return the fields of a `create` request, or of `configure` for a room that exists."""
        fields = {key: value for key, value in self.values.items() if key != "preset"}
        return fields | {"rules": self.rules}

    def rows(self) -> list[Row]:
        offer, values = self.offer, self.values
        titles = {game: other.title for game, other in self._offers.items()}
        rows = [Row(values, "game", "Game", titles, offer.about)]
        if offer.min_seats < offer.max_seats:
            seats = {count: str(count) for count in range(offer.min_seats, offer.max_seats + 1)}
            rows.append(Row(values, "seats", "Seats", seats, "Bots can fill any that stay empty."))
        if presets := self._presets():
            chosen = presets.get(values["preset"])
            about = chosen.about if chosen else "These rules match none of the presets."
            names = [*presets, OWN_RULES] if self._own_rules or not chosen else [*presets]
            labels = {name: name for name in names}
            if chosen and (changes := self._changes_from(chosen)):
                labels[chosen.name] += ", with your changes"
                about = f"Your changes stay. {changes}."
            rows.append(Row(values, "preset", "Rules", labels, about))
        own = [Row(values, key, *row) for key, row in _ROOM_ROWS.items() if key in values]
        return [*rows, *own[:2], *self._rule_rows(), *own[2:]]

    def step(self, row: Row, by: int) -> None:
        """Change one line, and whatever follows from it."""
        first_preset = next(iter(self._presets()), None)
        if self.values["preset"] == OWN_RULES:
            self._own_rules = dict(self.rules)
        row.step(by)
        preset = self.values["preset"]
        if row.values is self.rules:
            self._set_by_hand.add(row.key)
            if isinstance(row, CountRow):
                # What the game worked out from the old list may not suit the new one.
                self.rules |= dict.fromkeys(self._automatic_options())
            self.values["preset"] = self._matching_preset()
        elif row.key == "game":
            self._start_game()
        elif row.key == "preset" and preset == OWN_RULES and self._own_rules:
            self.rules = dict(self._own_rules)
        elif row.key == "preset":
            self._use_preset(preset)
        elif row.key == "seats" and (
            preset == first_preset or preset not in (OWN_RULES, *self._presets())
        ):
            self._use_preset(next(iter(self._presets()), None))

    def warnings(self) -> list[str]:
        """Return the error or the warnings about these rules, if the game is installed here."""
        game, seats = installed_games().get(self.offer.game), self.values["seats"]
        if game is None:
            return []  # the server still judges them when they are sent
        try:
            return game.narrator(
                game.parse_rules(seats, self.rules), placeholders(seats)
            ).warnings()
        except Refused as refusal:
            return [refusal.message]

    def summary(self, *, brief: bool = False) -> list[tuple[str, str]]:
        """Return the house rules as titles and values, with every list on one line.

        A `brief` one names the preset, or else leaves out a long list's unchanged defaults.
        """
        options, preset = self.offer.options, self._presets().get(self.values["preset"])
        if brief and preset:
            rows = [(preset.name, preset.about)]
        elif brief and len(options) > SHORT_LIST:
            changed = (one for one in options if not _same(one.default, self.rules[one.key]))
            rows = [*map(self._summary_row, changed), ("Other rules", "as usual")]
        else:
            rows = [*map(self._summary_row, options)]
        return [*rows, ("Clock", Row(self.values, "clock", *_ROOM_ROWS["clock"]).shown)]

    def _summary_row(self, option: Option) -> tuple[str, str]:
        titles = {choice.value: choice.title for choice in option.choices}
        titles.setdefault(None, "automatic")
        value = self.rules[option.key]
        items = value if isinstance(value, list) else [value]
        return option.title, ", ".join(titles.get(item, str(item)) for item in items) or "none"

    def _rule_rows(self) -> list[Row]:
        rows: list[Row] = []
        for option in self.offer.options:
            if not option.many:
                titles = {choice.value: choice.title for choice in option.choices}
                notes = {choice.value: choice.about for choice in option.choices}
                about = f"{option.about} {notes.get(self.rules[option.key], '')}"
                rows.append(Row(self.rules, option.key, option.title, titles, about))
                continue
            for choice in option.choices:
                counts = ["no", "yes"] if choice.most == 1 else map(str, range(choice.most + 1))
                line = choice.title, dict(enumerate(counts)), choice.about or option.about
                rows.append(CountRow(self.rules, option.key, *line, choice.value))
        return rows

    def _start_game(self) -> None:
        self.values |= {"seats": self.offer.usual_seats, "clock": self.offer.clock}
        self.rules, self._own_rules = {}, None
        self._use_preset(next(iter(self._presets()), None))

    def _presets(self) -> dict[str, Preset]:
        """Return the presets that suit the number of seats, by name."""
        seats = self.values["seats"]
        return {
            one.name: one for one in self.offer.presets if one.min_seats <= seats <= one.max_seats
        }

    def _preset_rules(self, name: str | None) -> Values:
        defaults: Values = {option.key: option.default for option in self.offer.options}
        return defaults | (self._presets()[name].rules if name else {})

    def _use_preset(self, name: str | None) -> None:
        """Switch to a preset. Options that no preset sets stay as they are."""
        self._set_by_hand.clear()
        reset = {key for preset in self.offer.presets for key in preset.rules}
        reset |= self._automatic_options()
        kept = {key: value for key, value in self.rules.items() if key not in reset}
        self.rules = self._preset_rules(name) | kept
        self.values["preset"] = name or OWN_RULES

    def _automatic_options(self) -> set[str]:
        """Return the options that the game works out, because the host has not set them."""
        nulls = {one.key for one in self.offer.options if one.default is None and not one.many}
        return nulls - self._set_by_hand

    def _differences(self, preset: str) -> set[str]:
        """Return the options whose values are not a preset's."""
        # A room holds what the game worked out for a null, so a null matches anything there.
        return {
            key
            for key, value in self._preset_rules(preset).items()
            if not _same(value, self.rules.get(key))
            and (value is not None or key not in self._automatic_options())
        }

    def _changes_from(self, preset: Preset) -> str:
        changed = self._differences(preset.name)
        rows = (self._summary_row(one) for one in self.offer.options if one.key in changed)
        return "; ".join(f"{title}: {value}" for title, value in rows)

    def _matching_preset(self) -> str:
        return next((name for name in self._presets() if not self._differences(name)), OWN_RULES)


def _same(one: object, other: object) -> bool:
    """Whether two options' values are equal, in whatever order a list has its items."""
    if isinstance(one, list) and isinstance(other, list):
        return sorted(one, key=str) == sorted(other, key=str)
    return one == other
