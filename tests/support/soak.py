"""Many rooms of badly behaved clients, who remember all that they were told."""

import asyncio
import json
import random
from dataclasses import dataclass, field

from websockets.exceptions import WebSocketException

from playhall_engine.records.replay import replay
from playhall_protocol.records import Record
from tests.support.wire import Wire

# Game, rules, scripted players, built-in bots.
TABLES = [
    ("whot", {}, 4, []),
    ("whot", {"reshuffles": 1, "calls": "required"}, 2, ["streak"]),
    ("avalon", {"lady": True}, 3, ["logic", "random"]),
    ("werewolf", {}, 5, []),
    ("rps", {}, 2, []),
    ("oracle", {"rounds": 20}, 1, ["random"]),
]
DROP_CHANCE = 0.03
DOUBLE_CHANCE = 0.1
CHAT_CHANCE = 0.15
MOST_LINES = 150  # a room keeps 200


@dataclass
class Table:
    game: str
    rules: dict
    players: int
    bots: list
    code: str | None = None
    game_id: str | None = None
    acknowledged: dict = field(default_factory=dict)  # move's index: [seat, move]
    furthest: int = 0  # the highest seq that anyone was shown
    resumes: int = 0
    lines: set = field(default_factory=set)  # of chat, that anyone was shown


class Player:
    """Each step is decided from the last messages alone, so it can resume at any point."""

    def __init__(self, server, table, number, rng, think):
        self.server, self.table, self.number, self.rng = server, table, number, rng
        self.think = think
        self.token = None
        self.history = []

    async def run(self):
        while True:
            client = None
            try:
                client = await Wire.open(self.server.ws, binary=self.number % 2 == 1)
                if await self._attend(client):
                    return
            except (OSError, EOFError, WebSocketException) as error:
                if isinstance(error, TimeoutError) and client:
                    raise AssertionError(f"room {self.table.code} stalled") from error
                await asyncio.sleep(0.2)
            finally:
                if client:
                    client.drop()
                    self._remember(client)

    async def _attend(self, client):
        """True once it has seen the result and left; False to drop the link."""
        furthest, lines = self.table.furthest, set(self.table.lines)
        await client.do("hello", protocol=1, name=f"P{self.number}", token=self.token)
        self.token = client.token
        if client.state:
            assert client.state["seq"] >= furthest, "a move that someone had seen is lost"
            assert client.state["events"][: len(self.history)] == self.history
            kept = {line["text"] for line in client.last("chat_log")["lines"]}
            assert lines <= kept, "a line that someone had seen is lost"
            self.table.resumes += 1
        elif not client.room:
            if self.history:
                assert self.table.game_id, "a running game's room is lost"
                return True
            await self._enter(client)
        while not (client.state and client.state["result"]):
            if self.number == 0 and client.room["status"] == "waiting":
                await self._prepare(client)
            elif client.prompt:
                await self._move(client)
                if self.rng.random() < CHAT_CHANCE and len(self.table.lines) < MOST_LINES:
                    await client.ask("chat", text=f"Line {self.rng.random()}", to="all")
                if self.rng.random() < DROP_CHANCE:
                    return False
            else:
                await client.receive()
        self.table.game_id = client.room["game_id"]
        await client.do("leave")
        return True

    async def _enter(self, client):
        table = self.table
        if self.number == 0:
            assert table.code is None, "a room that was announced is lost"
            seats = table.players + len(table.bots)
            await client.host(table.game, seats, rules=table.rules, clock=None)
            return
        while table.code is None:
            await asyncio.sleep(0.05)
        await client.do("join", room=table.code)

    async def _prepare(self, client):
        self.table.code = client.room["code"]
        seats = client.room["seats"]
        seated_bots = sum(bool(seat and seat["bot"]) for seat in seats)
        if seated_bots < len(self.table.bots):
            reply = await client.ask("add_bot", kind=self.table.bots[seated_bots])
            if reply["type"] == "error":  # its worker is being restarted
                await asyncio.sleep(0.3)
        elif all(seats):
            await client.do("start")
        else:
            await client.receive()

    async def _move(self, client):
        await asyncio.sleep(self.rng.random() * self.think)
        move = self.rng.choice(client.prompt["moves"])
        request = {"prompt": client.prompt["id"], "move": move}
        first = await client.send("move", **request)
        second = await client.send("move", **request) if self.rng.random() < DOUBLE_CHANCE else None
        assert (await client.until(lambda: client.reply_to(first)))["type"] == "ok"
        self.table.acknowledged[client.state["seq"] - 1] = [client.state["seat"], move]
        self.table.furthest = max(self.table.furthest, client.state["seq"])
        if second:
            assert (await client.until(lambda: client.reply_to(second)))["code"] == "stale_prompt"

    def _remember(self, client):
        self.table.lines |= {line["text"] for line in client.all("chat")}
        for state in client.all("state"):
            self.history = ([] if state["full"] else self.history) + state["events"]
            self.table.furthest = max(self.table.furthest, state["seq"])


async def _never_read(server, table):
    """A spectator whose socket fills up."""
    while table.code is None:
        await asyncio.sleep(0.05)
    try:
        client = await Wire.greeted(server.ws)
        await client.send("join", room=table.code, watch=True)
    except (OSError, EOFError, WebSocketException):
        return None
    client.socket.transport.pause_reading()
    return client


def new_tables(count, *, bots=True):
    kinds = [kind for kind in TABLES if bots or not kind[-1]]
    return [Table(*kinds[number % len(kinds)]) for number in range(count)]


async def play_tables(server, tables, rng, think=0.0):
    """Play every table to its end. `think` is the longest wait before a move."""
    async with asyncio.TaskGroup() as group:
        deaf = [group.create_task(_never_read(server, table)) for table in tables[::7]]
        for table in tables:
            for number in range(table.players):
                group.create_task(Player(server, table, number, rng, think).run())
    for spectator in deaf:
        if spectator.result():
            spectator.result().drop()


def check_records(server, tables):
    for table in tables:
        record = json.loads(server.get(f"api/games/{table.game_id}")[2])
        assert replay(Record.model_validate(record)).result is not None
        assert len(record["moves"]) >= table.furthest
        assert {index: record["moves"][index] for index in table.acknowledged} == table.acknowledged


async def wreck(server, tables, rng, kills, moves_between):
    """SIGKILL the server or its workers each time that play has gone a little further."""
    for victim in kills:
        target = _progress(tables) + rng.uniform(0.5, 1.5) * moves_between
        while _progress(tables) < target:
            assert not all(table.game_id for table in tables), "the games ended before the kills"
            await asyncio.sleep(0.005)
        if victim == "server":
            server.kill()
            await asyncio.to_thread(server.start)
        else:
            for worker in server.workers():
                worker.kill()


def _progress(tables):
    return sum(table.furthest for table in tables)


async def soak(server, rooms, kills, seed):
    rng = random.Random(seed)
    tables = new_tables(rooms)
    # The kills are spread over the first 25 moves of the average game.
    moves_between = rooms * 25 / max(1, len(kills))
    await asyncio.gather(
        play_tables(server, tables, rng, think=0.1),
        wreck(server, tables, rng, kills, moves_between),
    )
    check_records(server, tables)
    return tables
