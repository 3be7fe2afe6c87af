import logging

import pytest

from tests.support.bench import Bench


@pytest.fixture
async def bench(request, tmp_path, caplog):
    on_postgres = getattr(request, "param", "sqlite") == "postgres"
    bench = Bench(tmp_path, request.getfixturevalue("postgres_url") if on_postgres else None)
    await bench.start()
    yield bench
    await bench.stop()
    crashes = [one for one in caplog.get_records("call") if one.exc_info]
    assert not crashes, logging.Formatter().format(crashes[0])
