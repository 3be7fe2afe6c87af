"""Plug-in games that a `playhall` process finds without their being installed."""

import importlib.util
import os
import sys
import tempfile
import tomllib
from pathlib import Path

from tests.support.paths import ROOT

EXAMPLE = ROOT / "examples" / "liars-dice"


def plugin_env(tmp_path, plugins=None):
    """The environment variables with which a process finds Liar's Dice, and these other plug-ins.

    `plugins` maps a name to the source text of a module that defines `GAME`. The name is that of
    its module, its package and its entry point. The source may import `liars_dice`.
    """
    plugins = plugins or {}
    Path(tmp_path).mkdir(parents=True, exist_ok=True)
    site = Path(tempfile.mkdtemp(prefix="plugins", dir=tmp_path))
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]
    _describe_package(site, "liars_dice", project["entry-points"]["playhall.games"])
    for name, source in plugins.items():
        _describe_package(site / "others", name, {name: f"{name}:GAME"})
        (site / "others" / f"{name}.py").write_text(source)
    # The example comes first, so that it keeps its name if another plug-in takes the same.
    paths = [site, site / "others", EXAMPLE, os.environ.get("PYTHONPATH")]
    return {"PYTHONPATH": os.pathsep.join(str(path) for path in paths if path)}


def liars_dice():
    """The example's module, for use in this process. Its game is not thereby installed."""
    if "liars_dice" not in sys.modules:
        spec = importlib.util.spec_from_file_location("liars_dice", EXAMPLE / "liars_dice.py")
        sys.modules["liars_dice"] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules["liars_dice"])
    return sys.modules["liars_dice"]


def _describe_package(site, name, entry_points):
    folder = site / f"{name}-0.dist-info"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 0\n")
    lines = [f"{key} = {value}\n" for key, value in entry_points.items()]
    (folder / "entry_points.txt").write_text("".join(["[playhall.games]\n", *lines]))
