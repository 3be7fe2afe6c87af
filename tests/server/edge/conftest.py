import logging

import pytest

from playhall_server.app import server as app
from playhall_server.operations.settings import Settings


@pytest.fixture
def seconds():
    """The time that a request or a hello may take. A test of that limit sets its own."""
    return 60


@pytest.fixture
async def running(tmp_path, monkeypatch, caplog, seconds):
    """A server in this process, which must log no error. `/large.js` outgrows kernel buffers."""
    monkeypatch.setattr(app.garbage_collection, "configure", lambda: None)
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "index.html").write_bytes(b"x" * 5000)
    (tmp_path / "site" / "large.js").write_bytes(b"x" * 6 * 2**20)
    limits = {"hello_seconds": seconds}
    settings = Settings(port=0, data_dir=tmp_path, flush=False, limits=limits)
    async with app.run_server(settings, tmp_path / "site") as server:
        yield server
    assert [one for one in caplog.get_records("call") if one.levelno >= logging.ERROR] == []
