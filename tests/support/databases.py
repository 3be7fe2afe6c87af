"""A real PostgreSQL and a real Redis of the tests' own."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from tests.support.programs import Program, require
from tests.support.server import free_port


class Postgres(Program):
    def __init__(self):
        folders = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
        self._bin = Path(require("initdb", *folders)).resolve().parent
        self._names = itertools.count()
        # It refuses to run as root, and another user cannot enter pytest's folders.
        self.folder = Path(tempfile.mkdtemp(prefix="playhall-postgres-"))
        options = {"cwd": self.folder}
        if os.geteuid() == 0:
            options["user"] = "nobody"
            shutil.chown(self.folder, "nobody")
        data, port = self.folder / "data", free_port()
        initdb = [self._bin / "initdb", data, "-U", "playhall", "-A", "trust", "-E", "UTF8", "-N"]
        subprocess.run(initdb, check=True, capture_output=True, **options)
        server = [self._bin / "postgres", "-D", data, "-p", port, "-h", "127.0.0.1", "-k", "", "-F"]
        super().__init__(server, self.folder / "log", port, **options)

    def _client(self, name, *arguments):
        where = ["-h", "127.0.0.1", "-p", str(self.port), "-U", "playhall"]
        return subprocess.run(
            [self._bin / name, *where, *arguments], capture_output=True, text=True
        )

    def ready(self):
        return self._client("pg_isready", "-d", "postgres").returncode == 0

    def new_database(self):
        name = f"test{next(self._names)}"
        self._client("createdb", name).check_returncode()
        return f"postgresql://playhall:hunter2@127.0.0.1:{self.port}/{name}"

    def query(self, url, sql):
        done = self._client("psql", "-At", "-d", url.rpartition("/")[2], "-c", sql)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def stop(self):
        self.process.send_signal(signal.SIGQUIT)  # at once, as in a crash
        self.process.wait(30)

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder)


class Redis(Program):
    def __init__(self, folder):
        port = free_port()
        command = [require("redis-server"), "--port", port, "--bind", "127.0.0.1", "--save", ""]
        super().__init__(command, folder / "log", port, cwd=folder)
        self.url = f"redis://127.0.0.1:{port}"
