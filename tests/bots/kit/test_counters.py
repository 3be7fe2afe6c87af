import math

import numpy as np

from playhall_bots.kit.counters import counters_of, newly_counted
from playhall_bots.random_bot import RandomBot


def test_each_bot_counts_for_itself_without_calling_init():
    class Counts(RandomBot):
        def __init__(self):
            self.counters["tokens"] += np.int64(3)
            self.counters["lost"] = math.nan

    bot, other = Counts(), Counts()
    assert newly_counted(bot) == {"tokens": 3}
    bot.counters["tokens"] += 2
    assert (counters_of(bot), counters_of(other)) == ({"tokens": 5}, {"tokens": 3})
    assert (newly_counted(bot), newly_counted(bot)) == ({"tokens": 2}, {})


def test_a_bot_may_use_the_name_for_something_else():
    beats = {"rock": "paper"}

    class Mixin:
        counters = beats

    class Mixed(RandomBot, Mixin):
        pass

    own = RandomBot()
    own.counters = beats
    assert [(bot.counters, counters_of(bot)) for bot in (own, Mixed())] == [(beats, {})] * 2
