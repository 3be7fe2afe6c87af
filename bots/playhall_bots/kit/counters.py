"""Totals that a bot keeps for the arena's report, such as tokens and retries."""

import math
from collections import Counter
from numbers import Integral, Real

_KEY = "_playhall_counters"


class Counters:
    """Gives each bot a `Counter`, made on first use so that no `super().__init__()` is needed.

    A bot may use the same name for something else. That takes its place, and is not reported.
    """

    def __set_name__(self, owner: type, name: str) -> None:
        self._owner, self._name = owner, name

    def __get__(self, bot: object, bot_class: type) -> Counter[str]:
        later_bases = super(self._owner, bot_class if bot is None else bot)  # type: ignore[arg-type]
        if bot is None or hasattr(later_bases, self._name):
            return getattr(later_bases, self._name)  # type: ignore[no-any-return]
        return vars(bot).setdefault(_KEY, Counter())  # type: ignore[no-any-return]


def counters_of(bot: object) -> dict[str, int | float]:
    """Return what a bot has counted, leaving out whatever is not a finite number."""
    return {
        str(name): int(total) if isinstance(total, Integral) else float(total)
        for name, total in vars(bot).get(_KEY, {}).items()
        if isinstance(total, Real) and math.isfinite(total)
    }
