"""Small records that the tests vary."""

import json

from playhall_protocol.records import commitment_to, seed_from

ROCK, PAPER = ({"type": "throw", "choice": choice} for choice in ("rock", "paper"))
RPS = {
    "format": 1,
    "game": "rps",
    "seats": 2,
    "rules": {"rounds": 1},
    "players": [{"name": "Adé"}, {"name": "Bo"}],
    "moves": [[0, ROCK], [1, PAPER]],
    "result": {"winners": [1], "reason": "score"},
}
WHOT_DEAL = {"hands": [["circle-3"], ["star-4"]], "top": "circle-7", "market": [], "turn": 0}
WHOT = {
    "format": 1,
    "game": "whot",
    "seats": 2,
    "deal": WHOT_DEAL,
    "moves": [[0, {"type": "play", "card": "circle-3"}]],
}
_SECRET = bytes(range(32))
FAIR = {
    "game": "avalon",
    "seats": 5,
    "commitment": commitment_to(_SECRET),
    "secret": _SECRET.hex(),
    "entropy": ["one", "two"],
    "seed": seed_from(_SECRET, ["one", "two"]).hex(),
}


def lines(*records: object, indent: int | None = None) -> str:
    return "".join(json.dumps(one, indent=indent, ensure_ascii=False) + "\n" for one in records)
