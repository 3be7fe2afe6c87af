"""A page whose server is the test, for scenes that a real deal would rarely give."""

import json

from playhall_games.registry import new_game
from playhall_protocol.codec import plain
from playhall_protocol.games import parse_rules
from tests.web.driver import button

NAMES = ["Ada", "Bola", "Chidi", "Dayo", "Efe", "Funmi", "Garba", "Hauwa", "Ife", "Jide"]


class Script:
    """Shows one seat of a real engine, and collects the moves that the page sends."""

    def __init__(self, game, seats, rules=None, deal=None, seat=0):
        self.game, self.seats, self.seat = game, seats, seat
        self.rules = parse_rules(game, seats, rules)
        self.engine = new_game(game, seats, self.rules, bytes(32), deal)
        self.sent = []

    async def open(self, visit, server, **options):
        async def intercept(page):
            await page.route_web_socket("**/ws", self._serve)

        page = await visit(server.url, intercept, **options)
        await button(page, "Leave the room").wait_for()
        return page

    def _serve(self, socket):
        def answer(frame):
            request = json.loads(frame)
            replies = self._greeting() if request["type"] == "hello" else []
            if request["type"] == "move":
                self.sent.append(request["move"])
            for reply in [*replies, {"type": "ok", "id": request["id"]}]:
                socket.send(json.dumps(reply))

        socket.on_message(answer)

    def _greeting(self):
        engine, names = self.engine, NAMES[: self.seats]
        present = {"bot": False, "connected": True, "stand_in": False}
        moves = [plain(move) for move in engine.moves(self.seat)]
        welcome = {"player": "me", "token": "t", "room": "ABCDE", "games": [], "limits": {}}
        room = {
            "code": "ABCDE",
            "game": self.game,
            "rules": self.rules.model_dump(mode="json"),
            "clock": 45,
            "status": "playing",
            "game_id": "0" * 32,
            "commitment": "0" * 64,
            "host": None,
            "seats": [{"player": name, "name": name, **present} for name in names],
            "spectators": [],
            "lineup": names,
            "seat": self.seat,
        }
        state = {
            "game": self.game,
            "seq": 0,
            "seat": self.seat,
            "table": plain(engine.table()),
            "private": plain(engine.private(self.seat)),
            "events": [plain(event) for event in engine.events],
            "full": True,
            "prompt": {"id": 1, "moves": moves, "ms_left": 45_000} if moves else None,
            "result": None,
        }
        return [
            {"type": "welcome", "bots": [], **welcome},
            {"type": "room", **room},
            {"type": "state", **state},
        ]
