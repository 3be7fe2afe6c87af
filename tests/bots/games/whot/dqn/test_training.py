import sys
from dataclasses import replace
from itertools import islice
from statistics import fmean

import numpy as np
import pytest
import torch

from playhall.commands.train.whot import Device, whot
from playhall_bots.catalogue import load_bot
from playhall_bots.games.whot.dqn.cards import MAX_SEATS
from playhall_bots.games.whot.dqn.encoder import FEATURES, OLDER_FEATURES
from playhall_bots.games.whot.dqn.network import GENERAL, NumpyQNetwork
from playhall_bots.games.whot.dqn.training.batched_rules import WhotSetup
from playhall_bots.games.whot.dqn.training.batched_whot import BatchedWhot
from playhall_bots.games.whot.dqn.training.evaluation import Evaluation, curve_matchups
from playhall_bots.games.whot.dqn.training.learner import DqnLearner
from playhall_bots.games.whot.dqn.training.replay_buffer import LENGTH, ReplayBuffer, Transition
from playhall_bots.games.whot.dqn.training.run import DqnRun
from playhall_bots.games.whot.dqn.training.settings import DqnSettings
from playhall_bots.games.whot.dqn.training.torch_network import TorchQNetwork
from playhall_games.whot.models import WhotRules
from playhall_protocol.errors import PlayhallError

CPU = torch.device("cpu")
TINY = DqnSettings(seed=0, moves=1024, tables=16, width=8)  # four rounds


