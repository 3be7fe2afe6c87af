"""`--help` shows what each option takes."""

import re

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from playhall.cli import app


def commands(command, *words):
    yield words, command
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, *words, name)


COMMANDS = dict(commands(get_command(app)))


@pytest.mark.parametrize("words", COMMANDS, ids=" ".join)
def test_a_flag_is_shown_as_taking_nothing(words):
    shown = CliRunner().invoke(app, [*words, "--help"]).output
    assert re.search(r"--help +Show this message", shown)
    assert "<bool>" not in shown
