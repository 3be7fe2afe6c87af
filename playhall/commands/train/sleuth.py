"""`playhall train sleuth`"""

from pathlib import Path
from typing import Annotated

import typer

from playhall.extras import needs_train_extra


def sleuth(
    data: Annotated[Path, typer.Argument(help="Avalon records, plain or gzipped.")],
    out: Annotated[
        Path, typer.Option(help="The file to write. Play from it as sleuth:FILE.")
    ] = Path("runs/sleuth.safetensors"),
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the games.")] = 10,
    seed: Annotated[int, typer.Option(min=0, max=2**31, help="Decides the whole fit.")] = 0,
) -> None:
    """Fit sleuth's model of how people propose, vote and fail quests."""
    from playhall_bots.games.avalon.sleuth.examples import examples_from, read_games
    from playhall_protocol.errors import PlayhallError

    if out.is_dir():
        raise PlayhallError(f"--out should name a file, and {out} is a folder")
    games = list(read_games(data))
    if not games:
        raise PlayhallError(f"{data} holds no Avalon games")
    try:
        from playhall_bots.games.avalon.sleuth.fitting import Settings, fit
    except ModuleNotFoundError as error:
        raise PlayhallError(needs_train_extra("training", error.name)) from None

    def progress(network: str, epoch: int, loss: float) -> None:
        print(f"{network}: epoch {epoch} of {epochs}, log loss {loss:.4f}", flush=True)

    print(f"Fitting to {len(games):,} games", flush=True)
    model = fit(examples_from(games), Settings(epochs, seed), progress)
    try:
        model.save(out, {"games": str(len(games)), "epochs": str(epochs), "seed": str(seed)})
    except OSError as error:
        raise PlayhallError(f"cannot write {out}: {error.strerror}") from None
    print(f"Wrote {out}")
