import pytest

from playhall_server.storage.writes import RewriteEntry


@pytest.mark.parametrize("bench", ["postgres"], indirect=True)
async def test_another_nodes_damaged_room_reads_as_none(bench):
    code = (await bench.table())[0].room["code"]
    bench.hall.unload_rooms()
    assert (await bench.hall.directory.read_room(code)).code == code
    await bench.hall.journal.store(RewriteEntry(code, 1, "{"))
    assert await bench.hall.directory.read_room(code) is None
