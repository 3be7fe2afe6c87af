"""Plug-in games that a `playhall` process finds without their being installed."""

import importlib
import os
import sys
import tempfile
import tomllib
from pathlib import Path
from unittest.mock import patch

from tests.support.paths import ROOT

# The example packages, by the name of their game, which is also that of their module.
EXAMPLES = {
    path.parent.name.replace("-", "_"): path.parent
    for path in sorted(ROOT.glob("examples/*/pyproject.toml"))
}
EXAMPLE = EXAMPLES["liars_dice"]


def plugin_env(tmp_path, plugins=None, examples=("liars_dice",)):
    """The environment variables with which a process finds these examples and other plug-ins.

    `plugins` maps a name to the source text of a module that defines `GAME`. The name is that of
    its module, its package and its entry point. The source may import the examples.
    """
    plugins = plugins or {}
    Path(tmp_path).mkdir(parents=True, exist_ok=True)
    site = Path(tempfile.mkdtemp(prefix="plugins", dir=tmp_path))
    for name in examples:
        project = tomllib.loads((EXAMPLES[name] / "pyproject.toml").read_text())["project"]
        describe_package(site, name, project["entry-points"])
    for name, source in plugins.items():
        describe_package(site / "others", name, {"playhall.games": {name: f"{name}:GAME"}})
        (site / "others" / f"{name}.py").write_text(source)
    # The examples come first, so that they keep their names if another plug-in takes the same.
    paths = [site, site / "others", *map(EXAMPLES.get, examples), os.environ.get("PYTHONPATH")]
    return {"PYTHONPATH": os.pathsep.join(str(path) for path in paths if path)}


def example(name):
    """An example's module, for use in this process. Its game is not thereby installed."""
    with patch.object(sys, "path", [str(EXAMPLES[name.partition(".")[0]]), *sys.path]):
        return importlib.import_module(name)


def liars_dice():
    return example("liars_dice")


def describe_package(site, name, groups):
    """Make a package with these groups of entry points seem installed in the folder `site`."""
    folder = site / f"{name}-0.dist-info"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 0\n")
    lines = []
    for group, entry_points in groups.items():
        lines += [f"[{group}]\n", *(f"{key} = {value}\n" for key, value in entry_points.items())]
    (folder / "entry_points.txt").write_text("".join(lines))
