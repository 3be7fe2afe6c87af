"""The real `playhall serve`, as a process on a loopback port."""

import os
import re
import signal
import socket
import subprocess
import time
import urllib.error
import urllib.request
from pathlib import Path

import psutil

from tests.support.command import PLAYHALL, playhall

START_SECONDS = 60


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def environment(folder, **extra):
    """The caller's environment, less its own Playhall settings, with no pause for bots."""
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("PLAYHALL_")}
    return {**inherited, "PLAYHALL_DATA_DIR": str(folder), "PLAYHALL_BOT_PAUSE": "0", **extra}


def fetch(url, method="GET", trust=None, body=None, **headers):
    """The status, headers and body, whatever the status."""
    named = {key.replace("_", "-"): value for key, value in headers.items()}
    handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=trust)
    direct = urllib.request.build_opener(*handlers)
    try:
        response = direct.open(urllib.request.Request(url, body, named, method=method), None, 10)
    except urllib.error.HTTPError as error:
        response = error
    with response:
        return response.status, response.headers, response.read()


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Server:
    """`url` is the page and `ws` the socket. It keeps its port and database across restarts."""

    def __init__(self, folder, *flags, env=None, command=PLAYHALL):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.db = self.folder / "playhall.db"
        self.key_file = self.folder / "bot.key"
        self.log_file = self.folder / "server.log"
        self.port = 0
        self.process = None
        self._command = [*command, "serve", "--db", str(self.db), *flags]
        self._env = environment(self.folder, **(env or {}))

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}/"

    @property
    def ws(self):
        return f"ws://127.0.0.1:{self.port}/ws"

    @property
    def log(self):
        return self.log_file.read_text()

    def start(self):
        """Start it, and wait until its bots are on offer."""
        with self.log_file.open("ab") as log:
            self.process = subprocess.Popen(
                [*self._command, "--port", str(self.port)],
                env=self._env,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + START_SECONDS
        while not self._healthy():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise AssertionError(f"the server did not start:\n{self.log}")
            time.sleep(0.03)
        return self

    def _healthy(self):
        if not self.port and (found := re.search(r'"port": (\d+)', self.log)):
            self.port = int(found[1])
        try:
            return self.port and self.get("healthz")[0] == 200
        except OSError:
            return False

    def get(self, path, method="GET", **headers):
        return fetch(self.url + path, method, **headers)

    def workers(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        """Press Ctrl-C, and give the exit status."""
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGINT)
        try:
            return self.process.wait(20)
        finally:
            self.kill()

    def restart(self):
        """SIGKILL, and start again on the same port."""
        self.kill()
        return self.start()


def run_playhall(folder, *arguments):
    """Run a command to its end, with `folder` as its data folder."""
    return playhall(*arguments, env=environment(folder), timeout=120)
