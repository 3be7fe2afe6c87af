"""Nothing is heard before it is on the disk."""

import re
import sys

import pytest

from tests.support.command import PLAYHALL
from tests.support.programs import require
from tests.support.server import Server
from tests.support.wire import Wire


@pytest.mark.skipif(sys.platform != "linux", reason="it reads system calls with strace")
async def test_the_flush_comes_between_a_lines_write_and_its_frame(tmp_path):
    trace = tmp_path / "trace"
    calls = "trace=pwrite64,write,writev,sendto,sendmsg,fsync,fdatasync"
    strace = [require("strace"), "-f", "--seccomp-bpf", "-y", "-s", "2000", "-e", calls]
    server = Server(tmp_path, "--no-bots", command=[*strace, "-o", trace, *PLAYHALL]).start()
    try:
        person = await Wire.greeted(server.ws)
        await person.host("rps", 2)
        await person.do("chat", text="remember this")
    finally:
        for traced in server.workers():
            traced.terminate()
        server.process.wait(20)

    lines = trace.read_text().splitlines()
    said = [number for number, line in enumerate(lines) if "remember this" in line]
    written = next(number for number in said if "-wal>" in lines[number])
    sent = next(number for number in said if re.search(r"\(\d+<(socket|TCP)", lines[number]))
    thread = lines[written].split()[0]
    between = "\n".join(line for line in lines[written:sent] if line.split()[0] == thread)
    assert re.search(r"sync\(\d+<[^>]*-wal>(\)| <unfinished.*\n.*resumed>\)) += 0", between)
