import json
import re
import subprocess
import sys
from functools import partial

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from playhall import PlayhallError, Refused
from playhall.envs import AvalonEnv, WhotEnv
from playhall_games.avalon.models import EVIL_ROLES
from playhall_games.whot.models import NUMBER_OF, Draw
from tests.support.command import playhall
from tests.support.paths import ROOT

TABLES = {
    "whot": WhotEnv,
    "whot-house": partial(WhotEnv, 6, {"knockout": True, "calls": "required", "reshuffles": 1}),
    "avalon": AvalonEnv,
    "avalon-ten": partial(AvalonEnv, 10, {"roles": ["merlin", "mordred"], "lady": True}),
}
every_table = pytest.mark.parametrize("make", TABLES.values(), ids=TABLES)


@pytest.mark.slow
# PettingZoo warns of dict observations in any environment but its own, which use them for masks.
@pytest.mark.filterwarnings("ignore:Observation.*(NumPy array|should be gymnasium)")
@every_table
def test_pettingzoos_own_checks_pass(make):
    env = make()
    for agent in env.possible_agents:
        env.action_space(agent).seed(0)
    api_test(env, num_cycles=200)
    seed_test(make, num_cycles=100)


@pytest.mark.slow
@every_table
def test_masks_are_the_legal_moves_and_winners_are_rewarded(make):
    env, rng = make(), np.random.default_rng(0)
    for seed in range(4):
        env.reset(seed=seed)
        rewards = {}
        for agent in env.agent_iter():
            observation, rewards[agent], terminated, _, _ = env.last()
            assert env.observation_space(agent).contains(observation)
            legal = np.flatnonzero(observation["action_mask"])
            assert {env.moves[action] for action in legal} == set(env.turn(agent).moves)
            env.step(None if terminated else rng.choice(legal))
        winners = [f"seat_{seat}" for seat in env._engine.result.winners]
        share = 1 if isinstance(env, AvalonEnv) else 1 / len(winners)
        assert rewards == {agent: share * (agent in winners) for agent in env.possible_agents}
    with pytest.raises(PlayhallError, match="call reset"):
        env.step(0)


def test_a_whot_observation_has_its_documented_layout_and_no_secret():
    env = WhotEnv(3)
    env.reset(seed=5)
    agent, turn = env.agent_selection, env.turn(env.agent_selection)
    env.step(env.moves.index(Draw()))
    seen = env.observe(agent)["observation"]
    hand, pile, top, shape, counts, sizes, mover, out, drew_on = np.split(
        seen, np.cumsum([50, 50, 50, 5, 3, 3, 3, 3])
    )
    assert hand.tolist() == [env.turn(agent).private.hand.count(card) for card in NUMBER_OF]
    assert pile.tolist() == top.tolist() == [card == turn.table.top for card in NUMBER_OF]
    assert [*counts, *sizes, *mover, *out] == [0, 34, 0, 7, 6, 6, 0, 1, 0, 0, 0, 0]
    assert drew_on.tolist() == [*shape, *[0] * 10]

    engine, other = env._engine, (turn.seat + 1) % 3
    engine.hands[other], engine.market[:6] = engine.market[:6], engine.hands[other]
    assert (env.observe(agent)["observation"] == seen).all()


def test_an_avalon_observation_hides_roles_and_votes_until_they_are_shown():
    env = AvalonEnv()
    env.reset(seed=0)
    roles = env._engine.roles
    servant = f"seat_{roles.index('servant')}"
    env.step(env.observe(env.agent_selection)["action_mask"].argmax())
    before = env.observe(servant)["observation"]
    assert len(before) == 35 + 113 * 5
    merlin, evil = roles.index("merlin"), next(s for s in range(5) if roles[s] in EVIL_ROLES)
    swapped = list(roles)
    swapped[merlin], swapped[evil] = roles[evil], roles[merlin]
    env._engine.roles = swapped
    for action in (0, 1, 0, 1, 1):
        assert (env.observe(servant)["observation"] == before).all()
        env.step(action)
    first_proposal = env.observe(servant)["observation"][70:90].reshape(4, 5)
    assert first_proposal[1:].tolist() == [[1, 1, 0, 0, 0], [1, 0, 1, 0, 0], [0, 1, 0, 1, 1]]


@pytest.mark.parametrize("action", [-1, 55, None, "draw", 1.5])
def test_what_is_no_action_is_refused(action):
    with pytest.raises(Refused, match="an integer from 0 to 54"):
        WhotEnv().step(action)


def test_an_illegal_action_changes_nothing():
    env = WhotEnv(render_mode="ansi")
    env.reset(seed=0)
    table = env.render()
    with pytest.raises(Refused, match="you do not hold"):
        env.step(env.observe(env.agent_selection)["observation"][:49].argmin())
    assert env.render() == table


def test_a_deal_in_the_options_is_used_or_refused():
    env = WhotEnv()
    deal = {"hands": [["star-4"], ["circle-3"]], "top": "circle-7", "market": [], "turn": 1}
    env.reset(options={"deal": deal})
    assert (env.agent_selection, env.turn("seat_1").private.hand) == ("seat_1", ["circle-3"])
    with pytest.raises(PlayhallError, match="and not hands"):
        env.reset(options=deal)
    with pytest.raises(Refused, match="deal: "):
        env.reset(options={"deal": {**deal, "top": "star-4"}})


def test_a_bad_set_up_is_named():
    with pytest.raises(Refused, match="2 to 6 seats"):
        WhotEnv(7)
    with pytest.raises(PlayhallError, match="render_mode"):
        AvalonEnv(render_mode="human")
    with pytest.raises(PlayhallError, match="no agent 'seat_9'"):
        AvalonEnv().observe("seat_9")


def test_the_loop_in_the_docs_runs_and_their_other_code_is_that_of_the_examples(capsys):
    page = (ROOT / "docs" / "environments.md").read_text(encoding="utf-8")
    training, bot, loop = re.findall(r"```python\n(.*?)```", page, re.S)
    exec(loop, {})
    assert capsys.readouterr().out.count("seat_") == 3
    assert training in (ROOT / "examples" / "train_ppo.py").read_text()
    assert bot in (ROOT / "examples" / "ppo_bot.py").read_text()


@pytest.mark.slow
def test_the_training_script_is_short_and_its_policy_plays_in_the_arena(tmp_path):
    pytest.importorskip("sb3_contrib")
    script = ROOT / "examples" / "train_ppo.py"
    assert len(script.read_text().splitlines()) < 15
    subprocess.run([sys.executable, script, "1"], cwd=tmp_path, check=True, capture_output=True)
    bots = ROOT / "examples" / "ppo_bot.py", "streak"
    arena = playhall("arena", "whot", *bots, "--games", 4, "--jobs", 1, "--json", cwd=tmp_path)
    assert json.loads(arena.stdout)["games"] == 4
