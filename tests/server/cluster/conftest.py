from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.server import Server


@pytest.fixture
def nodes(tmp_path, postgres_url, redis):
    """Two real nodes, with no bots of their own."""
    flags = ["--db", postgres_url, "--bus", redis.url, "--no-bots", "--no-limits"]
    pair = [Server(tmp_path / name, *flags) for name in "ab"]
    with ThreadPoolExecutor() as pool:
        list(pool.map(Server.start, pair))
        yield pair
        list(pool.map(Server.stop, pair))
    for node in pair:
        assert "hunter2" not in node.log
        assert '"at": ' not in node.log, node.log
