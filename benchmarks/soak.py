"""Waves of rooms with unruly clients, while the server and its workers are killed at random.

python -m benchmarks.soak
"""

import argparse
import asyncio
import random
import tempfile

import psutil

from tests.support.server import Server
from tests.support.soak import soak


def gauge(server: Server, name: str) -> int:
    lines = server.get("metrics")[2].decode().splitlines()
    return next(int(float(line.split()[1])) for line in lines if line.startswith(f"{name} "))


async def run(server: Server, rooms: int, waves: int, seed: int) -> None:
    rng = random.Random(seed)
    print("wave  kills (server, workers)  moves checked  resumes  rooms left  memory")
    for wave in range(1, waves + 1):
        # After the first wave the server lives, so that any growth in its memory shows.
        kills = ["server"] * 5 + ["workers"] * 3 if wave == 1 else ["workers"]
        rng.shuffle(kills)
        tables = await soak(server, rooms, kills, rng.randrange(2**32))
        moves = sum(len(table.acknowledged) for table in tables)
        resumes = sum(table.resumes for table in tables)
        memory = psutil.Process(server.process.pid).memory_info().rss / 2**20
        print(
            f"{wave:4}  {kills.count('server'):14}, {kills.count('workers'):7}  {moves:13}"
            f"  {resumes:7}  {gauge(server, 'playhall_rooms'):10}  {memory:.1f} MiB",
            flush=True,
        )
    assert '"level": "error"' not in server.log, server.log
    print("Every game finished, every record replays, and no acknowledged move was lost.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=200)
    parser.add_argument("--waves", type=int, default=24)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder, "--no-limits", env={"PLAYHALL_LIMITS__IDLE_ROOM_SECONDS": "30"})
        try:
            asyncio.run(run(server.start(), options.rooms, options.waves, options.seed))
        finally:
            server.stop()


if __name__ == "__main__":
    main()
