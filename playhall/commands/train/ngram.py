"""`playhall train ngram`"""

from pathlib import Path
from typing import Annotated

import typer


def ngram(
    data: Annotated[
        list[Path] | None,
        typer.Argument(help="Recorded people: .jsonl files, or folders of them."),
    ] = None,
    out: Annotated[
        Path, typer.Option(help="The file to write. Play from it as ngram:FILE.")
    ] = Path("runs/ngram.safetensors"),
    whot_games: Annotated[
        int, typer.Option(min=1, help="Games of Whot! to learn from, against the baselines.")
    ] = 8000,
    seed: Annotated[int, typer.Option(min=0, help="Decides the batches and the deals.")] = 0,
) -> None:
    """Fit what `ngram` expects of a stranger to recorded people."""
    from playhall_bots.games.duel.ngram.fitting import fit_duel
    from playhall_bots.games.duel.ngram.people import find_files, read_people
    from playhall_bots.games.duel.ngram.prior import Prior, save_prior, shipped_prior
    from playhall_bots.games.whot.ngram.fitting import Baselines, fit_biases, fit_value_network
    from playhall_bots.games.whot.streak import StreakBot
    from playhall_bots.random_bot import RandomBot
    from playhall_games.duel.models import CHOICES
    from playhall_protocol.errors import PlayhallError

    if not data:
        raise PlayhallError(
            "name the files of recorded people, or their folder: playhall train ngram PATH "
            "(docs/ngram.md gives the format and the sources)"
        )
    if out.is_dir():
        raise PlayhallError(f"--out {out} is a folder; name a file")
    people = [person for file in find_files(data) for person in read_people(file)]
    duels = {}
    for game, choices in CHOICES.items():
        if players := [person for person in people if person.game == game]:
            print(f"{game}: fitting to {len(players)} people", flush=True)
            duels[game] = fit_duel(players, len(choices), seed)
        else:
            print(f"{game}: nobody in the data plays it, so the shipped prior is kept")
            duels[game] = shipped_prior().duels[game]
    print(f"whot: playing {whot_games} games", flush=True)
    baselines: Baselines = {StreakBot: 0.8, RandomBot: 0.2}
    biases = fit_biases(baselines, whot_games // 10, seed)
    value_network = fit_value_network(baselines, whot_games, biases, seed)
    save_prior(out, Prior(duels, biases, value_network))
    print(f"Wrote {out}")
