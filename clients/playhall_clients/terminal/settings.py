"""A room's settings while they are being chosen, or read back."""

from playhall_clients.terminal.options import (
    BOT_CHAT,
    CLOCK,
    PRESETS,
    PUBLIC,
    RULE_OPTIONS,
    Member,
    Option,
    Values,
    numbers,
    usual_seats,
)
from playhall_protocol import codec
from playhall_protocol.errors import Refused
from playhall_protocol.games import GAMES, game_spec, parse_rules
from playhall_protocol.games.avalon import AvalonRules
from playhall_protocol.to_client import Room

OWN_RULES = "your own"


def _preset_rules(game: str, preset: str | None) -> Values:
    changes = PRESETS[game][preset] if preset else {}
    return codec.plain(game_spec(game).rules.model_validate(changes))


def _unordered(rules: Values) -> Values:
    return {key: set(value) if isinstance(value, list) else value for key, value in rules.items()}


class Settings:
    def __init__(self, game: str) -> None:
        self.values: Values = {"public": False, "bot_chat": False, "watch": False}
        self._begin(game)

    @classmethod
    def of(cls, room: Room) -> "Settings":
        settings = cls(room.game)
        settings.values |= room.rules
        settings.values |= {"seats": len(room.seats), "clock": room.clock}
        settings.values |= {"public": room.public, "bot_chat": room.bot_chat}
        settings.values["preset"] = settings._matching_preset()
        return settings

    @property
    def game(self) -> str:
        return str(self.values["game"])

    @property
    def rules(self) -> Values:
        return {option.key: self.values[option.key] for option in RULE_OPTIONS[self.game]}

    def fields(self) -> Values:
        """For `create` and `configure`."""
        settings = {
            key: self.values[key] for key in ("game", "seats", "clock", "public", "bot_chat")
        }
        return settings | {"rules": self.rules}

    def options(self) -> list[Option]:
        spec = GAMES[self.game]
        titles = {name: other.title for name, other in GAMES.items()}
        options = [Option("game", "Game", titles, "Another game starts from its usual rules.")]
        if presets := PRESETS.get(self.game):
            about = "A well-known way to play. Change any line below to make it your own."
            options.append(Option("preset", "Rules", {name: name for name in presets}, about))
        if spec.min_seats < spec.max_seats:
            seats = numbers(*range(spec.min_seats, spec.max_seats + 1))
            options.append(Option("seats", "Seats", seats, "Bots can fill any that stay empty."))
        talk = [BOT_CHAT] if self.game == "avalon" else []
        return [*options, CLOCK, PUBLIC, *RULE_OPTIONS[self.game], *talk]

    def step(self, option: Option, by: int) -> None:
        option.step(self.values, by)
        if option.key == "game":
            self._begin(self.game)
        elif option.key == "preset":
            self.values |= _preset_rules(self.game, self.values["preset"])
        else:
            if isinstance(option, Member) and option.item in ("merlin", self.values.get("shooter")):
                self.values["shooter"] = None  # or the shot would outlive its role
            self.values["preset"] = self._matching_preset()

    def remarks(self) -> list[str]:
        """What is impossible or pointless about these settings."""
        try:
            rules = parse_rules(self.game, self.values["seats"], self.rules)
        except Refused as refusal:
            return [refusal.message]
        return rules.oddities() if isinstance(rules, AvalonRules) else []

    def summary(self) -> list[tuple[str, str]]:
        """The house rules, a label and a value each, with every list on one line."""
        rows = {}
        for option in [*RULE_OPTIONS[self.game], CLOCK]:
            if isinstance(option, Member):
                items = ", ".join(str(item).title() for item in self.values[option.key])
                rows[option.key.title()] = items or "none"
            elif option.key != "shooter" or self.values["shooter"]:
                rows[option.label] = option.shown(self.values)
        return list(rows.items())

    def _begin(self, game: str) -> None:
        self.values |= _preset_rules(game, None)
        self.values |= {"game": game, "seats": usual_seats(game), "clock": GAMES[game].clock}
        self.values["preset"] = self._matching_preset()

    def _matching_preset(self) -> str:
        for preset in PRESETS.get(self.game, {}):
            if _unordered(_preset_rules(self.game, preset)) == _unordered(self.rules):
                return preset
        return OWN_RULES
