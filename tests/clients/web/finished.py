"""Games that are already over when a browser arrives."""

import json
from typing import NamedTuple

from tests.support.server import fetch
from tests.support.wire import Wire

TABLES = {"whot": (3, {}), "avalon": (10, {}), "rps": (2, {"rounds": 12})}


class Finished(NamedTuple):
    link: str
    api: str

    def get(self, part=""):
        return json.loads(fetch(self.api + part)[2])


def game_at(server, game_id):
    return Finished(f"{server.url}#/game/{game_id}", f"{server.url}api/games/{game_id}")


async def finish(server, game, name="Ada"):
    """Play at random against `random`."""
    seats, rules = TABLES[game]
    wire = await Wire.greeted(server.ws, name)
    async with wire.socket:
        await wire.host(game, seats, ["random"] * (seats - 1), rules=rules, clock=None)
        await wire.do("start")
        await wire.play_out()
        game_id = wire.room["game_id"]
        await wire.do("leave")
    return game_at(server, game_id)


async def duel(host, other):
    """One round that `host` wins, between two people; they stay in the room."""
    await other.do("join", room=await host.host("rps", 2, rules={"rounds": 1}))
    await host.do("start")
    for wire, choice in ((host, "rock"), (other, "scissors")):
        prompt = await wire.until(lambda wire=wire: wire.prompt)
        await wire.do("move", prompt=prompt["id"], move={"type": "throw", "choice": choice})
