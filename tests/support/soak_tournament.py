"""A Swiss tournament whose entrants reconnect for ever, and remember all that they were told."""

import asyncio
import json
from collections import defaultdict

from websockets.exceptions import WebSocketException

from playhall_engine.records.replay import replay
from playhall_protocol.records import Record
from tests.support.wire import Wire


class SoakTournament:
    def __init__(self, server, rng, think=0.0):
        self.server, self.rng, self.think = server, rng, think
        self.code = None
        self.tokens = []
        self.furthest = defaultdict(int)  # by game id: the highest seq that anyone was shown
        self.results = {}  # by round and number: each table that anyone saw finished

    async def open(self, entrants, rounds):
        """Make and start it. The server must not be killed meanwhile."""
        clients = [
            await Wire.greeted(self.server.ws, f"E{number}", bot=True) for number in range(entrants)
        ]
        settings = {"game": "whot", "seats": 2, "format": "swiss", "rounds": rounds, "clock": 600}
        await clients[0].do("create_tournament", **settings)
        self.code = clients[0].last("tournament")["code"]
        for client in clients:
            await client.do("join_tournament", code=self.code)
        await clients[0].do("start_tournament", code=self.code)
        for client in clients:
            self.tokens.append(client.token)
            client.drop()

    async def play(self):
        async with asyncio.TaskGroup() as group:
            for token in self.tokens:
                group.create_task(self._enter(token))

    async def _enter(self, token):
        while True:
            client = None
            try:
                client = await Wire.open(self.server.ws)
                await client.send("hello", protocol=1, token=token)
                return await self._follow(client, dict(self.furthest))
            except (OSError, EOFError, WebSocketException):
                await asyncio.sleep(0.2)
            finally:
                if client:
                    client.drop()

    async def _follow(self, client, seen_before):
        """Play until the tournament is over."""
        while True:
            message = await client.receive()
            if message["type"] == "welcome" and not message["tournament"]:
                return
            if message["type"] == "tournament":
                self._note_results(message)
                if message["status"] == "finished":
                    return
            if message["type"] == "state":
                game_id, seq = client.room["game_id"], message["seq"]
                assert seq >= seen_before.get(game_id, 0), "a move that someone had seen is lost"
                self.furthest[game_id] = max(self.furthest[game_id], seq)
                if prompt := message["prompt"]:
                    await asyncio.sleep(self.rng.random() * self.think)
                    move = self.rng.choice(prompt["moves"])
                    await client.send("move", prompt=prompt["id"], move=move)

    def _note_results(self, tournament):
        for table in tournament["tables"]:
            if table["status"] != "playing":
                result = table["players"], table["points"], table["game_ids"]
                known = self.results.setdefault((table["round"], table["number"]), result)
                assert result == known, "a result that someone had seen has changed"

    def check(self):
        """Every result that was heard stands, and every game counts exactly once."""
        final = json.loads(self.server.get(f"api/tournaments/{self.code}?round=all")[2])
        assert final["status"] == "finished"
        heard = set(self.results)
        self._note_results(final)
        assert heard <= {(table["round"], table["number"]) for table in final["tables"]}
        counted = [game_id for table in final["tables"] for game_id in table["game_ids"]]
        assert sorted(counted) == sorted(self.furthest)
        for game_id, seq in self.furthest.items():
            record = Record.model_validate_json(self.server.get(f"api/games/{game_id}")[2])
            assert replay(record).result is not None and len(record.moves) >= seq
        assert sum(entrant["games"] for entrant in final["standings"]) == 2 * len(counted)
