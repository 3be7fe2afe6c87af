import random
from statistics import fmean

import pytest

from playhall_bots.arena.game import play_game
from playhall_bots.catalogue import load_bot
from playhall_bots.games.avalon.sleuth.player import SleuthBot
from playhall_games.avalon import AVALON
from playhall_games.avalon.models import EVIL_ROLES, AvalonRules, Shot


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["sleuth", "crowd"])
def test_the_shot_finds_merlin_more_often_than_a_blind_one(kind):
    good, rules, found = load_bot(kind).bot_class, AvalonRules(), []
    rng = random.Random(0)
    while len(found) < 120:
        seed = rng.randbytes(32)
        roles = AVALON.start(5, rules, seed).roles
        bots = [SleuthBot() if role in EVIL_ROLES else good() for role in roles]
        played = play_game("avalon", rules, bots, seed, [rng] * 5, talk=False)
        if isinstance(last := played.referee.engine.events[-1], Shot):
            found.append(roles[last.target] == "merlin")
    assert fmean(found) > 1 / 3
