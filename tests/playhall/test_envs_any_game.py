"""`playhall.envs.make` and `single`, on the built-in games, the examples and some awkward ones."""

import random
from collections import Counter
from dataclasses import replace
from functools import partial
from typing import Annotated, Literal

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test
from pydantic import Field

from playhall import Bot, Engine, Game, Items, Model, PlayhallError, Refused, Result, Seat
from playhall.envs import AvalonEnv, WhotEnv, make, single
from playhall_engine.installed import installed
from tests.support.plugins import example

SEATS = {"whot": 3, "avalon": 5, "werewolf": 5, "rps": 2, "oracle": 2}
SEATS |= {"liars_dice": 2, "poker": 3, "impostor": 4}
every_game = pytest.mark.parametrize(("game", "seats"), SEATS.items())


@pytest.fixture(autouse=True)
def install(monkeypatch):
    def add(game):
        monkeypatch.setitem(installed().games, game.name, game)
        monkeypatch.setitem(installed().packages, game.name, game.name)
        return game.name

    for name in ("liars_dice", "poker", "impostor"):
        add(getattr(example(name), name.upper()))
    return add


class Nothing(Model):
    type: Literal["nothing"] = "nothing"


class Secret(Model):
    number: int


def race(move, legal):
    """A game in which all seats may move, and the first to do so wins. `legal` lists the moves."""

    class Race(Engine):
        def __init__(self, setup):
            super().__init__(setup)
            self.secrets = [self.random.below(1000) for _ in range(self.seats)]

        def to_move(self):
            return [] if self.result else list(range(self.seats))

        def moves(self, seat):
            return [] if self.result else legal(self.secrets[seat])

        def apply(self, seat, move):
            self.result = Result(winners=[seat], reason="first")

        def table(self):
            return Nothing()

        def private(self, seat):
            return Secret(number=self.secrets[seat])

    models = {"move": move, "event": Nothing, "table": Nothing, "private": Secret}
    sizes = {"min_seats": 1, "max_seats": 4}
    return Game(name="race", title="Race", engine=Race, **sizes, **models)


class Stake(Model):
    type: Literal["stake"] = "stake"
    chips: int


GRAB = race(Nothing, lambda secret: [Nothing()])


def play_out(env, seed):
    """Return every observation of a game played at random, with its reward and its last info."""
    rng, done = np.random.default_rng(0), False
    seen = [env.reset(seed=seed)[0].tolist()]
    while not done:
        observation, reward, done, _, info = env.step(rng.choice(env.action_masks().nonzero()[0]))
        seen.append(observation.tolist())
    return seen, reward, info


@pytest.mark.slow
# PettingZoo warns of dict observations in any environment but its own, which use them for masks.
@pytest.mark.filterwarnings("ignore:Observation.*(NumPy array|should be gymnasium)")
@every_game
def test_pettingzoos_checks_pass(game, seats):
    api_test(make(game, seats), num_cycles=100)
    seed_test(partial(make, game, seats), num_cycles=50)


@pytest.mark.slow
@every_game
def test_gymnasiums_and_stable_baselines_checks_pass(game, seats):
    env = single(game, ["random"] * (seats - 1))
    check_env(env, skip_render_check=True)
    pytest.importorskip("stable_baselines3.common.env_checker").check_env(env)


@pytest.mark.slow
@every_game
def test_the_mask_is_the_legal_moves_and_a_seed_repeats_a_game(game, seats):
    env = single(game, ["random"] * (seats - 1))
    for seed in range(20):
        env.reset(seed=seed)
        done = False
        while not done:
            turn, legal = env.turn(), env.action_masks().nonzero()[0]
            assert {env.decode(turn, action) for action in legal} == set(turn.moves)
            observation, _, done, _, info = env.step(legal[seed % len(legal)])
            assert env.observation_space.contains(observation) and not info["illegal"]
    assert play_out(env, 1) == play_out(env, 1) != play_out(env, 2)


def test_whot_and_avalon_keep_their_own_layouts():
    assert type(make("whot")) is WhotEnv and type(make("avalon", 6)) is AvalonEnv


def test_bounded_fields_give_an_action_for_each_value(install):
    class Pick(Model):
        type: Literal["pick", "pass"] = "pick"
        target: Seat | None
        loud: bool
        suits: Annotated[Items[Literal["red", "black"]], Field(min_length=1, max_length=2)]
        count: int = Field(gt=0, le=3)

    pick = Pick(target=0, loud=True, suits=["red"], count=1)
    moves = make(install(race(Pick, lambda secret: [pick])), 3).moves
    assert len(set(moves)) == len(moves) == 2 * 4 * 2 * (2 + 4) * 3


def test_an_unbounded_field_takes_the_values_that_play_shows(install):
    game = install(race(Stake, lambda secret: [Stake(chips=secret % 7)]))
    assert [move.chips for move in make(game, 2).moves] == list(range(7))


def test_moves_that_cannot_be_listed_are_refused_until_the_game_lists_them(install):
    game = race(Stake, lambda secret: [Stake(chips=secret)])
    with pytest.raises(PlayhallError, match=r"'stake' moves .* values of chips.*all_moves="):
        make(install(game), 2)
    listed = replace(game, all_moves=lambda seats, rules: [Stake(chips=n) for n in range(1000)])
    assert len(make(install(listed), 2).moves) == 1000
    short = replace(game, all_moves=lambda seats, rules: [Stake(chips=-1)])
    with pytest.raises(PlayhallError, match="race has no action for the move"):
        make(install(short), 2).last()


