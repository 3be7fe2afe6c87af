"""`playhall train avalon`"""

import time
from pathlib import Path
from typing import Annotated

import typer

from playhall.extras import needs_train_extra
from playhall_protocol.errors import PlayhallError


def avalon(
    seats: Annotated[int, typer.Option(help="5 or 6.")] = 5,
    roles: Annotated[
        str, typer.Option(help="The named roles, with commas; '' for The Resistance.")
    ] = "merlin,assassin",
    out: Annotated[
        Path | None,
        typer.Option(help="The file to write.", show_default="where deeprole looks for it"),
    ] = None,
    device: Annotated[str, typer.Option(help="cpu, cuda, or auto for CUDA if present.")] = "auto",
    seed: Annotated[int, typer.Option(min=0, max=2**31)] = 0,
    rounds: Annotated[int, typer.Option(min=1, help="Passes back through the stages.")] = 2,
    situations: Annotated[
        int, typer.Option(min=1, max=100_000, help="Solved for each stage and round.")
    ] = 2000,
    iterations: Annotated[int, typer.Option(min=1, help="Of CFR+, in each of those solves.")] = 50,
    steps: Annotated[int, typer.Option(min=1, help="Of fitting, after each stage.")] = 200,
) -> None:
    """Train deeprole's value network for one table. Run it again to resume."""
    from playhall_bots.games.avalon.deeprole.setup import setup_for
    from playhall_bots.games.avalon.deeprole.tables import user_folder
    from playhall_games.avalon import AVALON

    rules = AVALON.parse_rules(seats, {"roles": roles.replace(",", " ").split()})
    setup = setup_for(seats, rules)
    out = out or user_folder() / f"{setup.name}.safetensors"
    if out.is_dir():
        raise PlayhallError(f"--out names a file to write, but {out} is a folder")
    try:
        from playhall_bots.games.avalon.deeprole.training.run import (
            DeepRoleSettings,
            Training,
            pick_device,
        )
    except ModuleNotFoundError as error:
        raise PlayhallError(needs_train_extra("training", error.name)) from None

    settings = DeepRoleSettings(seed, rounds, situations, iterations, steps)
    try:
        training = Training(setup, settings, pick_device(device), out)
        started, total = time.monotonic(), len(training.tasks)
        verb = "Resuming" if training.done else "Training"
        print(f"{verb} on {training.device}, with checkpoints in {training.folder}", flush=True)
        for report in training.run():
            seconds = time.monotonic() - started
            print(f"[{training.done}/{total}] {seconds:.0f} s: {report}", flush=True)
    except OSError as error:
        raise PlayhallError(f"cannot write {out}: {error.strerror}") from None
    print(f"Wrote {out}")
