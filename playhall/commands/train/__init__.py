"""`playhall train`."""

import typer

from playhall.commands.train.avalon import avalon
from playhall.commands.train.ngram import ngram
from playhall.commands.train.people import crowd, sleuth
from playhall.commands.train.reader import reader
from playhall.commands.train.whot import whot

train = typer.Typer(help="Make a built-in bot's weights again.", no_args_is_help=True)
train.command()(whot)
train.command()(avalon)
train.command()(ngram)
train.command()(sleuth)
train.command()(crowd)
train.command()(reader)
