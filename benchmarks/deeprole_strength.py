"""How often a lone `logic` wins among `deeprole` bots, whole or with a part taken out.

    python benchmarks/deeprole_strength.py whole no-network no-deduction --games 4000

The games are the arena's, played by the real bot. They run side by side so that their solves can
be batched with torch, which makes this quick on a GPU. On a CPU it is no faster than the arena.
"""

import argparse
import json
import multiprocessing
import os
import queue
import threading
import traceback
from collections import defaultdict
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import numpy as np
import torch

from playhall_bots.arena.match import GameSummary, Match
from playhall_bots.arena.reports.standings import Standings
from playhall_bots.catalogue import load_bot
from playhall_bots.common.arrays import Floats
from playhall_bots.games.avalon.deeprole.deduction import Deduction
from playhall_bots.games.avalon.deeprole.planner import iterations_for
from playhall_bots.games.avalon.deeprole.player import DeepRoleBot
from playhall_bots.games.avalon.deeprole.setup import RoleSetup, setup_for
from playhall_bots.games.avalon.deeprole.solver import solve
from playhall_bots.games.avalon.deeprole.stages import Stage
from playhall_bots.games.avalon.deeprole.training.run import pick_device
from playhall_bots.games.avalon.deeprole.training.situations import torch_backend
from playhall_bots.games.avalon.deeprole.tree import Decisions, Leaf, Tree
from playhall_bots.games.avalon.deeprole.values import HeuristicValues, ValueNetwork
from playhall_games.avalon.models import AvalonRules

SIDE_BY_SIDE = 1000  # games, each in a thread


class NoDeduction(Deduction):
    """Every solve starts from the opening belief."""

    def _posterior(self) -> Floats:
        return self.belief


class NoHumanModel(Deduction):
    prior_log_odds, min_log_odds = 500.0, -np.inf


class HumanModelOnly(Deduction):
    prior_log_odds = -500.0


VARIANTS = {
    "whole": Deduction,
    "no-network": Deduction,
    "no-deduction": NoDeduction,
    "no-human-model": NoHumanModel,
    "human-model-only": HumanModelOnly,
}


class Batcher:
    """A planner that holds each game up until all of them wait, then solves the earliest stage."""

    def __init__(self, setup: RoleSetup, leaf: Leaf, device: torch.device) -> None:
        self._setup, self._leaf, self._backend = setup, leaf, torch_backend(device)
        self._asked: queue.SimpleQueue[tuple[Stage, Floats, Future[Decisions]] | None]
        self._asked = queue.SimpleQueue()
        self._game = threading.local()

    def plan(self, stage: Stage, belief: Floats) -> Decisions:
        answers: dict[Stage, Future[Decisions]] = vars(self._game).setdefault("answers", {})
        if stage not in answers:  # a game meets each stage once, and its seats all agree
            answers[stage] = Future()
            self._asked.put((stage, belief, answers[stage]))
        return answers[stage].result()

    def game_over(self) -> None:
        vars(self._game).clear()
        self._asked.put(None)

    def serve(self, games: int) -> None:
        waiting = defaultdict(list)

        def hear_one() -> None:
            if request := self._asked.get():
                waiting[request[0]].append(request[1:])

        for _ in range(games):
            hear_one()
        while waiting:
            stage = min(waiting)
            beliefs, answers = zip(*waiting.pop(stage), strict=True)
            tree = Tree(self._setup, stage, self._backend)
            batch = self._backend.floats(np.array(beliefs))
            solution = solve(tree, batch, self._leaf, iterations_for(self._setup))
            parts = [part.cpu().numpy() for part in solution.strategy]
            for row, answer in enumerate(answers):
                answer.set_result(Decisions(*(part[row : row + 1] for part in parts)))
                hear_one()  # woken together, the threads would fight over the interpreter


def play(match: Match, variant: str, numbers: range) -> list[GameSummary]:
    torch.set_num_threads(1)
    assert isinstance(match.rules, AvalonRules)
    setup, device = setup_for(len(match.bots), match.rules), pick_device("auto")
    backend, network = torch_backend(device), DeepRoleBot.networks()[setup.name]
    weights = {name: backend.floats(tensor) for name, tensor in network.weights.items()}
    leaf: Leaf = ValueNetwork(network.setup, backend, weights)
    if variant == "no-network":
        leaf = HeuristicValues(setup, backend)
    batcher = Batcher(setup, leaf, device)

    class Batched(DeepRoleBot):
        @classmethod
        def new_deduction(cls, seats: int, rules: AvalonRules) -> Deduction:
            return VARIANTS[variant](setup, batcher.plan)

    classes = [Batched if bot == "deeprole" else load_bot(bot).bot_class for bot in match.bots]

    def play_one(number: int) -> GameSummary:
        try:
            return match.play(number, classes)
        finally:
            batcher.game_over()

    with ThreadPoolExecutor(len(numbers)) as threads:
        outcomes = threads.map(play_one, numbers)
        try:
            batcher.serve(len(numbers))
        except BaseException:
            traceback.print_exc()
            os._exit(1)  # the games would wait for their solves for ever
        return list(outcomes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="+", choices=VARIANTS)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seats", type=int, default=5)
    parser.add_argument("--roles", default="merlin,assassin")
    parser.add_argument("--lone", default="logic", help="the bot in the one other seat")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    rules = AvalonRules(roles=options.roles.replace(",", " ").split())
    bots = (options.lone, *["deeprole"] * (options.seats - 1))
    match = Match("avalon", rules, bots, options.games, options.seed)
    games = range(options.games)
    shares = [games[first : first + SIDE_BY_SIDE] for first in games[::SIDE_BY_SIDE]]

    with ProcessPoolExecutor(options.jobs, multiprocessing.get_context("spawn")) as pool:
        runs = {name: pool.map(partial(play, match, name), shares) for name in options.variants}
        for name, played in runs.items():
            standings = Standings(match)
            for outcomes in played:
                for outcome in outcomes:
                    standings.add(outcome)
            report = standings.report().model_dump()
            lone = {key: report["bots"][0][key] for key in ("bot", "win_rate", "ci95")}
            print(json.dumps({"variant": name, **lone, "good": report["good"]}), flush=True)


if __name__ == "__main__":
    main()
