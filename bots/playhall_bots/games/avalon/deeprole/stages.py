"""The 45 states of the score track in which a team can be proposed."""

from itertools import product
from typing import NamedTuple

from playhall_games.avalon.models import MAX_REJECTIONS, QUESTS_TO_WIN


class Stage(NamedTuple):
    successes: int = 0
    fails: int = 0
    rejections: int = 0

    def after(self, fail_cards: int | None) -> "Stage":
        """Return the stage after a quest with so many fail cards, or after a rejection (None)."""
        if fail_cards is None:
            return self._replace(rejections=self.rejections + 1)
        return Stage(self.successes + (fail_cards == 0), self.fails + (fail_cards > 0))

    @property
    def evil_has_won(self) -> bool:
        return self.fails == QUESTS_TO_WIN or self.rejections == MAX_REJECTIONS

    @property
    def quests_are_won(self) -> bool:
        return self.successes == QUESTS_TO_WIN


# Every game passes through its stages in this order.
STAGES = [
    Stage(*track)
    for track in product(range(QUESTS_TO_WIN), range(QUESTS_TO_WIN), range(MAX_REJECTIONS))
]
