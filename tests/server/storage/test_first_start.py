"""A server that is killed while it creates its database."""

import subprocess
import sys

from playhall_server.storage.sqlite import SqliteStore

# This leaves what a kill during the switch to WAL mode does: written pages, and a hot journal.
KILLED_MIDWAY = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.executescript('''PRAGMA cache_size = 1; BEGIN;
    CREATE TABLE half (made); INSERT INTO half VALUES (zeroblob(1000000))''')
os._exit(9)
"""


async def test_the_next_start_succeeds(tmp_path):
    path = tmp_path / "playhall.db"
    subprocess.run([sys.executable, "-c", KILLED_MIDWAY, path], check=False)
    assert (tmp_path / "playhall.db-journal").exists()
    store = SqliteStore(path)
    assert await store.logs() == []
    await store.close()
