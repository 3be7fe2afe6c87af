"""How much sooner an arena run ends with many calls in flight, when each reply takes 100 ms.

It times the whole command, start-up included:  python benchmarks/arena_concurrency.py
"""

import argparse
import asyncio
import json
import subprocess
import sys
import time
from typing import Any

from playhall import Bot

REPLY_SECONDS = 0.1


class Distant(Bot):
    """Waits for every move and every chance to talk, as a language model does."""

    async def choose(self, turn: Any) -> Any:
        await self._reply()
        return turn.rng.choice(turn.moves)

    async def talk(self, turn: Any) -> Any:
        await self._reply()
        return [{"text": "I have my doubts about all of you."}]

    async def _reply(self) -> None:
        self.counters["replies"] += 1
        await asyncio.sleep(REPLY_SECONDS)


def timed(games: int, opponent: str, concurrency: int) -> tuple[float, dict[str, Any]]:
    """Return the seconds that a run takes, and its report without the timings."""
    command = [sys.executable, "-m", "playhall", "arena", "werewolf", __file__, *[opponent] * 6]
    flags = ["--games", str(games), "--concurrency", str(concurrency), "--json"]
    started = time.perf_counter()
    report = json.loads(subprocess.run(command + flags, stdout=subprocess.PIPE, check=True).stdout)
    seconds = time.perf_counter() - started
    for bot in report["bots"]:
        del bot["cpu_ms_per_move"], bot["real_ms_per_move"]
    return seconds, report


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--opponent", default="sheep", help="the bot in the other six seats")
    options = parser.parse_args()
    games, opponent = options.games, options.opponent
    (together, report), (singly, same) = timed(games, opponent, 32), timed(games, opponent, 1)
    assert report == same
    print(f"{games} games with {opponent}, {report['bots'][0]['counters']['replies']} replies")
    print(f"1 at once: {singly:.1f} s; 32 at once: {together:.1f} s; {singly / together:.1f} times")


if __name__ == "__main__":
    main()
