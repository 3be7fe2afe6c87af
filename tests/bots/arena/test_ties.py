import json

import pytest

from tests.support.command import playhall

ROCK = """
from playhall import Bot

class Rock(Bot):
    games = ("rps",)

    def choose(self, turn):
        return turn.moves[0]
"""


@pytest.mark.slow
def test_a_drawn_game_is_reported_as_a_tie_and_not_as_won(tmp_path):
    bot = tmp_path / "rock.py"
    bot.write_text(ROCK)
    command = ("arena", "rps", bot, bot, "--games", 4, "--jobs", 1, "--rules", '{"rounds": 1}')
    told = " ".join(playhall(*command).stdout.split())
    assert told.count("shared the win in 4 games.") == told.count("score 0–4–0") == 2
    first = json.loads(playhall(*command, "--json").stdout)["bots"][0]
    assert (first["win_rate"], first["ties"]) == (0.5, {"score": 4})
