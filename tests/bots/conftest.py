import pytest

from tests.support.server import Server


@pytest.fixture(scope="session")
def bare_server(tmp_path_factory):
    """A server with no bots. They run in the test's own process, so that it can see into them."""
    bare = Server(tmp_path_factory.mktemp("server"), "--no-limits", "--no-bots").start()
    yield bare
    bare.stop()
