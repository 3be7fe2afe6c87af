"""SIGKILL the server again and again, while rooms play and chat and a tournament runs.

python -m benchmarks.kills

Every client checks, each time it comes back, that all that anyone had heard is still there.

A kill is not a power cut, so tests/server/connections/test_flush.py checks that each flush comes
before the frame that it covers.
"""

import argparse
import asyncio
import random
import tempfile
from collections import Counter

from benchmarks.server.report import parser_for
from tests.support.server import Server
from tests.support.soak import check_records, new_tables, play_tables
from tests.support.soak_tournament import SoakTournament

THINK_SECONDS = 0.05
LIFE_SECONDS = (0.25, 0.6)  # clients try again every 0.2 s


async def wave(server: Server, rng: random.Random, rooms: int, most_kills: int) -> Counter[str]:
    """Kill for as long as both the rooms and the tournament are in play."""
    tables = new_tables(rooms, bots=False)
    tournament = SoakTournament(server, rng, THINK_SECONDS)
    await tournament.open(entrants=16, rounds=6)
    kills = 0
    async with asyncio.TaskGroup() as group:
        loads = [
            group.create_task(play_tables(server, tables, rng, THINK_SECONDS)),
            group.create_task(tournament.play()),
        ]
        while kills < most_kills:
            await asyncio.sleep(rng.uniform(*LIFE_SECONDS))
            if any(load.done() for load in loads):
                break
            server.kill()
            kills += 1
            await asyncio.to_thread(server.start)
    check_records(server, tables)
    tournament.check()
    return Counter(
        {
            "kills": kills,
            "moves": sum(table.furthest for table in tables) + sum(tournament.furthest.values()),
            "lines of chat": sum(len(table.lines) for table in tables),
            "tournament results": len(tournament.results),
        }
    )


async def run(server: Server, options: argparse.Namespace) -> None:
    rng, totals = random.Random(options.seed), Counter[str]()
    while totals["kills"] < options.kills:
        totals += await wave(server, rng, options.rooms, options.kills - totals["kills"])
        print(", ".join(f"{count:,} {what}" for what, count in totals.items()), flush=True)
    assert '"level": "error"' not in server.log, server.log
    print("Nothing that was heard was lost.")


def main() -> None:
    options = parser_for(
        __doc__,
        kills=(200, "times to kill the server"),
        rooms=(20, "rooms in each wave, besides the tournament's"),
        seed=(0, "for the clients' choices"),
    ).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder, "--no-limits", "--no-bots")
        try:
            asyncio.run(run(server.start(), options))
        finally:
            server.stop()


if __name__ == "__main__":
    main()
