"""A page whose server is the test, for scenes that a real deal would rarely give."""

import asyncio
import json

from playhall_engine.engine import IllegalMove, legal_move
from playhall_engine.installed import find_game
from playhall_engine.outcome_words import outcome_words
from playhall_engine.records.outcome import decide
from playhall_engine.referee.layouts import shown_layout
from playhall_engine.referee.referee import PlayedMove, Referee
from playhall_games.avalon.models import Propose, Quest, Vote
from playhall_protocol.base import placeholders
from playhall_protocol.codec import parse_request, plain
from playhall_protocol.records import Record
from playhall_protocol.talk import Chat
from tests.clients.web.driver import button, press

NAMES = ["Ada", "Bola", "Chidi", "Dayo", "Efe", "Funmi", "Garba", "Hauwa", "Ife", "Jide"]
GAME_ID = "0" * 32
CLOCK_SECONDS = 45
LONGEST_WAIT_MS = 15_000  # before a clock starts, in a paced room
WEREWOLF_ROLES = ["werewolf", "werewolf", "traitor", "seer", "guard"]
SIDEWAYS = {"width": 640, "height": 360}
ALL_IN_VIEW = """all => all.length > 0 && all.every((one) => {
    const { x, y, width, height } = one.getBoundingClientRect();
    return one.contains(document.elementFromPoint(x + Math.min(width / 2, 12), y + height / 2));
})"""


class Script:
    """Shows one seat of a real engine, and collects the requests that the page sends."""

    def __init__(self, game, seats, rules=None, deal=None, seat=0, name=None):
        """Under another `name`, the page has no screen for the game. Seat None watches."""
        self.name = name or game
        self.game, self.seats, self.seat = find_game(game), seats, seat
        self.rules = self.game.parse_rules(seats, rules)
        self.engine = self.game.start(seats, self.rules, deal=deal)
        self.names = [*NAMES, *(f"{name} 2" for name in NAMES)][:seats]
        self.occupants = {}  # by seat, what differs from a connected person
        self.room = {}  # what differs from the usual room
        self.refusal = None  # for every line of chat
        self.silent = False  # as when the connection has died without closing
        self.requests = asyncio.Queue()
        self.sent = []  # the moves among them
        self.referee = Referee(self.engine, game_id=GAME_ID)  # for the talk alone
        self.seq = 0
        self.socket = None

    async def open(self, visit, server, stopped_clock=False, **options):
        """With a stopped clock, time passes only by `page.clock.run_for`."""

        async def intercept(page):
            await page.route_web_socket("**/ws", self._serve)
            if stopped_clock:
                await page.clock.install(time=0)

        page = await visit(server.url, intercept, **options)
        await button(page, "Leave the room").wait_for()
        if stopped_clock:
            await page.clock.pause_at(await page.evaluate("() => Date.now() / 1000 + 5"))
        return page

    def tell(self, *messages):
        for message in messages:
            self.socket.send(json.dumps(message))

    def play(self, seat, move, assist=None):
        """Make a move, and tell the page if it is open."""
        before = len(self.engine.events)
        self.engine.play(seat, self.game.parse_move(move) if isinstance(move, dict) else move)
        self.referee.moves.append(PlayedMove(seat, move))
        self.seq += 1
        if self.socket:
            assisted = [{"at": before, "seat": seat, "text": assist}] if assist else []
            self.tell(self._state(before, assisted))
            if self.engine.result:
                self.change_room(status="finished")

    def change_room(self, **changes):
        self.room |= changes
        self.tell(self._room())

    def say(self, seat, text, **more):
        name = self.names[seat]
        line = {"name": name, "player": name, "seat": seat, "text": text, "game_id": GAME_ID}
        self._add_line(Chat.model_validate({**line, "at": self.seq, **more}))

    def _add_line(self, line):
        talk = self.referee.talk
        talk.add_line(line)
        self.tell(plain(line))
        if line.claims:
            self.tell(plain(talk.board_rows(line.seat, [self.seat])[self.seat]))

    def _echo(self, request):
        say, name = parse_request(request), self.names[self.seat]
        self._add_line(self.referee.talk.make_line(self.seat, say, name, name, self.names))

    async def asked(self, kind):
        """The page's next request of this type, without its type and id."""
        async with asyncio.timeout(30):
            while (request := await self.requests.get())["type"] != kind:
                pass
        return {key: value for key, value in request.items() if key not in ("type", "id")}

    def _serve(self, socket):
        self.socket = socket

        def answer(frame):
            request = json.loads(frame)
            self.requests.put_nowait(request)
            if self.silent:
                return
            reply = {"type": "ok"}
            if request["type"] == "hello":
                self.tell(self._welcome(), self._room(), self._state())
            if request["type"] == "move":
                self.sent.append(request["move"])
                try:
                    self._judge(request["move"])
                except IllegalMove as refusal:
                    reply = {"type": "error", "code": refusal.code, "message": refusal.message}
            if request["type"] == "chat" and self.refusal:
                reply = {"type": "error", "code": "not_allowed", "message": self.refusal}
            elif request["type"] == "chat":
                self._echo(request)
            self.tell({**reply, "id": request["id"]})

        socket.on_message(answer)

    def _judge(self, move):
        legal_move(self.engine, self.seat, self.game.parse_move(move))

    def _welcome(self):
        name = "Narrator" if self.seat is None else self.names[self.seat]
        return {
            "type": "welcome",
            "player": name,
            "name": name,
            "token": "t",
            "room": "ABCDE",
            "limits": {},
            "bots": [],
            "games": [{**plain(self.game.offer), "game": self.name}],
        }

    def _room(self):
        present = {"bot": False, "connected": True, "stand_in": False}
        return {
            "type": "room",
            "code": "ABCDE",
            "game": self.name,
            "rules": self.rules.model_dump(mode="json"),
            "clock": CLOCK_SECONDS,
            "paced": True,
            "status": "playing",
            "game_id": GAME_ID,
            "commitment": "0" * 64,
            "host": None,
            "seats": [
                {"player": name, "name": name, **present, **self.occupants.get(seat, {})}
                for seat, name in enumerate(self.names)
            ],
            "spectators": [],
            "lineup": self.names,
            "seat": self.seat,
            **self.room,
        }

    def _private(self):
        return None if self.seat is None else self.engine.private(self.seat)

    def _moves(self):
        return () if self.seat is None else self.engine.moves(self.seat)

    def _outcome(self):
        record = Record(game=self.name, seats=self.seats, result=self.engine.result)
        return self.engine.result and decide(record, self.engine.sides(), {})

    def _words(self, first_event):
        engine, narrator = self.engine, self.game.narrator(self.rules, placeholders(self.seats))
        outcome = self._outcome()
        told = [(text := narrator.event(e), narrator.call_out(e, text)) for e in engine.events]
        layout = shown_layout(narrator, engine.table(), self.seat, self._private(), self._moves())
        return {
            "events": [text for text, _ in told[first_event:]],
            "calls": [call for _, call in told[first_event:]],
            "phase_call": "" if engine.result else narrator.phase_call(engine.table()),
            "table": narrator.table(engine.table()),
            "private": narrator.private(own) if (own := self._private()) else [],
            "moves": [narrator.move(move) for move in self._moves()],
            "ending": engine.result and narrator.ending(engine.result, engine.table()),
            "outcome": outcome and plain(outcome_words(outcome, narrator.names, self.seat)),
            "ms": [1000] * len(engine.events[first_event:]),
            "ms_left": None if engine.result else CLOCK_SECONDS * 1000,
            "channels": list(engine.channels(self.seat)),
            "roles": list(engine.roles_in_play()),
            "layout": layout and plain(layout),
        }

    def _state(self, first_event=None, assisted=()):
        """Every event stays on screen for a second. Without `first_event`, the state is full."""
        engine = self.engine
        moves = [plain(move) for move in self._moves()]
        prompt = {"id": self.seq, "moves": moves, "ms_left": CLOCK_SECONDS * 1000}
        if first_event is not None and self._room()["paced"]:
            prompt |= {"wait_ms": LONGEST_WAIT_MS, "ms_left": prompt["ms_left"] + LONGEST_WAIT_MS}
        return {
            "type": "state",
            "game": self.name,
            "seq": self.seq,
            "seat": self.seat,
            "table": plain(engine.table()),
            "private": (own := self._private()) and plain(own),
            "events": [plain(event) for event in engine.events[first_event:]],
            "full": first_event is None,
            "prompt": prompt if moves else None,
            "result": engine.result and plain(engine.result),
            "outcome": engine.result and plain(self._outcome()),
            "words": {**self._words(first_event), "assisted": list(assisted)},
        }


