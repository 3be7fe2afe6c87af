"""Totals that a bot keeps for the arena's report, such as tokens and retries."""

import math
from collections import Counter
from collections.abc import Iterable
from numbers import Integral, Real

Totals = dict[str, int | float]

_KEY, _TAKEN_KEY = "_playhall_counters", "_playhall_counters_taken"


class Counters:
    """Gives each bot a `Counter`, made on first use so that no `super().__init__()` is needed.

    A bot may use the same name for something else. That takes its place, and is not reported.
    """

    def __set_name__(self, owner: type, name: str) -> None:
        self._owner, self._name = owner, name

    def __get__(self, bot: object, bot_class: type) -> Counter[str]:
        later_bases = super(self._owner, bot_class if bot is None else bot)
        if bot is None or hasattr(later_bases, self._name):
            return getattr(later_bases, self._name)  # type: ignore[no-any-return]
        return vars(bot).setdefault(_KEY, Counter())  # type: ignore[no-any-return]


def counters_of(bot: object) -> Totals:
    """Return what a bot has counted, leaving out whatever is not a finite number."""
    return {
        str(name): int(total) if isinstance(total, Integral) else float(total)
        for name, total in vars(bot).get(_KEY, {}).items()
        if isinstance(total, Real) and math.isfinite(total)
    }


def newly_counted(bot: object) -> Totals:
    """Return what a bot has counted since this was last called."""
    before, now = vars(bot).get(_TAKEN_KEY, {}), counters_of(bot)
    vars(bot)[_TAKEN_KEY] = now
    changed = (name for name in now if now[name] != before.get(name))
    return {name: now[name] - before.get(name, 0) for name in changed}


def added_up(parts: Iterable[Totals]) -> Totals:
    totals: Totals = {}
    for part in parts:
        for name, count in part.items():
            totals[name] = totals.get(name, 0) + count
    return totals
