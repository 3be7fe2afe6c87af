"""How well `sleuth` reads people whose games it was not fitted to.

    python benchmarks/sleuth_people.py GAMES.jsonl.gz

It fits a model as `playhall train sleuth` does, but without every fifth game and without two
whole role sets. Each of those games is scored on the forecast after its second-to-last vote.
"""

import argparse
import math
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, stdev

import numpy as np

from playhall_bots.common.arrays import Floats
from playhall_bots.games.avalon.forecasts import forecast_points
from playhall_bots.games.avalon.people.examples import RecordedGame, examples_from, read_games
from playhall_bots.games.avalon.people.fitting import fit
from playhall_bots.games.avalon.people.model import HumanModel
from playhall_bots.games.avalon.people.networks import LIKELIHOOD_NETWORKS
from playhall_bots.games.avalon.people.roles import evil_members, evil_teams
from playhall_bots.games.avalon.sleuth.belief import public_belief
from playhall_protocol.errors import PlayhallError

# Without Percival, Morgana is a plain minion, so these two are the same game.
UNSEEN_ROLES = ({"merlin", "assassin"}, {"merlin", "assassin", "morgana"})
BANDS = (0, 0.1, 0.3, 0.5, 0.7, 0.9)


@dataclass(frozen=True)
class Score:
    right: bool
    log_loss: float
    confidence: float  # in the team that it named
    logic_loss: float  # of equal chances for all the teams that the fail counts allow
    suspicion: Floats  # [seat]
    evil: Floats  # [seat]


def score(game: RecordedGame, model: HumanModel) -> Score:
    seats = len(game.roles)
    history = list(forecast_points(game.history))[-2]
    chances = public_belief(seats, game.rules, history, model).evil_chances()
    truth = evil_teams(seats).index(game.evil)
    return Score(
        right=int(chances.argmax()) == truth,
        log_loss=-math.log(chances[truth]),
        confidence=float(chances.max()),
        logic_loss=math.log(np.count_nonzero(chances)),
        suspicion=chances @ evil_members(seats),
        evil=evil_members(seats)[truth],
    )


def with_margin(values: list[float], style: str) -> str:
    margin = 1.96 * stdev(values) / math.sqrt(len(values))
    return f"{fmean(values):{style}} ± {margin:{style}}"


def print_scores(groups: dict[str, list[Score]]) -> None:
    print("| Games | Count | Right | Its confidence | Log loss | Logic alone |")
    for name, scores in sorted(groups.items()):
        if len(scores) >= 30:
            right = with_margin([one.right for one in scores], ".1%")
            confidence = fmean(one.confidence for one in scores)
            loss = with_margin([one.log_loss for one in scores], ".2f")
            logic = fmean(one.logic_loss for one in scores)
            print(f"| {name} | {len(scores)} | {right} | {confidence:.1%} | {loss} | {logic:.2f} |")


def print_calibration(by_size: dict[int, list[Score]]) -> None:
    print(f"\nSeats' chances of being evil, said / found, in bands from {BANDS}")
    for seats, scores in sorted(by_size.items()):
        said = np.concatenate([one.suspicion for one in scores])
        found = np.concatenate([one.evil for one in scores])
        band = np.digitize(said, BANDS)
        cells = [
            f"{said[band == index].mean():.0%} / {found[band == index].mean():.0%}"
            for index in np.unique(band)
        ]
        print(f"| {seats} | {' | '.join(cells)} |")


def main(data: Path) -> None:
    fitted, held_out = [], []
    for number, game in enumerate(read_games(data)):
        unseen = set(game.rules.roles) in UNSEEN_ROLES
        (held_out if unseen or number % 5 == 0 else fitted).append((number, game))
    print(f"Fitting to {len(fitted):,} games", flush=True)
    examples = examples_from((game for _, game in fitted), LIKELIHOOD_NETWORKS)
    model = HumanModel(fit(examples, LIKELIHOOD_NETWORKS))

    groups: dict[str, list[Score]] = defaultdict(list)
    by_size: dict[int, list[Score]] = defaultdict(list)
    # In order of cast, so that each cast's deals are listed only once.
    for number, game in sorted(held_out, key=lambda pair: sorted(pair[1].roles)):
        if len(list(forecast_points(game.history))) < 2:
            continue
        seats, scored = len(game.roles), score(game, model)
        if set(game.rules.roles) in UNSEEN_ROLES:
            groups[f"Unseen role sets, {seats:2} seats"].append(scored)
        if number % 5 == 0:
            groups[f"{seats:2} seats"].append(scored)
            by_size[seats].append(scored)
            if seats == 5:
                groups[f"Five with {', '.join(game.rules.roles) or 'no roles'}"].append(scored)
    print_scores(groups)
    print_calibration(by_size)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    try:
        main(parser.parse_args().data)
    except PlayhallError as error:
        parser.exit(1, f"{error}\n")
