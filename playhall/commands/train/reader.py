"""`playhall train reader`"""

from pathlib import Path
from typing import Annotated

import typer


def reader(
    data: Annotated[
        Path, typer.Argument(help="The folder with talk_humans.jsonl and talk_labels.json.")
    ],
    out: Annotated[Path, typer.Option(help="The file to write.")] = Path("runs/reader.json"),
    seed: Annotated[int, typer.Option(min=0, help="Decides the written lines' wordings.")] = 0,
) -> None:
    """Fit the reader of typed talk to labelled lines."""
    from playhall_engine.reader_training.fitting import fit, save_weights
    from playhall_engine.reader_training.people import HELD_OUT, read_people
    from playhall_protocol.errors import PlayhallError

    if out.is_dir():
        raise PlayhallError(f"--out {out} is a folder; name a file")
    games = [lines for game, lines in read_people(data).items() if game not in HELD_OUT]
    print(f"Fitting to {sum(map(len, games))} lines from {len(games)} games", flush=True)
    save_weights(out, fit((line for lines in games for line in lines), seed))
    print(f"Wrote {out}")
