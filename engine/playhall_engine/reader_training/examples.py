"""A labelled line, and how a reading of it is scored."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from playhall_engine.game import Game
from playhall_engine.reader.claims import Line, read_claims
from playhall_engine.reader.model import Weights
from playhall_engine.reader.references import accused_by
from playhall_protocol.talk import Claim

Item = tuple[str, int | str]  # ("against", seat), ("for", seat), ("ask", seat) or ("role", name)
_OPPOSITE = {"against": "for", "for": "against"}


class Example(NamedTuple):
    game: Game
    names: Sequence[str]
    roles: Sequence[str]
    recent: Sequence[Line]
    speaker: int
    text: str
    yes: frozenset[Item]  # what it plainly asserts
    maybe: frozenset[Item] = frozenset()  # neither required nor wrong
    private: bool = False

    def read(self, weights: Weights) -> tuple[Claim, ...]:
        return read_claims(
            self.text,
            self.speaker,
            names=self.names,
            roles=self.roles,
            claim_types=self.game.claims,
            vocabulary=self.game.vocabulary,
            recent=self.recent,
            private=self.private,
            weights=weights,
        )


def items_of(claims: Iterable[Claim]) -> frozenset[Item]:
    """Return the items that these claims assert. A team is none."""
    items: set[Item] = set()
    for claim in claims:
        if claim.type == "role":
            items.add(("role", claim.role))
        elif claim.type == "ask":
            items.add(("ask", claim.seat))
        elif claim.type != "team":
            items.add(("for" if accused_by(claim) is None else "against", claim.seat))
    return frozenset(items)


@dataclass
class Score:
    """Counts over all items together. One that is read, and labelled `maybe`, counts nowhere."""

    right: int = 0
    wrong: int = 0
    wrong_sign: int = 0  # of those wrong
    missed: int = 0

    def add(self, example: Example, claims: Iterable[Claim]) -> None:
        found: set[Item] = set()
        for kind, subject in items_of(claims):
            matches = {(kind, subject)}
            if subject == example.game.vocabulary.plain_role:
                matches.add(("for", example.speaker))
            found |= matches & example.yes
            if not matches & (example.yes | example.maybe):
                self.wrong += 1
                self.wrong_sign += (_OPPOSITE.get(kind), subject) in example.yes
        self.right += len(found)
        self.missed += len(example.yes - found)

    def __str__(self) -> str:
        read, asserted = max(1, self.right + self.wrong), max(1, self.right + self.missed)
        return (
            f"precision {self.right / read:.2f}, recall {self.right / asserted:.2f}, "
            f"wrong sign {self.wrong_sign / read:.1%} ({self.right + self.missed} items)"
        )
