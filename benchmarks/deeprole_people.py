"""How well `deeprole` names the evil pair in recorded games, before the last proposal.

    python benchmarks/deeprole_people.py GAMES.jsonl.gz --jobs 16

It fits the human model afresh without every fifth game, and scores those games. In all the games,
it counts the forecasts that rule out the truth.
"""

import argparse
import json
import math
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

from playhall_bots.catalogue import load_bot
from playhall_bots.common.built_in import SpectatorView
from playhall_bots.games.avalon.deeprole.deduction import Deduction
from playhall_bots.games.avalon.deeprole.player import DeepRoleBot
from playhall_bots.games.avalon.deeprole.setup import setup_for
from playhall_bots.games.avalon.people.examples import RecordedGame, examples_from, read_games
from playhall_bots.games.avalon.people.fitting import fit
from playhall_bots.games.avalon.people.model import HumanModel
from playhall_bots.games.avalon.people.networks import LIKELIHOOD_NETWORKS

HELD_OUT = 5  # one game in so many


def score(game: RecordedGame) -> dict[str, float]:
    started = time.process_time()
    forecasts: Any = DeepRoleBot.forecasts(
        SpectatorView("avalon", len(game.roles), game.rules, game.history)
    )
    truths = [
        sum(team["p"] for team in teams if tuple(team["evil"]) == game.evil) for teams in forecasts
    ]
    return {
        "right": tuple(forecasts[-2][0]["evil"]) == game.evil,
        "log_loss": -math.log(truths[-2]) if truths[-2] else math.inf,
        "under_1%": truths[-2] < 0.01,
        "ruled_out": truths.count(0),
        "cpu_seconds": time.process_time() - started,
    }


def use(model: HumanModel) -> None:
    Deduction.human_model = model


def report(name: str, scores: list[dict[str, float]]) -> None:
    means = {key: round(fmean(one[key] for one in scores), 4) for key in scores[0]}
    margin = 1.96 * stdev(one["log_loss"] for one in scores) / math.sqrt(len(scores))
    print(json.dumps({"games": name, "count": len(scores), **means, "log_loss_margin": margin}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", type=Path)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    games = list(read_games(options.records))
    fitted = (game for number, game in enumerate(games) if number % HELD_OUT)
    model = HumanModel(fit(examples_from(fitted, LIKELIHOOD_NETWORKS), LIKELIHOOD_NETWORKS))

    offer = load_bot("deeprole").offer
    held_out, rest = [], []
    for number, game in enumerate(games):
        votes = sum(event.type == "voted" for event in game.history)
        if votes >= 2 and not offer.objection("avalon", len(game.roles), vars(game.rules)):
            (rest if number % HELD_OUT else held_out).append(game)
    with ProcessPoolExecutor(options.jobs, initializer=use, initargs=(model,)) as pool:
        scores, groups = list(pool.map(score, held_out)), defaultdict(list)
        for game, scored in zip(held_out, scores, strict=True):
            groups[f"{len(game.roles)} seats"].append(scored)
            groups[setup_for(len(game.roles), game.rules).name].append(scored)
        for name, group in sorted(groups.items()):
            if len(group) > 1:
                report(name, group)
        scores += pool.map(score, rest)
    ruled_out = sum(one["ruled_out"] for one in scores)
    print(f"{ruled_out} forecasts in all {len(scores)} games rule out the truth")


if __name__ == "__main__":
    main()
