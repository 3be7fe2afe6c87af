"""The code that the guide for game authors prints is working code."""

import ast
import json
import re
import runpy
import shlex
import tomllib
from typing import Annotated, Literal

import pytest
from pydantic import Field

import playhall as public
from playhall.testing import check_game
from playhall_engine.options import options_of
from tests.support.command import playhall
from tests.support.paths import EXAMPLES, ROOT
from tests.support.plugins import describe_package
from tests.support.server import environment

GUIDE = "".join(page.read_text() for page in sorted(ROOT.glob("docs/games*.md")))
RECIPE = EXAMPLES / "challenges.py"


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", GUIDE, re.DOTALL)


def fragment(holding):
    """The names that a fragment defines, given those that it takes for granted."""
    names = {name: getattr(public, name) for name in public.__all__}
    names |= {"Annotated": Annotated, "Literal": Literal, "Field": Field, "__name__": __name__}
    exec(next(block for block in blocks("py") if holding in block), names)
    return names


def test_the_guides_game_conforms():
    names = {"__name__": __name__}
    exec(blocks("python")[0], names)
    check_game(names["TOTAL"])


@pytest.mark.slow
def test_its_package_gives_the_arena_a_game_and_a_bot(tmp_path):
    (tmp_path / "total.py").write_text("".join(blocks("python")))
    project = tomllib.loads("".join(blocks("toml")))["project"]
    describe_package(tmp_path, project["name"], project["entry-points"])
    env = environment(tmp_path, PYTHONPATH=str(tmp_path))
    command = shlex.split(re.search(r"^playhall (arena .*)", GUIDE, re.MULTILINE)[1])
    for bot in ("random", "middle"):
        arena = playhall(*(word.replace("random", bot) for word in command), "--json", env=env)
        assert json.loads(arena.stdout)["games"] == 10


def test_its_typed_move_is_judged():
    names = fragment("FreeText")
    judge, clue = names["MyEngine"].judge_text, names["Clue"]
    assert judge(None, 0, clue(word=" moon ")) is None
    assert judge(None, 0, clue(word="full moon")) == "a clue is one word"


def test_its_options_and_vocabulary_are_well_formed():
    [goal] = options_of(fragment("Choices")["MyRules"])
    assert [choice.title for choice in goal.choices] == ["short", "long"]
    assert "Vocabulary" in fragment("Vocabulary(")


def test_its_recipe_is_quoted_from_a_game_that_conforms():
    check_game(runpy.run_path(RECIPE)["GAME"], seats=3)
    whole = set(map(ast.dump, ast.walk(ast.parse(RECIPE.read_text()))))
    quoted = ast.parse(next(block for block in blocks("py") if "Challenge" in block)).body
    assert whole.issuperset(map(ast.dump, quoted))
