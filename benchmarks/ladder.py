"""Rated games between the Whot! bots on a real server, and the leaderboard that they make.

python -m benchmarks.ladder
"""

import argparse
import asyncio
import itertools
import json
import tempfile

from tests.support.server import Server
from tests.support.wire import Wire

KINDS = ("dqn", "streak", "random")


async def series(server: Server, pair: tuple[str, str], games: int) -> None:
    host = await Wire.greeted(server.ws, bot=True)
    await host.host("whot", 2, pair, watch=True)
    for _ in range(games):
        await host.do("start")
        await host.play_out()


async def play(server: Server, games: int) -> None:
    await asyncio.gather(
        *(series(server, pair, games) for pair in itertools.combinations(KINDS, 2))
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="for each pair")
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder).start()
        try:
            asyncio.run(play(server, parser.parse_args().games))
            for row in json.loads(server.get("api/leaderboard?game=whot")[2]):
                print(f"{row['name']:8} {row['rating']:7.0f}  after {row['games']} games")
        finally:
            server.stop()


if __name__ == "__main__":
    main()
