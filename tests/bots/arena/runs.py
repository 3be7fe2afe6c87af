"""Bots for tests of long runs, and the command that plays them."""

import json
import os
import signal
import subprocess
from contextlib import contextmanager

from tests.support.command import PLAYHALL, playhall

BOTS = """
import asyncio, os, random, time
from pathlib import Path
from playhall import Bot, Forfeit, GameFailed, RunFailed

class Waits(Bot):
    \"""Replies after a delay that differs from run to run, and now and then forfeits.\"""

    async def choose(self, turn):
        await asyncio.sleep(random.SystemRandom().random() * float(os.environ.get("DELAY", 0.002)))
        self.counters["calls"] += 1
        self.counters["cost"] += 0.1
        if turn.rng.random() < 0.02:
            raise Forfeit("no legal move in three tries")
        return turn.rng.choice(turn.moves)

    async def talk(self, turn):
        if not turn.history:
            return [{"text": f"Très secret {turn.rng.randrange(100)}"}]

class Flaky(Bot):
    \"""Fails some games while there is a file named outage.\"""

    def choose(self, turn):
        if turn.rng.random() < 0.2 and not turn.history and Path("outage").exists():
            raise TimeoutError("no reply")
        return turn.rng.choice(turn.moves)

class Crashes(Bot):
    def choose(self, turn):
        if turn.rng.random() < 0.2 and not turn.history:
            os._exit(3)
        return turn.moves[0]

class Down(Bot):
    async def choose(self, turn):
        print("asked")
        raise GameFailed("the endpoint answered 500")

class Refused(Bot):
    def choose(self, turn):
        return turn.moves[0]

    async def talk(self, turn):
        raise RunFailed("the key was refused")

class Cheats(Bot):
    def choose(self, turn):
        return {"type": "throw", "choice": "left"}

class Slow(Bot):
    def choose(self, turn):
        time.sleep(0.1)
        return turn.moves[0]
"""
SHORT = '--rules {"rounds":2}'


def arena(folder, line, **options):
    return playhall("arena", *line.split(), cwd=folder, **options)


def results(done):
    """Return a run's report without its timings."""
    report = json.loads(done.stdout if hasattr(done, "stdout") else done)
    for bot in report["bots"]:
        del bot["cpu_ms_per_move"], bot["real_ms_per_move"]
    return report


@contextmanager
def started(folder, line, **environment):
    with subprocess.Popen(
        [*PLAYHALL, "arena", *line.split()],
        cwd=folder,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def games_saved(records):
    journal = records.with_name(f"{records.name}.run")
    return journal.read_bytes().count(b"\n") - 1 if journal.exists() else 0
