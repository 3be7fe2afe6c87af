"""`playhall backup`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from playhall.commands.serve import Config, Database


def backup(
    file: Annotated[Path, Argument(help="The new file to write.")],
    db: Database = None,
    config: Config = None,
) -> None:
    """Copy the database. Safe while the server is running."""
    from playhall_server.settings import load_settings
    from playhall_server.storage.sqlite import back_up

    database = load_settings({"db": db}, config).database
    back_up(database, file)
    print(f"Copied {database} to {file}. To use the copy: playhall serve --db {file}")
