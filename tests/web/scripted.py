"""A page whose server is the test, for scenes that a real deal would rarely give."""

import json

from playhall_engine.installed import find_game
from playhall_protocol.base import placeholders
from playhall_protocol.codec import plain
from tests.web.driver import button, press

NAMES = ["Ada", "Bola", "Chidi", "Dayo", "Efe", "Funmi", "Garba", "Hauwa", "Ife", "Jide"]


class Script:
    """Shows one seat of a real engine, and collects the moves that the page sends."""

    def __init__(self, game, seats, rules=None, deal=None, seat=0, name=None):
        """Under another `name`, the page has no screen for the game."""
        self.name = name or game
        self.game, self.seats, self.seat = find_game(game), seats, seat
        self.rules = self.game.parse_rules(seats, rules)
        self.engine = self.game.start(seats, self.rules, deal=deal)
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

    def _words(self):
        engine, narrator = self.engine, self.game.narrator(self.rules, placeholders(self.seats))
        return {
            "events": [narrator.event(event) for event in engine.events],
            "table": narrator.table(engine.table()),
            "private": narrator.private(engine.private(self.seat)),
            "moves": [narrator.move(move) for move in engine.moves(self.seat)],
            "ending": None,
        }

    def _greeting(self):
        engine, names = self.engine, NAMES[: self.seats]
        present = {"bot": False, "connected": True, "stand_in": False}
        moves = [plain(move) for move in engine.moves(self.seat)]
        welcome = {"player": "me", "token": "t", "room": "ABCDE", "limits": {}}
        room = {
            "code": "ABCDE",
            "game": self.name,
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
            "game": self.name,
            "seq": 0,
            "seat": self.seat,
            "table": plain(engine.table()),
            "private": plain(engine.private(self.seat)),
            "events": [plain(event) for event in engine.events],
            "full": True,
            "prompt": {"id": 1, "moves": moves, "ms_left": 45_000} if moves else None,
            "result": None,
            "words": self._words(),
        }
        return [
            {"type": "welcome", "bots": [], "games": [plain(self.game.offer)], **welcome},
            {"type": "room", **room},
            {"type": "state", **state},
        ]


async def sent(script, page):
    """Every move that the page sent. Leaving is answered after them, so none is on its way."""
    await press(page, "Leave the room", "Leave")
    await page.get_by_role("heading", name="Playhall").wait_for()
    return script.sent
