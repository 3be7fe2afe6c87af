import random
import subprocess
import sys

import numpy as np
import pytest

from playhall_bots.arena.match import Match
from playhall_bots.arena.reports.standings import Standings
from playhall_bots.catalogue import load_bot
from playhall_bots.common.weights import load_weights, save_weights
from playhall_bots.games.whot.dqn.bot import DqnBot
from playhall_bots.games.whot.dqn.encoder import LAYOUT
from playhall_bots.games.whot.dqn.network import GENERAL, HOUSE, RACE, read_tensors, shipped_for
from playhall_bots.games.whot.streak import StreakBot
from playhall_games.whot import WHOT_GAME
from playhall_games.whot.models import Play, WhotRules
from playhall_protocol.errors import PlayhallError
from tests.bots.games.test_baselines import turn_at
from tests.support.command import playhall
from tests.support.tables import whot


def standing(bots, games):
    match = Match("whot", WhotRules(), bots, games, seed=7)
    standings, classes = Standings(match), match.load()
    for number in range(games):
        standings.add(match.play(number, classes))
    return standings.report().bots[0]


@pytest.mark.parametrize(("rivals", "least"), [(1, 0.62), (3, 0.25)])
@pytest.mark.slow
def test_it_clearly_beats_streak(rivals, least):
    assert standing(("dqn", *["streak"] * rivals), 300).ci95[0] > least


@pytest.mark.parametrize(
    ("network", "presets"),
    [
        (RACE, ["Check up", "Full table", "Double decker"]),
        (HOUSE, ["No mercy", "British"]),
        (GENERAL, ["Nigerian", "Knockout"]),
    ],
)
def test_each_preset_has_the_network_trained_for_it(network, presets):
    assert presets == [
        preset.name
        for preset in WHOT_GAME.presets
        if shipped_for(WhotRules.model_validate(preset.rules)) == network
    ]


@pytest.mark.parametrize("options", [{"reshuffles": None}, {"specials": (), "reshuffles": 1}])
def test_rules_unlike_any_preset_get_the_general_network(options):
    assert shipped_for(WhotRules(**options)) == GENERAL


def test_weights_from_before_double_decking_play_it():
    assert load_weights(GENERAL, "dqn", LAYOUT)[0]["first.weight"].shape[1] == 368
    match = Match("whot", WhotRules(double_decking=True), (f"dqn:{GENERAL}", "streak"), 1, 0)
    assert any(match.play(0, match.load()).won)


@pytest.mark.parametrize(
    ("seats", "knockout", "games"), [(2, False, 300), (5, False, 80), (3, True, 80)]
)
@pytest.mark.slow
def test_its_win_chances_are_near_what_it_then_wins(seats, knockout, games):
    forecasts = []
    for number in range(games):
        game = WHOT_GAME.start(
            seats, WhotRules(knockout=knockout), random.Random(number).randbytes(32)
        )
        bot, chances = DqnBot(), []
        while game.result is None:
            turn = turn_at(game, game.turn)
            if turn.seat == 0:
                chances.append(max(bot.win_chances(turn)))
            game.play(turn.seat, (StreakBot() if turn.seat else bot).choose(turn))
        forecasts += [(chance, 0 in game.result.winners) for chance in chances]
    chance, won = np.array(forecasts).T
    assert chance.mean() == pytest.approx(won.mean(), abs=0.12)
    assert np.mean((chance - won) ** 2) < won.var()


def test_it_calls_last_card():
    game = whot("circle-1 circle-3", "star-4", calls="required")
    assert DqnBot().choose(turn_at(game)) == Play(card="circle-1", announce=True)


def test_joining_in_mid_game_changes_nothing():
    game, bot = WHOT_GAME.start(4, WhotRules(knockout=True, reshuffles=1), bytes(32)), DqnBot()
    while game.result is None:
        turn = turn_at(game, game.turn)
        assert bot.win_chances(turn) == DqnBot().win_chances(turn)
        game.play(turn.seat, bot.choose(turn))


def test_playing_does_not_import_torch():
    script = (
        "import sys; from playhall_bots.arena.match import Match;"
        "from playhall_games.whot.models import WhotRules;"
        "match = Match('whot', WhotRules(), ('dqn', 'dqn'), 1, 0); match.play(0, match.load());"
        "print('torch' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_a_users_own_weights_are_the_ones_that_play(tmp_path):
    tensors = read_tensors(GENERAL)
    upside_down = {name: -tensors[name] for name in ("last.weight", "last.bias")}
    save_weights(tmp_path / "own.safetensors", "dqn", LAYOUT, tensors | upside_down)
    assert standing((f"dqn:{tmp_path / 'own.safetensors'}", "dqn"), 20).win_rate < 0.2


@pytest.mark.parametrize(
    ("bot", "layout", "changes", "complaint"),
    [
        ("ngram", LAYOUT, {}, "holds weights for 'ngram'"),
        ("dqn", LAYOUT + 1, {}, "reads layout"),
        ("dqn", LAYOUT, {"last.bias": np.zeros(3)}, r"last.bias is \(3,\)"),
        ("dqn", LAYOUT, {"last.bias": np.full(56, np.nan)}, "not all finite"),
    ],
)
def test_a_mismatched_file_is_explained(tmp_path, bot, layout, changes, complaint):
    save_weights(tmp_path / "odd.safetensors", bot, layout, read_tensors(GENERAL) | changes)
    with pytest.raises(PlayhallError, match=complaint):
        load_bot(f"dqn:{tmp_path / 'odd.safetensors'}")


def test_a_damaged_file_is_explained(tmp_path):
    (tmp_path / "cut.safetensors").write_bytes(GENERAL.read_bytes()[:5000])
    done = playhall("arena", "whot", f"dqn:{tmp_path / 'cut.safetensors'}", "streak", "--jobs", 1)
    assert done.returncode == 1 and "cut.safetensors is damaged" in done.stderr
