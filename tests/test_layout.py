"""Rules of the source that import-linter cannot state."""

import ast
import tomllib
from collections import Counter

import pytest

import playhall
from tests.support.paths import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PACKAGES = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]


def nodes(package, kind):
    for file in (ROOT / package).rglob("*.py"):
        tree = ast.parse(file.read_text(encoding="utf-8"))
        yield from (node for node in ast.walk(tree) if isinstance(node, kind))


@pytest.mark.parametrize("package", PACKAGES)
def test_no_two_classes_in_a_package_share_a_name(package):
    names = Counter(node.name.lstrip("_") for node in nodes(package, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_the_built_in_games_use_only_names_that_a_plug_in_can():
    used = {
        alias.name
        for node in nodes("games/playhall_games", ast.ImportFrom)
        if node.module.startswith(("playhall_engine", "playhall_protocol"))
        for alias in node.names
    }
    assert "Engine" in used
    assert used <= set(playhall.__all__)


@pytest.mark.parametrize("package", PACKAGES)
def test_the_docker_image_is_built_with_every_package(package):
    lines = (ROOT / ".dockerignore").read_text(encoding="utf-8").splitlines()
    assert {f"!{package}", f"!{package.partition('/')[0]}"} & set(lines)
