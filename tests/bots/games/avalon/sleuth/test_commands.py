"""`playhall train sleuth`, `playhall train crowd` and `playhall review --bot sleuth`."""

import json
import random
import re
import subprocess
import sys

import numpy as np
import pytest

from playhall_bots.arena.game import play_game
from playhall_bots.catalogue import load_bot
from playhall_bots.common.weights import save_weights
from playhall_bots.games.avalon.logic import LogicBot
from playhall_bots.games.avalon.people.examples import read_games
from playhall_bots.games.avalon.people.model import shipped_model
from playhall_bots.games.avalon.people.networks import LAYOUT, LIKELIHOOD_NETWORKS, SHIPPED
from playhall_bots.games.avalon.people.policy import crowd_policy
from playhall_bots.games.avalon.sleuth.belief import public_belief
from playhall_games.avalon.models import AvalonRules
from playhall_protocol.errors import PlayhallError
from tests.support.command import playhall


def write_games(path, seeds):
    """Games of five `logic` bots, who play quite unlike people."""
    with path.open("w") as file:
        for number in seeds:
            seed, rngs = number.to_bytes(32), [random.Random(number)] * 5
            played = play_game("avalon", AvalonRules(), [LogicBot()] * 5, seed, rngs)
            moves = [(seat, move.model_dump()) for seat, move in played.moves]
            record = {"format": 1, "game": "avalon", "seats": 5, "seed": seed.hex(), "moves": moves}
            print(json.dumps(record), file=file)
    return path


@pytest.mark.slow
def test_a_model_fitted_to_other_players_reads_them_better(tmp_path):
    data, out = write_games(tmp_path / "games.jsonl", range(60)), tmp_path / "own.safetensors"
    done = playhall("train", "sleuth", data, "--out", out, "--epochs", 4)
    assert done.returncode == 0, done.stderr
    assert "Fitting to 45 games" in done.stdout  # the other 15 are crowd's
    fresh = list(read_games(write_games(tmp_path / "fresh.jsonl", range(100, 120))))

    def evidence(model):
        return sum(public_belief(5, one.rules, one.history, model).log_evidence for one in fresh)

    assert evidence(load_bot(f"sleuth:{out}").bot_class.weights()) > evidence(shipped_model())


@pytest.mark.slow
def test_the_shot_can_be_fitted_alone(tmp_path):
    data, out = write_games(tmp_path / "games.jsonl", range(20)), tmp_path / "own.safetensors"
    shipped = SHIPPED / "sleuth.safetensors"
    done = playhall("train", "sleuth", data, "--out", out, "--shot-for", shipped, "--all-games")
    assert "Fitting to 20 games" in done.stdout, done.stderr
    own, before = load_bot(f"sleuth:{out}").bot_class.weights().tensors, shipped_model().tensors
    changed = {name for name in own if (own[name] != before[name]).any()}
    assert changed == {name for name in own if name.startswith("finder")}


@pytest.mark.slow
def test_crowd_is_fitted_to_a_quarter_of_the_games_and_scored_on_the_rest(tmp_path):
    data, out = write_games(tmp_path / "games.jsonl", range(40)), tmp_path / "own.safetensors"
    done = playhall("train", "crowd", data, "--out", out, "--epochs", 2)
    assert "Fitting to 10 games" in done.stdout, done.stderr
    loss, even = re.search(r"policy.card: log loss (\S+) .* at random (\S+)", done.stdout).groups()
    assert float(loss) < float(even)
    assert load_bot(f"crowd:{out}").bot_class.weights() is not crowd_policy()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot read"),
        ("not a record", "line 1"),
        ('{"format": 1, "game": "rps", "seats": 2, "moves": []}', "holds no Avalon games"),
    ],
)
def test_unusable_data_is_named(tmp_path, content, cause):
    data = tmp_path / "games.jsonl"
    if content:
        data.write_text(content)
    done = playhall("train", "sleuth", data, "--out", tmp_path / "out")
    assert done.returncode == 1
    assert cause in done.stderr


def test_a_file_of_version_0_1_holds_only_the_likelihood_networks_and_still_plays(tmp_path):
    path, shipped = tmp_path / "old.safetensors", shipped_model().tensors
    belief = {
        name: one / 2 for name, one in shipped.items() if name.startswith(LIKELIHOOD_NETWORKS)
    }
    save_weights(path, "sleuth", 1, belief)
    own = load_bot(f"sleuth:{path}").bot_class
    assert (own.weights().tensors["vote.0.weight"] == belief["vote.0.weight"]).all()
    bots, rngs = [own() for _ in range(5)], [random.Random(0)] * 5
    assert play_game("avalon", AvalonRules(), bots, bytes(32), rngs).result.winners


def test_weights_of_another_shape_are_refused(tmp_path):
    path = tmp_path / "odd.safetensors"
    save_weights(path, "sleuth", LAYOUT, {**shipped_model().tensors, "vote.0.bias": np.zeros(3)})
    with pytest.raises(PlayhallError, match=r"vote\.0\.bias"):
        load_bot(f"sleuth:{path}")


@pytest.mark.slow
def test_review_gives_forecasts_without_importing_torch(tmp_path):
    data = write_games(tmp_path / "game.jsonl", [0])
    command = [sys.executable, "-X", "importtime", "-m", "playhall", "review", data]
    done = subprocess.run([*command, "--bot", "sleuth", "--json"], capture_output=True, text=True)
    assert "numpy" in done.stderr
    assert "torch" not in done.stderr
    (game,) = read_games(data)
    forecasts = json.loads(done.stdout)["forecasts"]
    assert len(forecasts) == sum(event.type == "voted" for event in game.history)
    assert all(list(game.evil) in [team["evil"] for team in teams] for teams in forecasts)
