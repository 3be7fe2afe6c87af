"""`playhall backup` and `playhall copy-db`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from playhall.commands.serve import Config, Database


def backup(
    file: Annotated[Path, Argument(help="The new file to write.")],
    db: Database = None,
    config: Config = None,
) -> None:
    """Copy the SQLite database. Safe while the server is running."""
    from playhall_protocol.errors import PlayhallError
    from playhall_server.operations.settings import load_settings
    from playhall_server.storage.sqlite import back_up

    settings = load_settings({"db": db}, config)
    if settings.postgres_url:
        raise PlayhallError("back up PostgreSQL with its own pg_dump")
    back_up(settings.database, file)
    print(f"Copied {settings.database} to {file}. To use the copy: playhall serve --db {file}")


def copy_db(
    file: Annotated[Path, Argument(help="The SQLite file. Stop its server first.")],
    url: Annotated[str, Argument(help="An empty database: postgresql://...")],
) -> None:
    """Copy a SQLite database into PostgreSQL, whole."""
    import asyncio

    from playhall_protocol.errors import PlayhallError
    from playhall_server.app.backend import NEEDS_EXTRA

    try:
        from playhall_server.storage.transfer import copy_to_postgres
    except ModuleNotFoundError:
        raise PlayhallError(NEEDS_EXTRA) from None

    counts = asyncio.run(copy_to_postgres(file, url))
    print("Copied rows:", ", ".join(f"{table} {count}" for table, count in counts.items()))
