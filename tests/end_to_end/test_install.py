"""The package as users get it: outside the checkout, with neither torch nor Node."""

import json
import subprocess
import sys
import tomllib

import pytest

from tests.support.paths import ROOT
from tests.support.plugins import EXAMPLE
from tests.support.server import environment


def wheel(folder):
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    return [next(folder.glob("*.whl"))]


def git_url(folder):
    return [f"git+{ROOT.as_uri()}"]


def checkout_with_oldest_libraries(folder):
    """Each dependency at the lowest version that pyproject.toml allows."""
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    return [ROOT, *(need.replace(">=", "==") for need in needs)]


@pytest.mark.slow
@pytest.mark.timeout(900)
@pytest.mark.parametrize("source", [wheel, git_url, checkout_with_oldest_libraries])
def test_it_installs_and_hosts_its_games_and_a_plug_in(source, tmp_path, start_server):
    venv = tmp_path / "venv"
    python = venv / "bin" / "python"
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    subprocess.run([python, "-m", "pip", "install", "-q", *source(tmp_path), EXAMPLE], check=True)
    assert "torch" not in subprocess.check_output([python, "-m", "pip", "list"], text=True)

    only_the_venv = {"PATH": str(venv / "bin")}
    server = start_server(command=[venv / "bin" / "playhall"], env=only_the_venv)
    assert b"<script" in server.get("")[2]
    for game in ("whot", "avalon", "liars_dice"):
        driver = [python, ROOT / "tests" / "clients" / "terminal" / "driver.py", server.url, game]
        env = environment(tmp_path / game, **only_the_venv)
        subprocess.run(driver, cwd=tmp_path, env=env, check=True, timeout=180)
        assert f'playhall_games_total{{game="{game}"}} 1.0' in server.get("metrics")[2].decode()

    arena = [venv / "bin" / "playhall", "arena", "liars_dice", "random", "random", "--json"]
    report = subprocess.check_output([*arena, "--games", "20"], cwd=tmp_path, env=env)
    assert json.loads(report)["games"] == 20
