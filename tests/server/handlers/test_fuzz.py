"""Generated frames, from valid to nonsense, against rooms in every state."""

import json
import random
import secrets
from collections import Counter

import msgpack
import pytest

from playhall_engine.installed import installed_games
from playhall_server.rooms.upkeep import timeouts
from tests.support.bench import BOT_KEY, OFFERS, Bench, Guest
from tests.support.inbox import decoded

GUESTS = 8
JUNK = [
    *(None, True, False, 0, 1, -1, 7, 2**31, -(2**63), 2**64 - 1, 1.0, 0.5, 1e308),
    *("", " ", "0", "whot", "star-7", "\x00\x1b[H", "é" * 70, "x" * 600, "' OR 1=1 --"),
    *([], {}, [0, 0], [[1]], list(range(40)), {"type": "draw"}, {"type": None}, {"": {}}),
    json.loads("[" * 30 + "]" * 30),
    json.loads("[" * 250 + "]" * 250),
]


class Latest(Guest):
    """Keeps only the last message of each type, and every verdict."""

    def __init__(self, bench, verdicts):
        super().__init__(bench, "10.0.0.1")
        self.latest, self.verdicts = {}, verdicts

    def write(self, frame, encoding):
        message = decoded(frame.decode() if encoding == "json" else frame)
        self.latest[message["type"]] = message
        if message["type"] in ("ok", "error"):
            self.verdicts.append(message.get("code", "ok"))

    def last(self, kind):
        return self.latest.get(kind)


def plausible(rng, guest, guests):
    """A well-formed request, with values that this hall knows."""
    other = rng.choice(guests)
    welcome, invite = other.last("welcome") or {}, other.last("invite") or {}
    if guest.player is None:
        token = welcome.get("token") if rng.random() < 0.7 else None
        return {"type": "hello", "protocol": 1, "name": "N", "token": token}
    if guest.prompt and rng.random() < 0.6:
        move = rng.choice(guest.prompt["moves"])
        return {"type": "move", "prompt": guest.prompt["id"], "move": dict(move)}
    game = rng.choice(list(installed_games().values()))
    table = {"game": game.name, "seats": game.min_seats, "clock": rng.choice([None, 1, 30])}
    table["rules"] = {"rounds": 3} if game.max_seats == 2 else {}
    seat, player = rng.randrange(4), welcome.get("player", "")
    code = other.room["code"] if other.room else ""
    kind, fields = rng.choice(
        [
            *[("join", {"room": code, "watch": rng.random() < 0.2}), ("start", {})] * 4,
            ("join", {"room": invite.get("room", ""), "ticket": invite.get("ticket", "")}),
            ("create", table),
            ("configure", table),
            ("arrange", {"order": [1, 0]}),
            ("add_bot", {"kind": "weak"}),
            ("offer", {"key": BOT_KEY, "kinds": [dict(offer) for offer in OFFERS]}),
            ("kick", rng.choice([{"seat": seat}, {"player": player}])),
            ("make_host", {"player": player}),
            ("pause", {"on": rng.random() < 0.4}),
            ("stand_in", {"seat": seat}),
            ("reassign", {"seat": seat, "player": player}),
            (rng.choice(["entropy", "chat"]), {"text": "text"}),
            (rng.choice(["leave", "abort"]), {}),
            (rng.choice(["ping", "list_rooms"]), {}),
        ]
    )
    return {"type": kind, **fields}


def spoil(rng, request):
    nested = [value for value in request.values() if isinstance(value, dict)]
    target = rng.choice([request, *nested])
    key = rng.choice([*target, "extra"])
    if rng.random() < 0.2:
        target.pop(key, None)
    else:
        target[key] = rng.choice(JUNK)


async def verdicts_in(pack, frames, folder, monkeypatch):
    rng, luck = random.Random(1), random.Random(2)
    # The same codes, tokens and deals in both runs.
    monkeypatch.setattr(secrets, "token_bytes", luck.randbytes)
    monkeypatch.setattr(secrets, "choice", luck.choice)
    bench = Bench(folder)
    await bench.start()
    monkeypatch.setattr(timeouts, "_move_rng", luck)
    verdicts, statuses = [], Counter()
    guests = [Latest(bench, verdicts) for _ in range(GUESTS)]
    for number in range(frames):
        index = rng.randrange(GUESTS)
        if not guests[index].open or rng.random() < 0.01:
            guests[index].drop()
            guests[index] = Latest(bench, verdicts)
        guest = guests[index]
        request = {"id": number, **plausible(rng, guest, guests)}
        if rng.random() < 0.5:
            spoil(rng, request)
        frame = pack(request)
        room = bench.hall.directory.room_of.get(guest.login)
        statuses[room.status if room else "no room"] += 1
        await guest.session.receive_and_wait(frame[:-1] if rng.random() < 0.02 else frame)
        if number % 4 == 0:
            await bench.hall.journal.settled()
        if number % 100 == 0:
            await bench.wait(1)
    await bench.hall.journal.settled()
    rooms = {code: room.log for code, room in bench.hall.directory.rooms.items()}
    await bench.start()
    assert {code: room.log for code, room in bench.hall.directory.rooms.items()} == rooms
    await bench.hall.store.close()
    return verdicts, statuses


@pytest.mark.parametrize("frames", [10_000, pytest.param(100_000, marks=pytest.mark.slow)])
async def test_no_frame_causes_a_fault_and_both_encodings_agree(
    frames, tmp_path, monkeypatch, caplog
):
    in_json, statuses = await verdicts_in(json.dumps, frames, tmp_path / "json", monkeypatch)
    in_msgpack, _ = await verdicts_in(msgpack.packb, frames, tmp_path / "msgpack", monkeypatch)
    assert [record.exc_info or record for record in caplog.records] == []
    assert in_json == in_msgpack
    assert len(statuses) == 5
    assert min(statuses.values()) > frames / 200
    assert len(set(in_json)) >= 10
