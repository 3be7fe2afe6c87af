"""A whole server but for its sockets, on a clock that the test moves."""

import asyncio
import itertools
import json
import math
import random

import pytest

from playhall_engine.installed import state_model
from playhall_protocol.codec import decode_message, plain
from playhall_server.club.club import Club
from playhall_server.cluster.directory import SharedDirectory
from playhall_server.connections.peer import Peer
from playhall_server.finished_games.analysis_jobs import AnalysisJobs
from playhall_server.hall import Hall
from playhall_server.handlers.session import Session
from playhall_server.operations.clock import STALL_SECONDS, Clock
from playhall_server.operations.limits import Limits
from playhall_server.storage.postgres import PostgresStore
from playhall_server.storage.sqlite import SqliteStore
from tests.support.inbox import Inbox, decoded

BOT_KEY = "the key"
ADMIN_KEY = "the other key"
OFFERS = [
    {"kind": "weak", "games": ["whot", "avalon", "rps", "oracle"], "strength": 1},
    {"kind": "strong", "games": ["whot"], "strength": 5},
]
on_both_stores = pytest.mark.parametrize("bench", ["sqlite", "postgres"], indirect=True)


class Guest(Peer, Inbox):
    def __init__(self, bench, address):
        Peer.__init__(self, address)
        Inbox.__init__(self)
        self.hall = bench.hall
        self.session = Session(bench.club, self)
        self.frames = []
        self.close_code = None
        self.open = True
        self._ids = itertools.count(1)

    def write(self, frame, encoding):
        if self.open:
            frame = frame.decode() if encoding == "json" else frame
            self.frames.append(frame)
            self.messages.append(decoded(frame))
            # Whatever the server builds by hand must be exactly what the models describe.
            assert plain(decode_message(frame, state_model)) == self.messages[-1]

    def close(self, code, reason):
        self.close_code, self.closing = code, True
        asyncio.get_running_loop().call_soon(self.drop)

    def drop(self):
        if self.open:
            self.open = False
            self.session.end()

    async def send(self, type, **fields):
        """Send a request, and do not wait for the commit."""
        request = {"type": type, "id": next(self._ids), **fields}
        await self.session.receive_and_wait(json.dumps(request))
        return request["id"]

    async def ask(self, type, **fields):
        request_id = await self.send(type, **fields)
        await self.hall.journal.settled()
        return self.reply_to(request_id)

    async def do(self, type, **fields):
        reply = await self.ask(type, **fields)
        assert reply["type"] == "ok", reply

    async def refused(self, type, **fields):
        """The error's code."""
        reply = await self.ask(type, **fields)
        assert reply["type"] == "error", reply
        return reply["code"]

    async def move(self, rng=random):
        await self.do("move", prompt=self.prompt["id"], move=rng.choice(self.prompt["moves"]))


class Bench:
    def __init__(self, folder, postgres_url=None):
        self.postgres_url = postgres_url
        self.path = folder / "playhall.db"
        self.now = 1_800_000_000.0
        self.date_error = 0
        self.hall = None

    async def start(self, **limits):
        """Start, or start again from the database alone."""
        if self.hall:
            await self.stop()
        chosen = Limits(**limits) if limits else Limits().lifted()
        # A test moves time in leaps, which are no stalls unless `stall` makes them.
        clock = Clock(lambda: self.now, lambda: self.now + self.date_error, math.inf)
        self.hall = Hall(await self._store(), chosen, BOT_KEY, clock)
        if self.postgres_url:
            self.hall.directory = SharedDirectory(self.hall.journal, self.hall.store)
        self.hall.restore(await self.hall.store.logs())
        self.club = Club(self.hall)
        self.club.admin_key = ADMIN_KEY
        await self.club.restore()

    async def _store(self):
        if not self.postgres_url:
            return SqliteStore(self.path, flush=False)
        store = await PostgresStore.open(self.postgres_url)
        await store.take_lease(alone=False)
        await store._read("UPDATE leases SET expires = 'infinity'")  # nothing here renews it
        return store

    async def stop(self):
        await self.hall.journal.settled()
        await self.hall.store.close()

    def analysts(self):
        return AnalysisJobs(self.hall)

    def connect(self, address="10.0.0.1"):
        return Guest(self, address)

    async def guest(self, name="Ada", address="10.0.0.1", **hello):
        guest = self.connect(address)
        await guest.do("hello", protocol=1, name=name, **hello)
        return guest

    async def resume(self, guest):
        return await self.guest(guest.player.name, token=guest.token)

    async def joined(self, host, name="Bo", **join):
        guest = await self.guest(name)
        await guest.do("join", room=host.room["code"], **join)
        return guest

    async def table(self, game="whot", seats=2, start=True, **settings):
        """People in every seat, the host first."""
        host = await self.guest("P0")
        await host.do("create", game=game, seats=seats, **settings)
        guests = [host] + [await self.joined(host, f"P{seat}") for seat in range(1, seats)]
        if start:
            await host.do("start")
        return guests

    async def worker(self, offers=OFFERS):
        worker = await self.guest("worker", bot=True)
        await worker.do("offer", key=BOT_KEY, kinds=offers)
        return worker

    async def accept(self, worker, invite=None):
        """Seat a bot for an invitation, or for the worker's latest."""
        invite = invite or worker.last("invite")
        bot = await self.guest(invite["kind"], bot=True)
        await bot.do("join", room=invite["room"], ticket=invite["ticket"])
        return bot

    async def add_bot(self, host, worker, kind="weak"):
        await host.ask("add_bot", kind=kind)
        return await self.accept(worker)

    async def wait(self, seconds):
        """Let time pass, in ticks no longer than half a second for the first minute."""
        steps = min(120, max(2, int(seconds * 2)))
        for _ in range(steps):
            self.now += seconds / steps
            self.hall.tick()
            await self.club.run_queues()
            await self.club.run_tournaments()
            await self.hall.journal.settled()

    async def stall(self, seconds):
        """Let time pass while the server stands still, as when its host sleeps."""
        self.hall.clock()
        self.hall.clock.stall_seconds = STALL_SECONDS
        self.now += seconds
        self.hall.tick()
        self.hall.clock.stall_seconds = math.inf
        await self.hall.journal.settled()

    async def record(self, guest):
        return json.loads(await self.hall.store.record(guest.room["game_id"]))


def prompted(guests):
    return next(guest for guest in guests if guest.prompt)


def unprompted(guests):
    return next(guest for guest in guests if not guest.prompt)


async def play_out(guests):
    while any(guest.prompt for guest in guests):
        await prompted(guests).move()
    return guests[0].state["result"]
