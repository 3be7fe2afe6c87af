"""The kit, the arena and `review` with games that they have never heard of."""

import json
import os
import subprocess
import sys

import pytest

from playhall_bots.catalogue import load_bot
from playhall_bots.online.worker import MOST_GAMES, _within_limit
from playhall_protocol.offers import BotOffer
from tests.support.command import playhall
from tests.support.plugins import plugin_env
from tests.support.wire import Wire

# One move ends it. Its rules say who then wins, or which part of its code raises.
LOTS = """
from typing import Literal
from playhall import Bot, Engine, Game, Items, Model, Narrator, Result, Rules

class OwnBot(Bot):
    pass

class LotRules(Rules):
    winners: Items[int] = ()
    raises: str = ""

class Draw(Model):
    type: Literal["draw"] = "draw"

class Keep(Model):
    type: Literal["keep"] = "keep"

class Lots(Engine):
    def to_move(self): return [] if self.result else [0]
    def moves(self, seat): return [Draw(), Keep()] if seat in self.to_move() else []
    def table(self): return Model()
    def private(self, seat): return Model()
    def sides(self): return {"red": [0, 1], "blue": [2], "green": [3], "grey": []}

    def apply(self, seat, move):
        assert self.rules.raises != "apply", "a planted fault"
        self.events.append(move)
        self.result = Result(winners=self.rules.winners, reason=move.type)

class Words(Narrator):
    def event(self, event):
        assert self.rules.raises != "words", "a planted fault"
        return super().event(event)

GAME = Game(
    name="lots", title="Lots", min_seats=5, max_seats=5, engine=Lots, narrator=Words,
    rules=LotRules, move=Draw | Keep, event=Draw | Keep, table=Model, private=Model,
)
"""


@pytest.fixture
def plugins(tmp_path):
    return plugin_env(tmp_path, {"lots": LOTS, "broken": "import no_such_module"})


@pytest.fixture
def run(plugins):
    return lambda *words, **options: playhall(*words, env={**os.environ, **plugins}, **options)


def lots(run, *flags, bots=5, **rules):
    table = ["random"] * bots
    return run(
        "arena", "lots", *table, "--games", 20, "--jobs", 1, "--rules", json.dumps(rules), *flags
    )


@pytest.mark.slow
def test_liars_dice_is_played_recorded_and_told(run, tmp_path):
    file = tmp_path / "games.jsonl"
    arena = run(
        "arena", "liars_dice", "random", "random", "--games", 2, "--records", file, "--json"
    )
    report = json.loads(arena.stdout)
    assert sum(bot["win_rate"] for bot in report["bots"]) == 1
    assert report.keys() >= {"game", "games", "seed", "bots"}
    assert not report.keys() & {"sides", "good"}
    review = run("review", file)
    for told in ("Game 2: Liar's Dice, 2 seats", "challenged", " wins.", "2 valid"):
        assert told in review.stdout
    assert "analys" not in review.stdout.lower()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("winners", "rate", "sides_won"),
    [
        ([0, 1], 2 / 5, {"red"}),
        ([0, 1, 2, 4], 4 / 15, {"red", "blue"}),
        ([], 1 / 4, set()),
    ],
)
def test_a_side_wins_in_full_and_a_tie_is_split(run, winners, rate, sides_won):
    report = json.loads(lots(run, "--json", winners=winners).stdout)
    assert [bot["win_rate"] for bot in report["bots"]] == pytest.approx([rate] * 5)
    rates = {side: one["win_rate"] for side, one in report["sides"].items()}
    assert rates == {side: side in sides_won for side in ("red", "blue", "green", "grey")}
    assert "good" not in report


@pytest.mark.slow
def test_a_round_robin_keeps_sides_whole_and_random_draws_at_will(run):
    report = json.loads(lots(run, "--round-robin", "--json", bots=2, winners=[0, 1]).stdout)
    for bot in report["bots"]:
        assert sum(bot["wins"].values()) == 10
        assert bot["wins"].keys() == {"draw", "keep"}


@pytest.mark.slow
def test_a_game_that_raises_in_the_arena_is_blamed(run):
    done = lots(run, raises="apply")
    assert done.returncode == 1
    assert "lots game 1 with --seed 0: the game's code raised AssertionError" in done.stderr
    assert "lots.py" in done.stderr


@pytest.mark.slow
def test_a_missing_game_is_named_with_the_plug_ins_that_failed(run):
    done = run("arena", "broken", "random", "random")
    assert done.returncode == 1
    assert "unknown game 'broken'" in done.stderr
    assert "no_such_module" in done.stderr


@pytest.mark.slow
def test_review_goes_on_past_missing_and_faulty_games(run):
    game = {"game": "lots", "seats": 5, "moves": [[0, {"type": "keep"}]]}
    faulty = [{**game, "rules": {"raises": part}} for part in ("apply", "words")]
    records = [{**game, "game": "broken"}, *faulty, game]
    done = run("review", "-", input="\n".join(map(json.dumps, records)))
    assert done.returncode == 1
    assert "unknown game 'broken'" in done.stdout
    assert "no_such_module" in done.stderr
    assert done.stdout.count("a planted fault") == 2
    assert "A draw.\n\n1 valid, 3 invalid" in done.stdout


@pytest.mark.slow
def test_importing_bot_loads_no_game(plugins):
    script = (
        "import sys; from playhall import Bot\n"
        "class Mine(Bot): pass\n"
        "assert 'lots' not in sys.modules\n"
        "assert {'lots', 'whot'} < set(Mine.games)"
    )
    subprocess.run([sys.executable, "-c", script], env={**os.environ, **plugins}, check=True)


def test_too_many_games_do_not_cost_a_worker_its_offer(monkeypatch, caplog):
    games = dict.fromkeys(f"game{number}" for number in range(MOST_GAMES + 1))
    monkeypatch.setattr("playhall_bots.kit.bot.installed_games", lambda: games)
    offer = load_bot("random").offer
    assert offer.objection(f"game{MOST_GAMES}", 2, {}) is None
    assert len(BotOffer.model_validate(_within_limit(offer).model_dump()).games) == MOST_GAMES
    assert f"not for game{MOST_GAMES}" in caplog.text


@pytest.mark.slow
async def test_random_is_on_call_for_a_plug_in(start_server, plugins):
    host = await Wire.greeted(start_server(env=plugins).ws, bot=True)
    await host.host("liars_dice", 2, ["random"], rules={"dice": 1})
    await host.do("start")
    assert await host.play_out()


@pytest.mark.slow
def test_check_ends_when_the_game_raises(run):
    bot = [sys.executable, "-m", "playhall", "bot", "random", "--url", "{url}", "--room", "{room}"]
    done = run("check", "lots", "--rules", '{"raises": "apply"}', "--", *bot, timeout=60)
    assert done.returncode == 1
    assert "the server stopped the game" in done.stderr
