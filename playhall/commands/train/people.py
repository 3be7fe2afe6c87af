"""`playhall train sleuth` and `playhall train crowd`: fitting to people's games of Avalon."""

from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from playhall.extras import needs_train_extra
from playhall_protocol.errors import PlayhallError

if TYPE_CHECKING:
    from playhall_bots.common.weights import Tensors
    from playhall_bots.games.avalon.people.examples import Game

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
    from playhall_bots.games.avalon.people.networks import WIDTHS

    games = _read(data, out)
    if spare_crowd:
        del games[::CROWD_SHARE]
    _fit("sleuth", WIDTHS, games, out, epochs, seed)


def crowd(
    data: Data, out: Out = Path("runs/crowd.safetensors"), epochs: Epochs = 6, seed: Seed = 0
) -> None:
    """Fit crowd to every fourth game, and give its log loss on the rest."""
    from playhall_bots.games.avalon.people.examples import examples_from
    from playhall_bots.games.avalon.people.networks import POLICY

    games = _read(data, out)
    tensors = _fit("crowd", POLICY, games[::CROWD_SHARE], out, epochs, seed)
    from playhall_bots.games.avalon.people.fitting import log_losses

    del games[::CROWD_SHARE]
    for network, count, loss, even in log_losses(tensors, examples_from(games, POLICY)):
        print(f"{network}: log loss {loss:.3f} on {count:,} held-out moves; at random {even:.3f}")


def _read(data: Path, out: Path) -> list["Game"]:
    from playhall_bots.games.avalon.people.examples import read_games

    if out.is_dir():
        raise PlayhallError(f"--out should name a file, and {out} is a folder")
    games = list(read_games(data))
    if not games:
        raise PlayhallError(f"{data} holds no Avalon games")
    return games


def _fit(
    bot: str, networks: Collection[str], games: list["Game"], out: Path, epochs: int, seed: int
) -> "Tensors":
    from playhall_bots.common.weights import save_weights
    from playhall_bots.games.avalon.people.examples import examples_from
    from playhall_bots.games.avalon.people.networks import LAYOUT

    try:
        from playhall_bots.games.avalon.people.fitting import Settings, fit
    except ModuleNotFoundError as error:
        raise PlayhallError(needs_train_extra("training", error.name)) from None

    def progress(network: str, epoch: int, loss: float) -> None:
        print(f"{network}: epoch {epoch} of {epochs}, log loss {loss:.4f}", flush=True)

    print(f"Fitting to {len(games):,} games", flush=True)
    tensors = fit(examples_from(games, networks), Settings(epochs, seed), progress, networks)
    notes = {"games": str(len(games)), "epochs": str(epochs), "seed": str(seed)}
    try:
        save_weights(out, bot, LAYOUT, tensors, notes)
    except OSError as error:
        raise PlayhallError(f"cannot write {out}: {error.strerror}") from None
    print(f"Wrote {out}")
    return tensors
