"""How to play each game, and the names that the table uses."""

from playhall_protocol.games.avalon import Role

SPECIAL_NAMES = {
    1: ("hold on", "You play again."),
    2: ("pick two", "The next player draws two, unless they can defend."),
    5: ("pick three", "The next player draws three, unless they can defend."),
    8: ("suspension", "The next player misses a turn."),
    14: ("general market", "Everyone else draws one."),
}

ROLES: dict[Role, str] = {
    "merlin": "Good. Sees the evil players except Mordred, and must not be found out.",
    "percival": "Good. Sees Merlin and Morgana, but not which is which.",
    "servant": "Good. Knows nobody's side.",
    "assassin": "Evil. Can still win at the end by naming Merlin.",
    "morgana": "Evil. Looks like Merlin to Percival.",
    "mordred": "Evil. Hidden from Merlin.",
    "oberon": "Evil. Does not know the other evil players, nor they him.",
    "minion": "Evil. Knows the other evil players, except Oberon.",
}

PITCHES = {
    "whot": "match shape or number; empty your hand",
    "avalon": "five quests, and traitors at the table",
    "rps": "spot their habits before they spot yours",
    "oracle": "left or right: can you be unpredictable?",
}

HOW_TO_PLAY = {
    "whot": [
        "Be the first to empty your hand: check up. On your turn, match the call card's shape or "
        "number, or go to market for one card. A Whot (20) is wild: say which shape you need.",
        "",
        *(f"{number:>2}  {name:16}{effect}" for number, (name, effect) in SPECIAL_NAMES.items()),
        "",
        "Defend against a pick with the same number. If the market runs out, hands are counted "
        "(tender): stars count double, and the lowest total wins.",
    ],
    "avalon": [
        "Good needs three quests to succeed. Evil hides among them, and needs three to fail.",
        "",
        "The leader proposes a team and everyone votes. A tie rejects it, and five rejections in "
        "a row win for evil. An approved team plays secret cards, and one fail sinks the quest "
        "(two on the fourth quest with 7 or more players). Good players always play success, "
        "whichever key they press.",
        "",
        "If good wins three quests, evil has one shot at naming Merlin to steal the game.",
        "",
        *(f"{role.title()}: {about}" for role, about in ROLES.items()),
    ],
    "rps": [
        "Both throw at once. Rock beats scissors, scissors beat paper, and paper beats rock. "
        "A round won scores one, and the higher score wins."
    ],
    "oracle": [
        "Both choose left or right at once. The second seat is the oracle, who scores when the "
        "choices match. The first seat scores when they differ. The higher score wins."
    ],
}
