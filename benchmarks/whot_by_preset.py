"""`dqn` under each preset and size, against `streak` and against the general network.

python benchmarks/whot_by_preset.py [--games 2000] [--preset NAME] [--weights FILE] [--rival FILE]

It needs the train extra: these are training's batched games, which the tests hold to the real ones
move for move. They end with the deal, so under a knockout a win is surviving one.
"""

from pathlib import Path
from typing import Annotated

import torch
import typer

from playhall_bots.arena.standings import estimate
from playhall_bots.games.whot.dqn.network import GENERAL, shipped_for
from playhall_bots.games.whot.dqn.training.evaluation import Evaluation, Trial
from playhall_bots.games.whot.dqn.training.league import Player, find_presets
from playhall_bots.games.whot.dqn.training.model import Model
from playhall_bots.games.whot.dqn.training.tables import Table
from playhall_games.whot import WHOT_GAME
from playhall_games.whot.models import WhotRules

GAMES_AT_A_TABLE = 10
CPU = torch.device("cpu")


def cell(wins: torch.Tensor | None) -> str:
    """From the wins at each table."""
    if wins is None:
        return ""
    rate = estimate(wins.tolist(), [GAMES_AT_A_TABLE] * len(wins))
    return f"{rate.win_rate:.1%} ({100 * rate.ci95[0]:.1f}–{100 * rate.ci95[1]:.1f})"


def figures(table: Table, weights: Path, rival: Path, games: int) -> str:
    """An even share, then its wins against each opponent. A network does not play itself."""
    trials = {"streak": Trial(table, Player.STREAK)}
    if weights != rival:
        trials["rival"] = Trial(table, Player.RIVAL)
    tables = games // GAMES_AT_A_TABLE
    evaluation = Evaluation(Model.load(weights), Model.load(rival), trials, tables, CPU)
    wins = evaluation.wins(GAMES_AT_A_TABLE)
    even = (table.seats - 1 if table.rules.knockout else 1) / table.seats
    return f"{even:.1%} | {cell(wins['streak'])} | {cell(wins.get('rival'))}"


def main(
    games: Annotated[int, typer.Option(min=2 * GAMES_AT_A_TABLE)] = 2_000,
    preset: Annotated[list[str] | None, typer.Option(help="By default, all.")] = None,
    weights: Annotated[Path | None, typer.Option(help="By default, what dqn would use.")] = None,
    seats: Annotated[int | None, typer.Option(help="By default, every size.")] = None,
    rival: Path = GENERAL,
    seed: int = 2026,
) -> None:
    print("| Preset | Seats | Even share | v streak | v rival |\n|---|---|---|---|---|")
    for chosen in find_presets(preset or ()) or WHOT_GAME.offer.presets:
        rules = WhotRules.model_validate(chosen.rules)
        for size in range(chosen.min_seats, chosen.max_seats + 1):
            if seats in (None, size):
                torch.manual_seed(seed)
                row = figures(Table(size, rules), weights or shipped_for(size, rules), rival, games)
                print(f"| {chosen.name} | {size} | {row} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
