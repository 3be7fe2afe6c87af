"""`playhall train whot`"""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from playhall.extras import needs_train_extra

if TYPE_CHECKING:
    from playhall_bots.games.whot.dqn.training.run import DqnRun


class Device(StrEnum):
    AUTO = "auto"
    CPU = "cpu"
    CUDA = "cuda"


def whot(
    out: Annotated[
        Path, typer.Option(help="The folder for the weights, the checkpoint and the curve.")
    ] = Path("runs/whot"),
    moves: Annotated[int, typer.Option(min=1, help="Moves to play, by all seats.")] = 50_000_000,
    seed: Annotated[int, typer.Option(min=0, max=2**63 - 1, help="Decides the whole run.")] = 0,
    tables: Annotated[
        int, typer.Option(min=16, max=2**17, help="Games played at once. A GPU wants 32768.")
    ] = 4096,
    width: Annotated[
        int | None,
        typer.Option(min=8, max=2048, help="Units in each layer: 128, or as in --start."),
    ] = None,
    against: Annotated[
        Path | None, typer.Option(help="Train against these weights alone, at two seats.")
    ] = None,
    device: Annotated[Device, typer.Option(help="auto is CUDA when present.")] = Device.AUTO,
    start: Annotated[
        Path | None, typer.Option(help="Fine-tune these weights instead of starting afresh.")
    ] = None,
    preset: Annotated[
        list[str] | None, typer.Option(help="Train under this preset only. May be repeated.")
    ] = None,
    league: Annotated[
        list[Path] | None,
        typer.Option(help="Also play these weights, such as an exploiter's. May be repeated."),
    ] = None,
    hurry: Annotated[
        float,
        typer.Option(
            min=0,
            max=0.5,
            help="The cost of going to market by choice. In a race it is at least 0.015.",
        ),
    ] = 0.0,
) -> None:
    """Train the Whot! network. The same command carries on after an interruption."""
    from playhall_protocol.errors import PlayhallError

    try:
        import torch

        from playhall_bots.games.whot.dqn.training.run import DqnRun
        from playhall_bots.games.whot.dqn.training.settings import DqnSettings
        from playhall_bots.games.whot.dqn.training.torch_network import TorchQNetwork
    except ModuleNotFoundError as error:
        raise PlayhallError(needs_train_extra("training", error.name)) from None

    cuda = device != Device.CPU and torch.cuda.is_available()
    if device == Device.CUDA and not cuda:
        raise PlayhallError("torch finds no CUDA device; leave out --device to train on the CPU")
    if against and league:
        raise PlayhallError("--against trains against one file alone, so leave out --league")
    settings = DqnSettings(
        seed,
        moves,
        tables,
        width or (TorchQNetwork.load(start).width if start else 128),
        against=str(against) if against else None,
        start=str(start) if start else None,
        presets=tuple(preset or ()),
        league=tuple(map(str, league or ())),
        hurry=hurry,
    )
    if start:
        settings = settings.for_fine_tuning()
    run = DqnRun(settings, out, torch.device("cuda" if cuda else "cpu"))
    if run.moves:
        print(f"Carrying on from {run.moves:,} moves.")
    try:
        _train(run)
    except KeyboardInterrupt:
        run.save()
        print(f"Saved at {run.moves:,} moves. The same command carries on.")
        raise
    print(f"Play it with: playhall arena whot dqn:{run.weights} streak")


def _train(run: "DqnRun") -> None:
    from rich.console import Console
    from rich.progress import Progress

    from playhall_bots.games.whot.dqn.training.curve import win_rates

    console = Console(highlight=False)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Training", total=run.settings.moves, completed=run.moves)
        for point in run.rounds():
            progress.update(task, completed=run.moves)
            if point:
                rates = ", ".join(f"{rate:.1%} {label}" for label, rate in win_rates(point).items())
                line = f"{run.moves:>13,} moves {point['seconds']:>6.0f} s  {rates}"
                console.print(line, soft_wrap=True)