def test_a_game_may_give_its_own_observation(install):
    env = make(install(replace(GRAB, observation=lambda turn: [turn.private.number, [0, -1]])), 2)
    number = env.turn("seat_1").private.number
    assert env.observe("seat_1")["observation"].tolist() == [number, 0, -1]

    env = make(install(replace(GRAB, observation=lambda turn: [0] * (1 + turn.seat))), 2)
    with pytest.raises(PlayhallError, match="had 1 numbers, and now has 2"):
        env.observe("seat_1")


def test_a_derived_observation_holds_the_seats_own_secret_and_no_other(install):
    env = make(install(GRAB), 2)
    env._engine.secrets = [100, 200]
    before = [env.observe(agent)["observation"].tolist() for agent in env.agents]
    env._engine.secrets = [100, 900]
    after = [env.observe(agent)["observation"].tolist() for agent in env.agents]
    assert before[0] == after[0] and before[1] != after[1]


def test_no_seat_is_always_asked_first(install):
    env, first = make(install(GRAB), 4), Counter()
    env.reset(seed=0)
    for _ in range(400):
        first[env.agent_selection] += 1
        env.reset()
    assert len(first) == 4 and min(first.values()) > 70


def test_the_learner_takes_every_seat_and_skips_games_that_end_without_it(install):
    env = single(install(GRAB), ["random"] * 3)
    games = [play_out(env, seed) for seed in range(40)]
    assert {info["seat"] for _, _, info in games} == {0, 1, 2, 3}
    assert {reward for _, reward, _ in games} == {1}


@pytest.mark.slow
def test_the_reward_is_the_score_when_there_is_one():
    env = single("poker", ["random", "random"])
    _, reward, info = play_out(env, 3)
    assert reward == env.turn().result.scores[info["seat"]] not in (0, 1)


def test_a_masked_action_is_replaced_and_what_is_no_action_is_refused():
    env = single("whot", "streak")
    with pytest.raises(PlayhallError, match="call reset"):
        env.step(0)
    env.reset(seed=0)
    with pytest.raises(Refused, match="an integer from 0 to 54"):
        env.step(55)
    events = len(env.turn().history)
    assert env.step(env.action_masks().argmin())[4]["illegal"]
    assert len(env.turn().history) > events
    play_out(env, 0)
    with pytest.raises(PlayhallError, match="the game is over"):
        env.step(0)


def test_opponents_may_be_classes_and_talk_as_in_the_arena():
    class Greeter(Bot):
        def choose(self, turn):
            return turn.moves[0]

        def talk(self, turn):
            return None if turn.talk else [{"text": "Good luck"}]

    env = single("whot", [Greeter, "streak"])
    env.reset(seed=0)
    assert env.turn().seats == 3 and [line.text for line in env.turn().talk] == ["Good luck"]


def test_a_seed_fixes_a_bot_that_uses_the_global_random_and_leaves_the_callers_alone():
    class Careless(Bot):
        def choose(self, turn):
            return random.choice(turn.moves)

    env, state = single("whot", [Careless]), random.getstate()
    first = play_out(env, 0)
    assert random.getstate() == state
    random.random()
    assert play_out(env, 0) == first


@pytest.mark.parametrize(
    ("opponents", "reason"),
    [
        (["logic"], "logic plays avalon, not whot"),
        (["nobody"], "unknown bot 'nobody'"),
        ([3], "a kind or a subclass of Bot"),
        ([], "takes 2 to 6 seats, not 1"),
        ([type("Trio", (Bot,), {"only_seats": 3})], "it plays only with 3 seats"),
    ],
)
def test_a_bad_opponent_is_named(opponents, reason):
    with pytest.raises(PlayhallError, match=reason):
        single("whot", opponents)


@pytest.mark.parametrize(
    ("other", "reason"),
    [
        (AvalonEnv, "for whot, but that turn is from avalon"),
        (partial(WhotEnv, 3), "for 2 seats, but that turn is from a table of 3"),
        (partial(WhotEnv, 2, {"calls": "required"}), "calls='auto', but .* calls='required'"),
    ],
)
def test_another_tables_turn_is_refused_with_the_cause(other, reason):
    with pytest.raises(PlayhallError, match=reason):
        WhotEnv().encode(other().turn("seat_0"))


def test_the_order_of_a_list_of_options_does_not_make_another_table():
    turn = AvalonEnv(5, {"roles": ["assassin", "merlin"]}).turn("seat_0")
    assert len(AvalonEnv().encode(turn)["observation"]) == 600


@pytest.mark.slow
def test_a_standard_trainer_learns_a_derived_game_in_several_processes():
    sb3_contrib = pytest.importorskip("sb3_contrib")
    from stable_baselines3.common.env_util import make_vec_env
    from stable_baselines3.common.vec_env import SubprocVecEnv

    class Copier(Bot):
        """Throws what the learner threw last, which a learner that sees the table can beat."""

        def choose(self, turn):
            return {"type": "throw", "choice": (turn.table.last or ["rock"] * 2)[1 - turn.seat]}

    build = partial(single, "rps", [Copier], {"rounds": 3})
    envs = make_vec_env(build, n_envs=2, vec_env_cls=SubprocVecEnv)
    model = sb3_contrib.MaskablePPO("MlpPolicy", envs, learning_rate=3e-3, n_steps=128, seed=0)
    model.learn(4_000)
    envs.close()
    assert np.mean([episode["r"] for episode in model.ep_info_buffer]) > 0.9
