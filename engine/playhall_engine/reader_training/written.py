"""The lines in written.txt, which cover what the recorded people never said."""

import random
import re
from collections.abc import Iterator
from importlib.resources import files

from playhall_engine.installed import find_game
from playhall_engine.reader.claims import Line
from playhall_engine.reader_training.examples import Example, items_of
from playhall_protocol.talk import (
    AskClaim,
    Claim,
    RoleClaim,
    SawClaim,
    SideClaim,
    TeamClaim,
    VoteClaim,
)

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed")
_CHOICE = re.compile(r"\{([^{}]*)\}")


def written_lines(each: int, seed: int) -> Iterator[tuple[Example, set[Claim]]]:
    """Yield `each` random wordings of each line for each of its games, with their claims."""
    rng = random.Random(seed)
    macros: dict[str, str] = {}
    header: list[str] = []
    for row in files(__package__).joinpath("written.txt").read_text().splitlines():
        if row.startswith("["):
            header = row.strip("[]").split()
        elif row.startswith("$") and " = " in row:
            name, choices = row.split(" = ")
            macros[name] = f"{{{choices}}}"
        elif row and not row.startswith("#"):
            pattern = re.sub(r"\$\w+", lambda macro: macros[macro[0]], row)
            for game in (name for name in header if name != "private"):
                for _ in range(each):
                    yield _example(game, _worded(pattern, rng), private="private" in header)


def _worded(pattern: str, rng: random.Random) -> str:
    while "{" in pattern:
        pattern = _CHOICE.sub(lambda choice: rng.choice(choice[1].split("|")), pattern)
    return pattern


def _example(name: str, row: str, *, private: bool) -> tuple[Example, set[Claim]]:
    game = find_game(name)
    *recent, (speaker, text, claims) = map(_line, row.split(" // "))
    roles = (*game.vocabulary.good_roles, *game.vocabulary.evil_roles)
    example = Example(game, NAMES, roles, recent, speaker, text, items_of(claims), private=private)
    return example, set(claims)


def _line(written: str) -> Line:
    said, _, claims = written.partition(" => ")
    speaker, _, text = said.rpartition("> ")
    seat = NAMES.index(speaker) if speaker else 0
    return Line(seat, text.strip(), parse_claims(claims))


def parse_claims(written: str) -> list[Claim]:
    """Return the claims in a text such as "role seer, saw-evil Bo, team Ada Cy"."""
    return [_claim(claim) for claim in written.split(", ") if claim]


def _claim(written: str) -> Claim:
    kind, *subjects = written.split()
    if kind == "role":
        return RoleClaim(role=subjects[0])
    seats = tuple(map(NAMES.index, subjects))
    match kind:
        case "evil" | "good":
            return SideClaim(seat=seats[0], evil=kind == "evil")
        case "saw-evil" | "saw-good":
            return SawClaim(seat=seats[0], evil=kind == "saw-evil")
        case "vote":
            return VoteClaim(seat=seats[0])
        case "ask":
            return AskClaim(seat=seats[0])
    return TeamClaim(team=seats)