def whot(*hands, turn=0, market=("star-1", "star-3", "star-4", "star-7"), name=None, **rules):
    """The call card is circle 7. Given one hand, the other player holds star 2."""
    hands = [*hands, ["star-2"]] if len(hands) == 1 else list(hands)
    deal = {"hands": hands, "top": "circle-7", "market": list(market), "turn": turn}
    return Script("whot", len(hands), rules, deal, name=name)


def avalon(role="servant", seats=5, **rules):
    """Seat 0 has this role, and seat 1 leads."""
    minions = -(-seats // 3) - 1
    others = ["merlin", "assassin", *["minion"] * minions, *["servant"] * (seats - minions - 2)]
    others.remove(role)
    return Script("avalon", seats, rules, deal={"roles": [role, *others], "leader": 1})


def werewolf(role="villager", seats=9, seat=0, name=None, **rules):
    """Seat 0 has this role. The others follow in alphabetical order, so the werewolves are last."""
    rules["roles"] = WEREWOLF_ROLES if seats > len(WEREWOLF_ROLES) else ["werewolf", "seer"]
    others = find_game("werewolf").parse_rules(seats, rules).cast(seats)
    others.remove(role)
    return Script("werewolf", seats, rules, {"roles": [role, *others]}, seat, name)


def all_name(script, target):
    """Finish a night or a day of Werewolf: all who may name this seat do so."""
    for seat in script.engine.to_move():
        by_target = {move.target: move for move in script.engine.moves(seat)}
        script.play(seat, by_target.get(target, by_target[None]))
    return script


def agree_until(script, phase, quests):
    """Seat 0 is on every team, every team is approved and every quest succeeds."""
    engine = script.engine
    while ((table := engine.table()).phase, len(table.quests)) != (phase, quests):
        seat = engine.to_move()[0]
        moves = engine.moves(seat)
        wanted = [m for m in moves if m in (Vote(approve=True), Quest(success=True))]
        script.play(seat, moves[0] if isinstance(moves[0], Propose) else wanted[0])
    return script


def seat_of(page, name):
    seats = page.get_by_role("list", name="Players").get_by_role("listitem")
    return seats.filter(has=page.get_by_title(name, exact=True))


async def sent(script, page):
    """Every move that the page sent. Leaving is answered after them, so none is on its way."""
    await press(page, "Leave the room", "Leave")
    await page.get_by_role("heading", name="Playhall").wait_for()
    return script.sent
