import sys

import numpy as np
import pytest
import torch

from playhall.commands.train.avalon import avalon as train_avalon
from playhall_bots.catalogue import load_bot
from playhall_bots.common.weights import load_weights, save_weights
from playhall_bots.games.avalon.deeprole.backend import NUMPY
from playhall_bots.games.avalon.deeprole.files import load_network
from playhall_bots.games.avalon.deeprole.setup import setup_for
from playhall_bots.games.avalon.deeprole.solver import floored, solve
from playhall_bots.games.avalon.deeprole.stages import STAGES, Stage
from playhall_bots.games.avalon.deeprole.tables import SHIPPED
from playhall_bots.games.avalon.deeprole.training.model import TiedValueNetwork
from playhall_bots.games.avalon.deeprole.training.run import DeepRoleSettings, Training
from playhall_bots.games.avalon.deeprole.training.situations import torch_backend
from playhall_bots.games.avalon.deeprole.tree import Tree
from playhall_bots.games.avalon.deeprole.values import HeuristicValues, ValueNetwork
from playhall_games.avalon.models import AvalonRules
from playhall_protocol.errors import PlayhallError

CPU = torch.device("cpu")
OBERON = AvalonRules(roles=("oberon",))
TINY_RUN = {"seed": 3, "rounds": 1, "situations": 2, "iterations": 1, "steps": 1}


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYHALL_DATA_DIR", str(tmp_path))
    torch.set_num_threads(1)


@pytest.mark.slow
def test_a_resumed_run_gives_the_same_network_and_the_bot_finds_it(tmp_path, capsys):
    assert load_bot("deeprole").offer.objection("avalon", 5, vars(OBERON))
    setup, settings = setup_for(5, OBERON), DeepRoleSettings(**TINY_RUN)
    whole, paused = tmp_path / "whole", tmp_path / "deeprole/5-oberon.safetensors"
    list(Training(setup, settings, CPU, whole).run())
    run = Training(setup, settings, CPU, paused).run()
    for _ in range(5):
        next(run)

    with pytest.raises(PlayhallError, match="holds a run with seed 3, not 4"):
        train_avalon(roles="oberon", device="cpu", **{**TINY_RUN, "seed": 4})
    train_avalon(roles="oberon", device="cpu", **TINY_RUN)
    progress = capsys.readouterr().out
    assert "[6/46]" in progress and "[5/46]" not in progress
    resumed = load_network(paused).weights
    for name, tensor in load_network(whole).weights.items():
        np.testing.assert_array_equal(tensor, resumed[name])
    assert list(paused.parent.iterdir()) == [paused]

    assert load_bot("deeprole").offer.objection("avalon", 5, vars(OBERON)) is None
    given = load_bot(f"deeprole:{whole}").offer
    assert "5-oberon" in given.objection("avalon", 5, vars(AvalonRules()))


def test_tied_weights_treat_all_seats_alike():
    setup = setup_for(5, AvalonRules())
    torch.manual_seed(0)
    model = TiedValueNetwork(setup)
    torch.nn.init.normal_(model.matrices["shortcut"].shared, std=0.1)
    network = ValueNetwork(setup, torch_backend(CPU), model())
    belief, turn = torch.rand(1, 60), setup.rotations[2]
    values = network(Stage(1, 1, 1), belief)
    assert values.std() > 0.01
    torch.testing.assert_close(network(Stage(1, 1, 1), belief[:, turn]), values[:, turn])


@pytest.mark.parametrize("path", sorted(SHIPPED.iterdir()), ids=lambda path: path.stem)
@pytest.mark.slow
def test_a_shipped_network_predicts_its_own_solves(path):
    network, rng = load_network(path), np.random.default_rng(0)
    setup, errors = network.setup, []
    leaves = (network, HeuristicValues(setup, NUMPY))
    assert path.stem == setup.name
    for stage in STAGES[4::8]:
        belief = floored(NUMPY.floats(np.exp(rng.normal(size=(1, setup.seats)) @ setup.is_evil)))
        solution = solve(Tree(setup, stage, NUMPY), belief, network, iterations=50)
        before = belief[:, setup.rotations[-1]]
        predicted = [leaf(stage, before)[:, setup.rotations[1]] for leaf in leaves]
        errors.append([(belief * abs(values - solution.value)).sum() for values in predicted])
    network_error, rule_error = np.mean(errors, axis=0)
    assert network_error < rule_error / 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"seats": 7}, "5 or 6 seats, not 7"),
        ({"roles": "merlin"}, "merlin needs a shooter"),
        ({"roles": "gandalf"}, "roles"),
        ({"device": "tpu"}, "cpu, cuda or auto"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(PlayhallError, match=cause):
        train_avalon(**options)


def test_without_torch_it_names_the_extra(monkeypatch):
    monkeypatch.delitem(sys.modules, "playhall_bots.games.avalon.deeprole.training.run")
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(PlayhallError, match=r"install .\.\[train\]"):
        train_avalon()


def test_a_bad_network_is_refused_by_name_or_passed_over(tmp_path, caplog):
    tensors, notes = load_weights(SHIPPED / "5-assassin-merlin.safetensors", "deeprole", 1)
    for change, cause in [({"seats": "6"}, "does not fit"), ({"seats": "9"}, "names no table")]:
        path = tmp_path / "deeprole/bad.safetensors"
        save_weights(path, "deeprole", 1, tensors, notes | change)
        with pytest.raises(PlayhallError, match=cause):
            load_bot(f"deeprole:{path}")
    assert load_bot("deeprole").offer.objection("avalon", 5, vars(AvalonRules())) is None
    assert "bad.safetensors" in caplog.text
