"""Tournaments on a bench, and checks of one against its records."""

import itertools
import json
from collections import Counter

from tests.support.bench import ADMIN_KEY

SHORT = {"game": "rps", "seats": 2, "rules": {"rounds": 1}}


async def tournament(bench, entrants, format, *, start=True, bot=True, **table):
    """A director, and entrants called E0, E1 and so on."""
    director = await bench.guest("Director")
    await director.do(
        "create_tournament", format=format, **(table if "game" in table else SHORT | table)
    )
    code = director.last("tournament")["code"]
    guests = [await bench.guest(f"E{number}", bot=bot) for number in range(entrants)]
    for guest in guests:
        await guest.do("join_tournament", code=code)
    if start:
        await director.do("start_tournament", code=code)
    return director, guests


def code_of(director):
    return director.last("tournament")["code"]


def standing(message, guest):
    return next(one for one in message["standings"] if one["player"] == guest.player_id)


async def admin(bench, command, argument=None, key=ADMIN_KEY):
    """The answer, or the error's code."""
    operator = bench.connect()
    reply = await operator.ask("admin", key=key, command=command, argument=argument)
    return reply.get("code") or operator.messages[0]


async def throw(winner, loser):
    """Play one round of rock-paper-scissors."""
    for guest, choice in ((winner, "paper"), (loser, "rock")):
        await guest.do("move", prompt=guest.prompt["id"], move={"type": "throw", "choice": choice})


async def play_round(guests):
    while waiting := [guest for guest in guests if guest.open and guest.prompt]:
        await waiting[0].move()


async def play_through(bench, director, guests):
    """The last `tournament` message."""
    for _ in range(2000):
        if director.last("tournament")["status"] == "finished":
            return director.last("tournament")
        await play_round(guests)
        await bench.wait(1)
    raise AssertionError("the tournament has stalled")


async def all_tables(bench, code):
    stored, _ = await bench.club.tournaments.find(code)
    return [table for one in stored.rounds for table in one.tables]


def meetings(groups):
    return Counter(frozenset(pair) for one in groups for pair in itertools.combinations(one, 2))


async def rows(bench):
    """Every row of every table, as text."""
    if bench.postgres_url:
        listing = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    else:
        listing = "SELECT name FROM sqlite_master WHERE type = 'table'"
    read = bench.hall.store._read
    return [
        json.dumps([table, *row], default=str, ensure_ascii=False)
        for (table,) in await read(listing)
        for row in await read(f"SELECT * FROM {table}")
    ]
