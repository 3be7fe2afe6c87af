"""`playhall train sleuth` and `playhall train crowd`: fitting to people's games of Avalon."""

from pathlib import Path
from typing import Annotated

import typer

from playhall.extras import needs_train_extra
from playhall_protocol.errors import PlayhallError

Data = Annotated[Path, typer.Argument(help="Avalon records, plain or gzipped.")]
Out = Annotated[Path, typer.Option(help="The file to write. Play from it as BOT:FILE.")]
Epochs = Annotated[int, typer.Option(min=1, help="Passes over the games.")]
Seed = Annotated[int, typer.Option(min=0, max=2**31, help="Decides the whole fit.")]

CROWD_SHARE = 4  # crowd, which judges sleuth, is fitted to one game in this many


def sleuth(
    data: Data,
    out: Out = Path("runs/sleuth.safetensors"),
    epochs: Epochs = 10,
    seed: Seed = 0,
    spare_crowd: Annotated[
        bool, typer.Option("--spare-crowd", help="Leave out the games that crowd is fitted to.")
    ] = False,
) -> None:
    """Fit sleuth's models of how people play, and of how their games turn out."""
    _train("sleuth", data, out, epochs, seed, spare_crowd=spare_crowd)


def crowd(
    data: Data, out: Out = Path("runs/crowd.safetensors"), epochs: Epochs = 6, seed: Seed = 0
) -> None:
    """Fit crowd to every fourth game, and give its log loss on the rest."""
    _train("crowd", data, out, epochs, seed, spare_crowd=False)


def _train(bot: str, data: Path, out: Path, epochs: int, seed: int, *, spare_crowd: bool) -> None:
    from playhall_bots.common.weights import save_weights
    from playhall_bots.games.avalon.people.examples import examples_from, read_games
    from playhall_bots.games.avalon.people.networks import LAYOUT, POLICY_NETWORKS, WIDTHS

    if out.is_dir():
        raise PlayhallError(f"--out should name a file, and {out} is a folder")
    games = list(read_games(data))
    if not games:
        raise PlayhallError(f"{data} holds no Avalon games")
    try:
        from playhall_bots.games.avalon.people.fitting import fit, log_losses
    except ModuleNotFoundError as error:
        raise PlayhallError(needs_train_extra("training", error.name)) from None

    others = [game for number, game in enumerate(games) if number % CROWD_SHARE]
    if bot == "crowd":
        networks, fitted, held_out = POLICY_NETWORKS, games[::CROWD_SHARE], others
    else:
        networks, fitted, held_out = tuple(WIDTHS), others if spare_crowd else games, []

    def progress(network: str, epoch: int, loss: float) -> None:
        print(f"{network}: epoch {epoch} of {epochs}, log loss {loss:.4f}", flush=True)

    print(f"Fitting to {len(fitted):,} games", flush=True)
    tensors = fit(examples_from(fitted, networks), networks, epochs, seed, progress)
    notes = {"games": str(len(fitted)), "epochs": str(epochs), "seed": str(seed)}
    try:
        save_weights(out, bot, LAYOUT, tensors, notes)
    except OSError as error:
        raise PlayhallError(f"cannot write {out}: {error.strerror}") from None
    print(f"Wrote {out}")
    for network, count, loss, even in log_losses(tensors, examples_from(held_out, networks)):
        print(f"{network}: log loss {loss:.3f} on {count:,} held-out moves; at random {even:.3f}")
