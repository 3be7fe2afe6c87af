import json

import msgpack
import pytest
from pydantic import ValidationError

from playhall.commands.schema import schema_text
from playhall_engine.installed import find_game, state_model
from playhall_protocol.codec import decode_message, encode_request, parse_request, unpack
from playhall_protocol.errors import Refused
from playhall_protocol.to_server import Arrange, Create
from tests.support.paths import ROOT

both_encodings = pytest.mark.parametrize("pack", [json.dumps, msgpack.packb])


def move(**fields):
    return {"type": "move", "prompt": 1, "move": fields}


def parse_whole(frame):
    """A request and its move, as the server reads them."""
    request = parse_request(unpack(frame))
    game = "avalon" if request.move.get("type") == "propose" else "whot"
    return find_game(game).parse_move(request.move, request=True)


@both_encodings
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "one object"),
        ({}, "type is missing"),
        ({"type": "dance"}, "'dance'"),
        ({"type": "ping", "colour": "red"}, "unknown field colour"),
        ({"type": "ping", "id": True}, "id: should be a valid integer"),
        ({"type": "ping", "id": "3"}, "id: should be a valid integer"),
        ({"type": "ping", "id": 3.0}, "id: should be a valid integer"),
        ({"type": "ping", "id": 2**31}, "id: should be less than"),
        ({"type": "pause", "on": 1}, "on: should be a valid boolean"),
        ({"type": "join"}, "room is missing"),
        ({"type": "chat", "text": "x" * 501}, "at most 500"),
        ({"type": "create", "game": "rps", "seats": 2, "clock": 0}, "clock"),
        ({"type": "ping", "deep": json.loads("[" * 40 + "]" * 40)}, "nested"),
        ({"type": "move", "prompt": 1, "move": {"x": json.loads("[" * 40 + "]" * 40)}}, "nested"),
        (move(type="draw", twice=True), "twice"),
        (move(type="play", card="star-6"), "'star-6' is not a card"),
        (move(type="propose", team=[True, 2]), "team.0"),
    ],
)
def test_a_malformed_request_is_refused_with_its_cause(pack, data, cause):
    with pytest.raises(Refused, match=cause) as refusal:
        parse_whole(pack(data))
    assert refusal.value.code == "bad_message"


@pytest.mark.parametrize(
    "frame",
    [
        "",
        "{",
        "[" * 9000,
        '{"type": "ping", "id": NaN}',
        '{"type": "chat", "text": "\\ud800"}',
        '{"type": "ping", "id": %s}' % ("9" * 5000),
        b"",
        b"\xc1",
        b"\x91" * 9000,
        b"\xdd\xff\xff\xff\xff",
        msgpack.packb({"type": "ping"}) * 2,
        msgpack.packb({1: 2}),
        msgpack.packb({b"type": "ping"}),
        msgpack.packb({"type": "chat", "text": b"bytes"}),
        msgpack.packb({"type": "arrange", "order": msgpack.ExtType(1, b"")}),
        msgpack.packb({"type": "ping", "id": msgpack.Timestamp(1)}),
    ],
    ids=lambda frame: repr(frame[:30]),
)
def test_a_broken_frame_is_refused(frame):
    with pytest.raises(Refused) as refusal:
        parse_request(unpack(frame))
    assert refusal.value.code == "bad_message"
    assert len(refusal.value.message.encode()) < 400


@both_encodings
def test_a_team_may_come_in_any_order(pack):
    assert parse_whole(pack(move(type="propose", team=[3, 0]))).team == (0, 3)


def test_an_absent_clock_is_not_sent_as_null():
    assert "clock" not in json.loads(encode_request(Create(game="whot", seats=2), "json"))
    assert "clock" in json.loads(encode_request(Create(game="whot", seats=2, clock=None), "json"))


@both_encodings
def test_clients_skip_unknown_messages_and_fields_but_name_an_unknown_event(pack):
    assert decode_message(pack({"type": "fireworks"})) is None
    throws = {"type": "round", "choices": ["rock", "rock"], "mood": "tense"}
    state = {
        "type": "state",
        "game": "rps",
        "seq": 2,
        "seat": None,
        "table": {"round": 1, "scores": [0, 0], "last": None, "waiting": [], "weather": 1},
        "private": None,
        "events": [throws],
        "full": False,
        "prompt": None,
        "result": None,
        "later": {},
    }
    events = decode_message(pack(state), state_model).events
    assert [event.choices for event in events] == [["rock", "rock"]]
    state["events"] = [{"type": "applause"}]
    with pytest.raises(Refused, match=r"version of the game 'rps': events\.0: unknown type"):
        decode_message(pack(state), state_model)
    uninstalled = decode_message(pack({**state, "game": "chess"}), state_model)
    assert (uninstalled.table.weather, uninstalled.events[0].type) == (1, "applause")


def test_the_published_schema_is_fresh():
    published = ROOT / "docs" / "protocol.schema.json"
    assert published.read_text() == schema_text(), "run `make schema`"


@pytest.mark.parametrize(("lists", "cause"), [(15, "unknown field deep"), (16, "nested")])
def test_nesting_is_counted_from_the_frame(lists, cause):
    with pytest.raises(Refused, match=cause):
        parse_request({"type": "ping", "deep": json.loads("[" * lists + "]" * lists)})


def test_a_list_of_faults_is_left_at_the_first():
    with pytest.raises(ValidationError) as refusal:
        Arrange.model_validate({"order": [None] * 16_000})
    assert refusal.value.error_count() == 1
