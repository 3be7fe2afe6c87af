"""Other programs that tests run, on loopback: proxies and database servers."""

import os
import shutil
import socket
import subprocess
import time

import pytest


def require(name, *folders):
    """The program's path, or a skip."""
    found = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], "/usr/sbin", *folders]))
    return found or pytest.skip(f"{name} is not installed")


def wait_for(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return found


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Program:
    def __init__(self, command, log_file, port=None, **options):
        self.command = [str(part) for part in command]
        self.log_file = log_file
        self.port = port
        self.options = options
        self.process = None

    def start(self):
        with self.log_file.open("ab") as log:
            self.process = subprocess.Popen(self.command, stdout=log, stderr=log, **self.options)
        wait_for(self._started, self.command[0])
        return self

    def _started(self):
        assert self.process.poll() is None, self.log_file.read_text()
        return self.ready()

    def ready(self):
        return self.port is None or accepts(self.port)

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(10)
        finally:
            self.process.kill()
            self.process.wait()
