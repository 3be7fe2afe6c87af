import logging

import pytest

from tests.support.bench import Bench


@pytest.fixture
async def bench(tmp_path, caplog):
    bench = Bench(tmp_path)
    await bench.start()
    yield bench
    await bench.hall.journal.settled()
    await bench.hall.store.close()
    crashes = [one for one in caplog.get_records("call") if one.exc_info]
    assert not crashes, logging.Formatter().format(crashes[0])
