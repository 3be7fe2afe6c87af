"""Without an extra, everything that needs it gives the same working command."""

import subprocess
import sys

import pytest

from playhall_engine.install_advice import extra_advice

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
    assert extra_advice("train" if words else "envs") in done.stderr


@pytest.mark.parametrize(
    ("python", "by_pipx", "pip"),
    [
        ("/venv/bin/python", False, "/venv/bin/python -m pip"),
        ("/my venv/python", False, '"/my venv/python" -m pip'),
        ("/venv/bin/python", True, "pipx runpip playhall"),
    ],
)
def test_the_hint_installs_where_playhall_runs(python, by_pipx, pip, tmp_path, monkeypatch):
    (environment := tmp_path / "playhall").mkdir()
    if by_pipx:
        (environment / "pipx_metadata.json").write_text("{}")
    monkeypatch.setattr(sys, "prefix", str(environment))
    monkeypatch.setattr(sys, "executable", python)
    assert extra_advice("cluster").endswith(f'run: {pip} install ".[cluster]"')
