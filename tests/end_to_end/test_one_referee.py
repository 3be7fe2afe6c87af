"""One seed and one list of moves give the same game in a room, the arena, a contest and `turns`."""

import json
import random
from dataclasses import replace

import pytest

from playhall import Bot, turns
from playhall_bots.arena.contest.game import ContestGame
from playhall_bots.arena.game import play_game
from playhall_engine.installed import installed_games
from playhall_engine.turn import seat_names
from playhall_protocol.codec import pack, plain
from playhall_protocol.records import seed_from
from playhall_protocol.to_server import MakeMove, Say
from playhall_server.rooms.log.entries import SecretCommitted
from tests.server.conftest import bench
from tests.support.inbox import Inbox

__all__ = ["bench"]

CLOCK = 3000
CALLERS_OWN = {"id", "game_id", "player"}  # each caller makes up its own
REFEREES_FIELDS = ["format", "revision", "game", "seats", "rules", "seed", "moves", "result"]


def shared(message):
    return {key: value for key, value in message.items() if key not in CALLERS_OWN}


def known(turn):
    """A turn, less its dice and the ids of its lines."""
    return replace(turn, rng=None, talk=[shared(plain(line)) for line in turn.talk])


class Table:
    """A random table of a game, played in the arena by bots that move and claim at random."""

    def __init__(self, game, number):
        rng = random.Random(f"{game.name} {number}")
        self.seats = rng.randint(game.min_seats, min(game.max_seats, 7))
        presets = [
            one for one in game.offer.presets if one.min_seats <= self.seats <= one.max_seats
        ]
        self.options = rng.choice([{}, *(preset.rules for preset in presets)])
        self.game, self.rules = game.name, game.parse_rules(self.seats, self.options)
        self.secret = rng.randbytes(32)
        self.seed = seed_from(self.secret, ())
        self.turns = seen = []

        class Witness(Bot):
            def choose(self, turn):
                seen.append(known(turn))
                return rng.choice([one for one in turn.moves if one.type != "draw"] or turn.moves)

            def talk(self, turn):
                if game.claims and not turn.result and rng.random() < 0.1:
                    claim = {"type": "side", "seat": rng.randrange(turn.seats), "evil": True}
                    return [{"claim": claim, "to": rng.choice([None, "all", "wolves"])}]
                return None

        bots = [Witness() for _ in range(self.seats)]
        self.played = play_game(self.game, self.rules, bots, self.seed, [rng] * self.seats)
        self.record = plain(self.played.referee.record(self.seed))

    def script(self):
        """Each move, with the lines said just before it."""
        for at, (seat, move) in enumerate(self.played.moves):
            lines = [line for line in self.played.talk if line.at == at]
            yield [(one.seat, Say(claim=one.claim, to=one.to)) for one in lines], seat, plain(move)

    async def open_room(self, bench, clock):
        guests = [await bench.guest(name, words=True) for name in seat_names(self.seats)]
        host, settings = guests[0], {"seats": self.seats, "rules": self.options, "clock": clock}
        await host.do("create", game=self.game, **settings)
        for guest in guests[1:]:
            await guest.do("join", room=host.room["code"])
        room = bench.hall.directory.rooms[host.room["code"]]
        room.change(SecretCommitted(secret=self.secret.hex()))
        await host.do("start")
        return guests

    def check_record(self, record):
        for field in [*REFEREES_FIELDS, "talk"]:
            assert record.get(field) == self.record.get(field), field


class Entrant(Inbox):
    player, room, words, last_step = "entrant", "ABCDE", True, 0

    def send(self, message):
        self.messages.append(json.loads(pack(message, "json")))


def game_messages(inbox):
    return [shared(one) for one in inbox.messages if one["type"] in ("state", "chat")]


@pytest.fixture(params=[(game, n) for game in installed_games() for n in range(3)], ids=str)
def table(request):
    name, number = request.param
    return Table(installed_games()[name], number)


async def test_a_room_and_a_contest_send_the_same_messages(bench, table):
    guests = await table.open_room(bench, CLOCK)
    entrants = [Entrant() for _ in guests]
    contest = ContestGame(table.game, table.rules, entrants, table.seed, CLOCK, lambda: bench.now)
    contest.begin()
    for lines, seat, move in table.script():
        for speaker, say in lines:
            await guests[speaker].do("chat", claim=plain(say.claim), to=say.to)
            contest.chat(speaker, say)
        bench.now += 0.25
        prompt = guests[seat].prompt["id"]
        await guests[seat].do("move", prompt=prompt, move=move)
        contest.move(seat, MakeMove(prompt=prompt, move=move))
    for guest, entrant in zip(guests, entrants, strict=True):
        assert game_messages(entrant) == game_messages(guest)
    table.check_record(await bench.record(guests[0]))
    table.check_record(plain(contest.referee.record(table.seed)))


async def test_a_room_the_arena_and_turns_tell_a_seat_the_same(bench, table, tmp_path):
    guests = await table.open_room(bench, None)
    for (lines, seat, move), turn in zip(table.script(), table.turns, strict=True):
        for speaker, say in lines:
            await guests[speaker].do("chat", claim=plain(say.claim), to=say.to)
        guest, messages = guests[seat], game_messages(guests[seat])
        assert guest.state["table"] == plain(turn.table)
        assert guest.state["private"] == plain(turn.private)
        assert guest.prompt["moves"] == list(map(plain, turn.moves))
        assert guest.prompt["ms_left"] == turn.seconds_left
        events = [event for message in messages for event in message.get("events", ())]
        assert events == list(map(plain, turn.history))
        assert [message for message in messages if message["type"] == "chat"] == turn.talk
        assert guest.room["lineup"] == turn.names
        await guest.do("move", prompt=guest.prompt["id"], move=move)
    (tmp_path / "game.json").write_text(json.dumps(await bench.record(guests[0])))
    assert [known(turn) for turn, _ in turns(tmp_path / "game.json")] == table.turns
