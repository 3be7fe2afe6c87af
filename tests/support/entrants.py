"""Outside clients that enter a tournament, and play through any crash of its servers."""

import asyncio
import json
import random
from collections import Counter

from websockets.exceptions import WebSocketException

from tests.support.club import meetings
from tests.support.wire import Wire


class Field:
    """A Swiss of two-seat games. `servers` are its nodes, and may change while it plays."""

    def __init__(self, *servers):
        self.servers = list(servers)
        self.round = 0  # the latest that anyone has heard of

    async def enter(self, entrants, **tournament):
        self.clients = [
            await Wire.greeted(self.servers[number % len(self.servers)].ws, f"E{number}", bot=True)
            for number in range(entrants)
        ]
        director = self.clients[-1]
        await director.do("create_tournament", format="swiss", seats=2, **tournament)
        self.code = director.last("tournament")["code"]
        for client in self.clients:
            await client.do("join_tournament", code=self.code)
        await director.send("start_tournament", code=self.code)

    async def reach(self, round):
        while self.round < round:
            await asyncio.sleep(0.01)

    async def play(self, client, vanish_in=None):
        """Until it is over, or until the round `vanish_in`."""
        token = client.token
        while True:
            try:
                if client is None:
                    client = await Wire.open(random.choice(self.servers).ws)
                    await client.send("hello", protocol=1, token=token)
                return await self._follow(client, vanish_in)
            except (OSError, EOFError, WebSocketException):
                await asyncio.sleep(0.2)
            finally:
                if client:
                    client.drop()
                client = None

    async def _follow(self, client, vanish_in):
        while True:
            match await client.receive():
                case {"type": "welcome", "tournament": None}:
                    return
                case {"type": "tournament", "status": status, "round": round}:
                    self.round = max(self.round, round)
                    if status == "finished" or round >= (vanish_in or round + 1):
                        return
                case {"type": "state", "prompt": {"id": prompt, "moves": moves}}:
                    await client.send("move", prompt=prompt, move=random.choice(moves))
                case {"type": "error", "code": "unavailable"}:
                    raise EOFError

    def checked(self):
        """The finished tournament, once its standings are seen to follow from its records."""
        final = self._get(f"tournaments/{self.code}?round=all")
        assert final["status"] == "finished" and not final["cancelled"]
        assert set(meetings(table["players"] for table in final["tables"]).values()) == {1}
        points, games = Counter(), Counter()
        for table in final["tables"]:
            if table["status"] == "walkover":
                points.update(dict(zip(table["players"], table["points"], strict=True)))
                continue
            (game_id,) = table["game_ids"]
            earned = _earned(self._get(f"games/{game_id}"))
            assert sorted(earned) == sorted(table["players"])
            points.update(earned)
            games.update(table["players"])
        rated = {
            one["player"]: one["games"] for one in self._get(f"leaderboard?game={final['game']}")
        }
        assert rated == games
        for one in final["standings"]:
            assert one["games"] == games[one["player"]]
            assert one["points"] == points[one["player"]] + one["byes"]
        merits = [(one["points"], *one["tie_breaks"]) for one in final["standings"]]
        assert merits == sorted(merits, reverse=True)
        return final

    def _get(self, path):
        return json.loads(self.servers[0].get(f"api/{path}")[2])


def _earned(record):
    """By player, as the organiser's page says that a game of two is scored."""
    seats = zip(record["players"], record["outcome"]["seats"], strict=True)
    points = {"won": 1, "drew": 0.5}
    return {player["player"]: points.get(seat["verdict"], 0) for player, seat in seats}
