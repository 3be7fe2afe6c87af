"""`dqn` under each preset and size, against `streak` and against another network.

python benchmarks/whot_by_preset.py [--games 2000] [--preset NAME] [--weights FILE] [--rival FILE]

It needs the train extra, and uses a GPU if there is one. These are training's batched games, which
the tests hold to the real ones move for move. They end with the deal, so under a knockout a win is
surviving one.
"""

from pathlib import Path
from typing import Annotated

import torch
import typer

from playhall_bots.arena.reports.intervals import estimate
from playhall_bots.games.whot.dqn.network import shipped_for
from playhall_bots.games.whot.dqn.training.batched_rules import WhotSetup
from playhall_bots.games.whot.dqn.training.evaluation import DqnMatchup, Evaluation
from playhall_bots.games.whot.dqn.training.league import SeatPolicy, find_presets
from playhall_bots.games.whot.dqn.training.torch_network import TorchQNetwork
from playhall_games.whot import WHOT_GAME
from playhall_games.whot.models import WhotRules

GAMES_AT_A_TABLE = 10
DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def cell(wins: torch.Tensor | None) -> str:
    """Format a win rate and its margin, from the wins at each table."""
    if wins is None:
        return ""
    rate = estimate(wins.tolist(), [GAMES_AT_A_TABLE] * len(wins))
    return f"{100 * rate.win_rate:.1f} ± {50 * (rate.ci95[1] - rate.ci95[0]):.1f}"


def figures(table: WhotSetup, weights: Path, rival: Path | None, games: int) -> str:
    """Return the cells for an even share and for the wins against each opponent."""
    matchups = {"streak": DqnMatchup(table, SeatPolicy.STREAK)}
    if rival:
        matchups["rival"] = DqnMatchup(table, SeatPolicy.RIVAL)
    model, other = (
        TorchQNetwork.load(weights).to(DEVICE),
        TorchQNetwork.load(rival).to(DEVICE) if rival else None,
    )
    evaluation = Evaluation(model, other, matchups, games // GAMES_AT_A_TABLE, DEVICE)
    wins = evaluation.wins(GAMES_AT_A_TABLE)
    even = (table.seats - 1 if table.rules.knockout else 1) / table.seats
    return f"{100 * even:.1f} | {cell(wins['streak'])} | {cell(wins.get('rival'))}"


def main(
    games: Annotated[int, typer.Option(min=2 * GAMES_AT_A_TABLE)] = 2_000,
    preset: Annotated[list[str] | None, typer.Option(help="By default, all.")] = None,
    weights: Annotated[Path | None, typer.Option(help="By default, what dqn would use.")] = None,
    seats: Annotated[int | None, typer.Option(help="By default, every size.")] = None,
    rival: Annotated[Path | None, typer.Option(help="Another network's file.")] = None,
    seed: int = 2026,
) -> None:
    print("| Preset | Seats | Even share | v streak | v rival |\n|---|---|---|---|---|")
    for chosen in find_presets(preset or ()) or WHOT_GAME.offer.presets:
        rules = WhotRules.model_validate(chosen.rules)
        for size in range(chosen.min_seats, chosen.max_seats + 1):
            if seats in (None, size):
                torch.manual_seed(seed)
                row = figures(WhotSetup(size, rules), weights or shipped_for(rules), rival, games)
                print(f"| {chosen.name} | {size} | {row} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
