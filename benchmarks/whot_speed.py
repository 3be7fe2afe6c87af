"""Decisions a CPU-second: the training environment against OpenSpiel's crazy_eights.

Both play uniform legal moves at two seats on one thread, and build an observation for each.
Needs the `train` and `bench` extras:  python benchmarks/whot_speed.py
"""

import random
import statistics
import time
from collections.abc import Callable

import pyspiel
import torch
from open_spiel.python.observation import make_observation

from playhall_bots.games.whot.dqn.training.baselines import any_action
from playhall_bots.games.whot.dqn.training.batched_rules import WhotSetup
from playhall_bots.games.whot.dqn.training.batched_whot import BatchedWhot
from playhall_games.whot.models import WhotRules

TABLES = 4096  # as `playhall train whot` has by default
SAMPLES = 5
SAMPLE_SECONDS = 1.0

Work = Callable[[], int]  # plays a little, and says how many decisions that was


def playhall() -> Work:
    games = BatchedWhot([WhotSetup(2, WhotRules())] * TABLES, torch.device("cpu"))

    @torch.inference_mode()  # as in training
    def step() -> int:
        observation, _ = games.observe()
        games.step(any_action(observation.legal))
        return TABLES

    return step


def open_spiel(in_place: bool) -> Work:
    """Its observer fills one array in place, where `observation_tensor` builds a list."""
    game = pyspiel.load_game("crazy_eights", {"players": 2})
    observer, rng = make_observation(game), random.Random(0)

    def one_game() -> int:
        state, decisions = game.new_initial_state(), 0
        while not state.is_terminal():
            if not state.is_chance_node():
                decisions += 1
                if in_place:
                    observer.set_from(state, state.current_player())
                else:
                    state.observation_tensor()
            state.apply_action(rng.choice(state.legal_actions()))  # its chance is uniform too
        return decisions

    return one_game


def rate(work: Work) -> float:
    started, decisions = time.process_time(), 0
    while (spent := time.process_time() - started) < SAMPLE_SECONDS:
        decisions += work()
    return decisions / spent


def main() -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    entrants = {
        "Playhall's batched Whot!": playhall(),
        "crazy_eights, observation_tensor": open_spiel(in_place=False),
        "crazy_eights, in-place observer": open_spiel(in_place=True),
    }
    # In turns, so that a busy moment on the machine falls on all of them.
    samples = [[rate(work) for work in entrants.values()] for _ in range(SAMPLES)]
    for name, rates in zip(entrants, zip(*samples, strict=True), strict=True):
        spread = f"{min(rates):,.0f} to {max(rates):,.0f}"
        print(f"{name:34} {statistics.median(rates):>9,.0f} decisions a CPU-second ({spread})")


if __name__ == "__main__":
    main()
