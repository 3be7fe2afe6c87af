"""Every setting of a room in players' words, and the presets."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from playhall_clients.terminal.words import ROLES, SPECIAL_NAMES
from playhall_protocol.games import GAMES
from playhall_protocol.games.avalon import SHOOTERS

# A room's settings and its game's rules, side by side and as they go on the wire.
Values = dict[str, Any]

YES_NO = {True: "yes", False: "no"}


@dataclass(frozen=True)
class Option:
    key: str
    label: str
    choices: Mapping[Any, str]
    about: str

    def shown(self, values: Values) -> str:
        value = values[self.key]
        return self.choices.get(value, str(value))

    def step(self, values: Values, by: int) -> None:
        order = list(self.choices)
        at = order.index(values[self.key]) if values[self.key] in order else 0
        values[self.key] = order[(at + by) % len(order)]


@dataclass(frozen=True)
class Member(Option):
    """Whether a list holds one item: a special card, or a role."""

    item: int | str

    def shown(self, values: Values) -> str:
        return self.choices[self.item in values[self.key]]

    def step(self, values: Values, by: int) -> None:
        values[self.key] = sorted({*values[self.key]} ^ {self.item})


def numbers(*counts: int) -> dict[int, str]:
    return {count: str(count) for count in counts}


CLOCK = Option(
    "clock",
    "Clock",
    {None: "none"} | {seconds: f"{seconds} s a move" for seconds in (10, 20, 30, 45, 60, 120, 300)},
    "When time runs out a safe move is made for you, or a bot stands in if you are away.",
)
PUBLIC = Option(
    "public",
    "Who can join",
    {False: "those with the code", True: "anyone (listed)"},
    "A listed room can be found by everyone on this server.",
)
BOT_CHAT = Option(
    "bot_chat",
    "Bots talk",
    {False: "no", True: "yes"},
    "Bots say in the chat whom they suspect, going only by what everyone has seen.",
)
WATCH = Option(
    "watch", "You", {False: "play", True: "watch"}, "You are the host, whether you play or watch."
)

_WHOT = [
    Option("hand_size", "Cards dealt", numbers(*range(3, 9)), "How many each player starts with."),
    *(
        Member("specials", f"{number} is {name}", YES_NO, effect, number)
        for number, (name, effect) in SPECIAL_NAMES.items()
    ),
    Option(
        "defence",
        "Defending a pick",
        {"stack": "adds to it", "pass": "passes it on", "cancel": "cancels it", "none": "never"},
        "What happens when you answer pick two or pick three with the same number.",
    ),
    Option("whot_blocks", "Whot blocks a pick", YES_NO, "A Whot cancels the cards you owe."),
    Option(
        "market_continues",
        "After general market",
        {True: "play again", False: "the turn passes"},
        "Whether whoever played the 14 goes on.",
    ),
    Option("star_skips_two", "Star 8 skips two", YES_NO, "Except when only two are playing."),
    Option(
        "finish_on_special",
        "Special as last card",
        {"wins": "wins", "refused": "not allowed", "draws": "draw one more"},
        "What happens when your last card is a special one or a Whot.",
    ),
    Option(
        "reshuffles",
        "Market is refilled",
        {0: "never", 1: "once", 2: "twice", 3: "three times", None: "always"},
        "When the market runs out for good, hands are counted (tender): the lowest total wins.",
    ),
    Option(
        "calls",
        "Calling last card",
        {"auto": "done for you", "required": "call, or pick two"},
        "Whether you must remember to say it as you go down to one card.",
    ),
    Option("knockout", "Knockout", YES_NO, "After each deal the highest count leaves the table."),
]
_AVALON = [
    *(
        Member("roles", role.title(), YES_NO, about, role)
        for role, about in ROLES.items()
        if role not in ("servant", "minion")
    ),
    Option(
        "shooter",
        "Shot at Merlin",
        {None: "the usual role"} | {role: role.title() for role in SHOOTERS},
        "The evil role that names Merlin: usually the Assassin, else Mordred, Morgana or Oberon.",
    ),
    Option(
        "lady",
        "Lady of the Lake",
        YES_NO,
        "After quests 2, 3 and 4 her holder learns one player's side, and passes her to them.",
    ),
]
_ROUNDS = numbers(1, 3, 5, 10, 20, 30, 50, 100, 200, 500, 1000, 2000)
_DUEL = [Option("rounds", "Rounds", _ROUNDS, "The higher score after so many rounds wins.")]

RULE_OPTIONS: dict[str, list[Option]] = {
    "whot": _WHOT,
    "avalon": _AVALON,
    "rps": _DUEL,
    "oracle": _DUEL,
}

# Each is the game's defaults with these changes.
PRESETS: dict[str, dict[str, Values]] = {
    "whot": {
        "Nigerian": {},
        "No mercy": {"defence": "none", "calls": "required", "finish_on_special": "refused"},
        "Knockout": {"knockout": True},
        "British": {"specials": []},
    },
    "avalon": {
        "Merlin and the Assassin": {},
        "Percival and Morgana": {"roles": ["merlin", "percival", "assassin", "morgana"]},
        "Full court (7 or more)": {
            "roles": ["merlin", "percival", "assassin", "morgana", "mordred"],
            "lady": True,
        },
        "The Resistance": {"roles": []},
    },
}

USUAL_SEATS = {"whot": 3}


def usual_seats(game: str) -> int:
    return USUAL_SEATS.get(game, GAMES[game].min_seats)
