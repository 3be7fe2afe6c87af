"""Without the train extra, everything that needs it gives the same working command."""

import subprocess
import sys

import pytest

WITHOUT_EXTRA = "import sys; sys.modules.update(torch=None, gymnasium=None, matplotlib=None)"
COMMAND = "from playhall.cli import main; main()"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("import playhall.envs", ""),
        (COMMAND, "train whot"),
        (COMMAND, "train avalon --out net"),
        (COMMAND, "arena rps random random --plot plot.png"),
    ],
)
def test_the_hint_installs_this_project(tmp_path, script, words):
    command = [sys.executable, "-c", f"{WITHOUT_EXTRA}; {script}", *words.split()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "in Playhall's source folder, run: pip install '.[train]'" in done.stderr
