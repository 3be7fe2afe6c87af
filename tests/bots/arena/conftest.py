import pytest

from tests.bots.arena.runs import BOTS


@pytest.fixture
def here(tmp_path, monkeypatch):
    """A folder with the bots of `runs.py` in bots.py."""
    (tmp_path / "bots.py").write_text(BOTS, encoding="utf-8")
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    return tmp_path
