"""The `playhall` command."""

import os
import sys
from typing import Annotated

import typer

from playhall.commands.admin import admin
from playhall.commands.arena.command import arena
from playhall.commands.backup import backup, copy_db
from playhall.commands.bot import bot
from playhall.commands.check import check
from playhall.commands.play import play
from playhall.commands.review.command import review
from playhall.commands.serve import serve
from playhall.commands.train import train
from playhall.commands.workers import workers

app = typer.Typer(
    help="Play hidden-information games with friends and bots, and write a bot of your own.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # the boxed help shows every flag as taking a <bool>
)
app.command()(serve)
app.command()(play)
app.command()(bot)
app.command()(workers)
app.command()(arena)
app.command()(check)
app.command()(review)
app.command()(backup)
app.command()(copy_db)
app.add_typer(admin, name="admin")
app.add_typer(train, name="train")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"playhall {version('playhall')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    try:
        app(prog_name="playhall")
    except Exception as error:
        from playhall_engine.installed import UnknownGame, installed
        from playhall_protocol.errors import PlayhallError

        if os.environ.get("PLAYHALL_DEBUG"):
            raise
        if isinstance(error, UnknownGame):
            sys.exit("\n".join(f"playhall: {line}" for line in (error, *installed().faults)))
        if isinstance(error, PlayhallError | OSError):
            sys.exit(f"playhall: {error}")
        sys.exit(f"playhall: unexpected {error!r}. Set PLAYHALL_DEBUG=1 to see where.")