@pytest.fixture(autouse=True)
def one_thread():
    """Tests run side by side, and a seeded run repeats only with the same number of threads."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


def same(one, other) -> bool:
    return all(map(torch.equal, one.values(), other.values()))


@pytest.mark.slow
def test_a_short_run_learns():
    settings = DqnSettings(
        seed=0, moves=300_000, tables=1024, width=32, learning_rate=(5e-3, 2e-3), target_pull=0.1
    )
    learner = DqnLearner(settings, CPU)
    evaluation = Evaluation(learner.target_network, None, curve_matchups(WhotRules()), 500, CPU)
    before = fmean(evaluation.win_rates().values())
    for _ in range(settings.rounds):
        learner.play_round()
    # Processors round differently, so the run varies. It goes from about 0.22 to about 0.36.
    after = fmean(evaluation.win_rates().values())
    assert after > max(0.28, before + 0.06)


@pytest.mark.parametrize(
    ("fourth_keeps", "returns"), [(1.0, [0.2, 0.65, 0, 0.9, 1]), (0.5, [0.2, 0.425, 0, 0.45, 1])]
)
def test_returns_follow_each_seat_and_stop_at_exploration(fourth_keeps, returns):
    replay = ReplayBuffer(1, CPU)
    wins = torch.eye(MAX_SEATS)[:1]  # seat 0 wins, with the fifth move
    moves = [(0, True, 0.1), (0, False, 0.2), (1, True, 0.3), (0, True, 0.4), (0, True, 0.8)]
    for time in range(LENGTH):
        seat, greedy, value = moves[time] if time < len(moves) else (0, True, 0.5)
        kept = fourth_keeps if time == 3 else 1.0
        facts = ([seat], [0], [True], [greedy], [value], [kept], [time == 4])
        replay.add(Transition(torch.zeros(1, FEATURES), *map(torch.tensor, facts), wins))
    replay.compute_returns(trace=0.5)
    assert replay.returns[:5, 0].tolist() == pytest.approx(returns)
    assert replay.usable[0] and not replay.usable[-2]


@pytest.mark.parametrize(("preset", "kept"), [("Check up", 0.985), ("Nigerian", 1.0)])
def test_by_default_only_a_race_charges_for_going_to_market_by_choice(preset, kept):
    settings = replace(TINY, presets=(preset,), against=str(GENERAL), epsilon=(1, 1))
    learner = DqnLearner(settings, CPU)
    for _ in range(LENGTH // settings.steps):
        learner.play_round()
    assert learner._replay_buffer.steps.discount.min().item() == pytest.approx(kept)


def test_numpy_and_torch_agree():
    torch.manual_seed(0)
    observation, features = BatchedWhot(
        [WhotSetup(seats, WhotRules()) for seats in range(2, 7)], CPU
    ).observe()
    network = NumpyQNetwork(GENERAL)
    ours = network.logits(features.numpy())
    theirs, legal = (
        TorchQNetwork.load(GENERAL)(features).detach().numpy(),
        observation.legal.numpy() > 0,
    )
    np.testing.assert_allclose(ours[legal], theirs[legal], atol=1e-4)


def test_the_seed_decides_the_run():
    def trained(seed):
        learner = DqnLearner(replace(TINY, seed=seed), CPU)
        for round_number in range(3):
            learner.play_round()
            if round_number == 0:
                learner.keep_snapshot()
        return learner.online_network.state_dict()

    first = trained(1)
    assert same(first, trained(1)) and not same(first, trained(2))


@pytest.mark.slow
def test_an_interrupted_run_carries_on(tmp_path, monkeypatch, capsys):
    options = {"out": tmp_path, "moves": 1024, "tables": 16, "width": 8, "device": Device.CPU}
    rounds = DqnRun.rounds

    def interrupted(run):
        yield from islice(rounds(run), 2)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(DqnRun, "rounds", interrupted)
        whot(**options)
    saved = torch.load(tmp_path / "checkpoint.pt")["learner"]
    restored = DqnRun(TINY, tmp_path, CPU)._learner.state()
    assert same(restored["online"], saved["online"])
    assert same(restored["moments"][0], saved["moments"][0])

    whot(**options)
    output = capsys.readouterr().out
    assert "Carrying on from 512 moves" in output and "1,024 moves" in output
    assert not same(torch.load(tmp_path / "checkpoint.pt")["learner"]["online"], saved["online"])
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")
    assert load_bot(f"dqn:{tmp_path / 'whot.safetensors'}").built_in

    with pytest.raises(PlayhallError, match="with seed 0, not 1"):
        whot(**options, seed=1)
    (tmp_path / "checkpoint.pt").write_bytes(b"not a checkpoint")
    with pytest.raises(PlayhallError, match="is damaged"):
        whot(**options)


@pytest.mark.slow
def test_training_against_a_file_reports_on_that_rival(tmp_path):
    *_, point = DqnRun(replace(TINY, tables=64, against=str(GENERAL)), tmp_path, CPU).rounds()
    assert point["v rival"] < 0.5


def test_fine_tuning_starts_from_a_file_and_meets_its_league(tmp_path):
    for name in ("start", "exploiter"):
        TorchQNetwork(8).save(tmp_path / name, {})
    files = {"start": str(tmp_path / "start"), "league": (str(tmp_path / "exploiter"),)}
    settings = replace(TINY, presets=("double decker",), **files).for_fine_tuning()
    learner, met = DqnLearner(settings, CPU), set()
    assert same(
        learner.target_network.state_dict(), TorchQNetwork.load(tmp_path / "start").state_dict()
    )
    assert learner._games.tables.double_decking.all()
    for _ in range(12):
        learner._follow_schedule()
        for name in ("start", "exploiter"):
            if same(learner.rival.state_dict(), TorchQNetwork.load(tmp_path / name).state_dict()):
                met.add(name)
    assert met == {"start", "exploiter"}


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"preset": ["Chess"]}, "no preset 'Chess'; choose from Check up"),
        ({"league": [GENERAL]}, "has width 384, but this run has width 128"),
        ({"league": [GENERAL], "against": GENERAL}, "leave out --league"),
    ],
)
def test_flags_that_do_not_fit_are_explained(tmp_path, options, complaint):
    with pytest.raises(PlayhallError, match=complaint):
        whot(out=tmp_path, tables=16, **options)


def test_an_older_checkpoint_carries_on(tmp_path):
    run = DqnRun(TINY, tmp_path, CPU)
    list(islice(run.rounds(), 3))
    run.save()
    saved = torch.load(tmp_path / "checkpoint.pt")
    for flag in ("start", "presets", "league", "hurry", "epsilon"):
        del saved["settings"][flag]
    state = saved["learner"]
    for tensors in (state["online"], state["target"], state["moments"][0]):
        for name in tensors.keys() & {"first.weight", "exp_avg", "exp_avg_sq"}:
            tensors[name] = tensors[name][:, :OLDER_FEATURES]
    torch.save(saved, tmp_path / "checkpoint.pt")
    (point,) = DqnRun(TINY, tmp_path, CPU).rounds()
    assert point["moves"] == TINY.moves


def test_a_missing_extra_is_explained(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(PlayhallError, match=r"needs torch.*train extra"):
        whot()
