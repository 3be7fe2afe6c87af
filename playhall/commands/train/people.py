"""`playhall train sleuth` and `playhall train crowd`: fitting to people's games of Avalon."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from playhall.extras import needs_train_extra
from playhall_protocol.errors import PlayhallError

if TYPE_CHECKING:
    from playhall_bots.common.weights import Tensors
    from playhall_bots.games.avalon.people.examples import RecordedGame
    from playhall_bots.games.avalon.people.fitting import Progress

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
        bool,
        typer.Option(
            "--spare-crowd/--all-games", help="Leave out the games that crowd is fitted to."
        ),
    ] = True,
    shot_for: Annotated[
        Path | None, typer.Option(help="Fit only the shot, and keep the rest of these weights.")
    ] = None,
) -> None:
    """Fit sleuth's models of how people play and how their games turn out, and then its shot."""
    games = _read(data, out)
    from playhall_bots.games.avalon.people.examples import batched, examples_from
    from playhall_bots.games.avalon.people.fitting import fit
    from playhall_bots.games.avalon.people.model import HumanModel
    from playhall_bots.games.avalon.people.networks import FINDER_NETWORKS, WIDTHS
    from playhall_bots.games.avalon.sleuth import shot_training

    if spare_crowd and not (games := _unseen_by_crowd(games)):
        raise PlayhallError(f"{data} holds only one game, which is crowd's; add --all-games")
    print(f"Fitting to {len(games):,} games", flush=True)
    if shot_for:
        tensors = HumanModel.load(shot_for).tensors
    else:
        tensors = fit(examples_from(games, WIDTHS), WIDTHS, epochs, seed, _progress(epochs))

    model, shots = HumanModel(tensors), shot_training.came_to_a_shot(games)
    print(f"Fitting the shot to {len(shots):,} of them, and to games of its own", flush=True)
    examples = batched(shot_training.finder_examples(shots, model, seed))
    passes = max(1, epochs // 2)  # there is only one example in a game, so more would overfit
    finder = fit(examples, FINDER_NETWORKS, passes, seed, _progress(passes))
    _save(out, "sleuth", tensors | finder, games=len(games), epochs=epochs, seed=seed)


def crowd(
    data: Data, out: Out = Path("runs/crowd.safetensors"), epochs: Epochs = 6, seed: Seed = 0
) -> None:
    """Fit crowd to every fourth game, and give its log loss on the rest."""
    games = _read(data, out)
    from playhall_bots.games.avalon.people.examples import examples_from
    from playhall_bots.games.avalon.people.fitting import fit, log_losses
    from playhall_bots.games.avalon.people.networks import POLICY_NETWORKS

    fitted = games[::CROWD_SHARE]
    print(f"Fitting to {len(fitted):,} games", flush=True)
    examples = examples_from(fitted, POLICY_NETWORKS)
    tensors = fit(examples, POLICY_NETWORKS, epochs, seed, _progress(epochs))
    _save(out, "crowd", tensors, games=len(fitted), epochs=epochs, seed=seed)
    held_out = examples_from(_unseen_by_crowd(games), POLICY_NETWORKS)
    for network, count, loss, even in log_losses(tensors, held_out):
        print(f"{network}: log loss {loss:.3f} on {count:,} held-out moves; at random {even:.3f}")


def _read(data: Path, out: Path) -> list["RecordedGame"]:
    """Return the games, or raise whatever would stop the fit."""
    from playhall_bots.games.avalon.people.examples import read_games

    if out.is_dir():
        raise PlayhallError(f"--out should name a file, and {out} is a folder")
    games = list(read_games(data))
    if not games:
        raise PlayhallError(f"{data} holds no Avalon games")
    try:
        import torch  # noqa: F401
    except ModuleNotFoundError as error:
        raise PlayhallError(needs_train_extra("training", error.name)) from None
    return games


def _unseen_by_crowd(games: list["RecordedGame"]) -> list["RecordedGame"]:
    return [game for number, game in enumerate(games) if number % CROWD_SHARE]


def _progress(epochs: int) -> "Progress":
    return lambda network, epoch, loss: print(
        f"{network}: epoch {epoch} of {epochs}, log loss {loss:.4f}", flush=True
    )


def _save(out: Path, bot: str, tensors: "Tensors", **notes: int) -> None:
    from playhall_bots.common.weights import save_weights
    from playhall_bots.games.avalon.people.networks import LAYOUT

    try:
        save_weights(out, bot, LAYOUT, tensors, {name: str(one) for name, one in notes.items()})
    except OSError as error:
        raise PlayhallError(f"cannot write {out}: {error.strerror}") from None
    print(f"Wrote {out}")
