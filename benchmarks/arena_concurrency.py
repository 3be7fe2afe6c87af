"""How much sooner an arena run ends with many calls in flight, when each reply takes 100 ms.

`llm:MODEL` plays Werewolf among `elder`s, over HTTP to the tests' mock on loopback. Whole commands
are timed, start-up included. It needs the `llm` extra:  python -m benchmarks.arena_concurrency
"""

import argparse
import json
import os
import subprocess
import sys
import time
from typing import Any

from tests.support.mock_model import MockModel

REPLY_SECONDS = 0.1


def timed(games: int, concurrency: int) -> tuple[float, dict[str, Any]]:
    """Return the seconds that a run takes, and its report without the timings."""
    command = [sys.executable, "-m", "playhall", "arena", "werewolf", "llm:mock", *["elder"] * 6]
    command += ["--games", str(games), "--concurrency", str(concurrency), "--json"]
    with MockModel(delay=REPLY_SECONDS) as mock:
        started = time.perf_counter()
        printed = subprocess.check_output(command, env=os.environ | mock.environment)
        seconds = time.perf_counter() - started
    print(f"{concurrency} at once: {len(mock.asked)} replies in {seconds:.1f} s")
    report = json.loads(printed)
    for bot in report["bots"]:
        del bot["cpu_ms_per_move"], bot["real_ms_per_move"]
    return seconds, report


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=150)
    games = parser.parse_args().games
    (together, report), (singly, same) = timed(games, 32), timed(games, 1)
    assert report == same
    print(f"{games} games, {singly / together:.1f} times as fast")


if __name__ == "__main__":
    main()
