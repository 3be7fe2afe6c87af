"""Two nodes on PostgreSQL and Redis: what a move costs, and what SIGKILL of the owner does.

python -m benchmarks.server.failover

It starts a PostgreSQL and a Redis of its own, so both must be installed. Every room has two
players on each node.
"""

import argparse
import asyncio
import random
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

import pytest

from benchmarks.server.load import SEATS, Load
from benchmarks.server.measure import measure, percentile_ms, run
from benchmarks.server.report import parser_for, print_hardware, print_table
from benchmarks.server.whot import WhotRoom, playhall
from tests.support.databases import Postgres, Redis
from tests.support.server import Server
from tests.support.soak import Player, Table, check_records

THINK_SECONDS = 0.2
DEADLINE = 240


@contextmanager
def two_nodes(postgres: Postgres, redis: Redis) -> Iterator[list[Server]]:
    flags = "--db", postgres.new_database(), "--bus", redis.url
    with playhall(*flags) as first, playhall(*flags) as second:
        yield [first, second]


class SplitRoom(WhotRoom):
    """The nodes take turns to own a room."""

    def __init__(self, load: Load, *ports: int) -> None:
        super().__init__(load, *(ports[::-1] if len(load.rooms) % 2 else ports))


async def cost(postgres: Postgres, redis: Redis, rooms: int, seconds: float) -> None:
    with two_nodes(postgres, redis) as nodes:
        parts = {"node 1": nodes[0], "node 2": nodes[1], "PostgreSQL": postgres, "Redis": redis}
        pids = [part.process.pid for part in parts.values()]
        window = await measure(SplitRoom, rooms, seconds, [node.port for node in nodes], pids)
    costs = {name: window.cpu_per_move(number) for number, name in enumerate(parts)}
    costs["in all"] = sum(costs.values())
    rows = {name: {"CPU µs/move": f"{each:.0f}"} for name, each in costs.items()}
    print_table(f"{rooms} rooms, flat out", rows)
    print("{moves/s} moves a second, p50 {p50 ms} ms, p99 {p99 ms} ms.".format_map(window.cells()))


@dataclass
class Balancer:
    """Sends a player to one node while it lives, and then to the other."""

    first: Server
    second: Server

    @property
    def ws(self) -> str:
        return (self.first if self.first.process.poll() is None else self.second).ws


async def kill_owner(owner: Server, tables: list[Table]) -> list[float]:
    """Kill a node, and return the seconds until each room has a move acknowledged again."""
    while not all(table.acknowledged for table in tables):
        await asyncio.sleep(0.01)
    owner.kill()
    killed = perf_counter()
    await asyncio.sleep(THINK_SECONDS)  # the dead node's last answers are still on their way
    stalled = [(table, len(table.acknowledged)) for table in tables if not table.game_id]
    if not stalled:
        raise RuntimeError("every game ended before the kill")

    async def resumption(table: Table, moves: int) -> float:
        while len(table.acknowledged) == moves and not table.game_id:
            await asyncio.sleep(0.02)
        return perf_counter() - killed

    return await asyncio.gather(*(resumption(*each) for each in stalled))


async def outage(postgres: Postgres, redis: Redis, rooms: int) -> None:
    tables = [Table("whot", {}, SEATS, []) for _ in range(rooms)]
    with two_nodes(postgres, redis) as (owner, survivor):
        servers = [Balancer(owner, survivor), survivor]  # player 0 makes the room
        async with asyncio.timeout(DEADLINE), asyncio.TaskGroup() as group:
            for table in tables:
                for number in range(SEATS):
                    player = Player(
                        servers[number % 2], table, number, random.Random(), THINK_SECONDS
                    )
                    group.create_task(player.run())
            waits = await kill_owner(owner, tables)
        check_records(survivor, tables)
    seconds = {"first": min(waits), "median": percentile_ms(waits, 50) / 1000, "last": max(waits)}
    cells = {name: f"{wait:.1f} s" for name, wait in seconds.items()}
    print_table("play resumes after SIGKILL", {f"{len(waits)} rooms": cells})
    moves = sum(len(table.acknowledged) for table in tables)
    print(f"Every game finished, and all {moves:,} acknowledged moves are in the records.")


async def failover(options: argparse.Namespace) -> None:
    with ExitStack() as stack:
        redis = Redis(Path(stack.enter_context(tempfile.TemporaryDirectory()))).start()
        stack.callback(redis.stop)
        postgres = Postgres()
        postgres.command.remove("-F")  # the tests skip fsync, and a real database does not
        stack.callback(postgres.start().remove)
        await cost(postgres, redis, options.rooms, options.seconds)
        await outage(postgres, redis, options.killed)


def main() -> None:
    options = parser_for(
        __doc__,
        rooms=(100, "rooms for the cost of a move"),
        seconds=(10.0, "length of that run"),
        killed=(50, "rooms on the node that is killed"),
    ).parse_args()
    print_hardware()
    try:
        run(failover(options), SEATS * max(options.rooms, options.killed))
    except pytest.skip.Exception as missing:
        raise SystemExit(missing.msg) from None


if __name__ == "__main__":
    main()
