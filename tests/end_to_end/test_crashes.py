import pytest

from tests.support.soak import soak


@pytest.mark.slow
async def test_sigkill_under_load_loses_no_move_and_the_games_finish(start_server):
    server = start_server("--no-limits")
    tables = await soak(server, rooms=30, kills=["server", "server", "workers", "server"], seed=1)
    assert sum(table.resumes for table in tables) > 100
    assert '"level": "error"' not in server.log
