"""Where the networks are kept, and the tables that they are for. This loads no network."""

import contextlib
import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from platformdirs import user_data_path

from playhall_games.avalon.models import AvalonRules
from playhall_protocol.errors import PlayhallError
from playhall_protocol.offers import BotOffer, TablePattern

SHIPPED = Path(__file__).with_name("networks")

Table = tuple[int, AvalonRules]  # its seats and its rules
BAD_NOTES = (KeyError, TypeError, ValueError, PlayhallError)
_LONGEST_HEADER = 2**20


def user_folder() -> Path:
    """Return the folder for a user's own networks."""
    data = os.environ.get("PLAYHALL_DATA_DIR") or user_data_path("playhall", appauthor=False)
    return Path(data).expanduser() / "deeprole"


def network_files(folder: Path) -> tuple[Path, ...]:
    return tuple(sorted(folder.glob("*.safetensors")))


def table_in(notes: Mapping[str, str]) -> Table:
    """Return the table that a network's notes name. Bad notes raise one of `BAD_NOTES`."""
    seats, rules = int(notes["seats"]), AvalonRules.model_validate_json(notes["rules"])
    rules.check_seats(seats)
    return seats, rules


def with_tables(offer: BotOffer, tables: Iterable[Table]) -> BotOffer:
    casts = dict.fromkeys((seats, tuple(sorted(rules.roles))) for seats, rules in tables)
    patterns = (TablePattern(seats=seats, rules={"roles": [*roles]}) for seats, roles in casts)
    return offer.model_copy(update={"tables": tuple(patterns)})


def with_tables_on_disk(offer: BotOffer) -> BotOffer:
    """Add the tables that the files' headers name. Loading the bot reports any damaged file."""
    tables = []
    for path in (*network_files(SHIPPED), *network_files(user_folder())):
        with contextlib.suppress(OSError, *BAD_NOTES):
            tables.append(table_in(_notes(path)))
    return with_tables(offer, tables)


def _notes(path: Path) -> Mapping[str, str]:
    """Read the notes in a file's header. The safetensors library would import numpy to do so."""
    with path.open("rb") as file:
        length = min(int.from_bytes(file.read(8), "little"), _LONGEST_HEADER)
        notes: Mapping[str, str] = json.loads(file.read(length))["__metadata__"]
    return notes
