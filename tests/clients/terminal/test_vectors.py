"""What both clients work out for themselves. The web client's tests run the same vectors."""

import json
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from playhall_clients.terminal.boards.timeline import longest_backlog_ms
from playhall_clients.terminal.boards.whot.board import PASS_SECONDS
from playhall_clients.terminal.boards.whot.seats import suspended_by, with_events
from playhall_clients.terminal.setup.bots import default_bot, listed_bots, seat_note
from playhall_clients.terminal.setup.settings import CLOCK_SECONDS, OWN_RULES, Settings
from playhall_games.whot.models import Played, WhotEvent, WhotRules, WhotTable
from playhall_protocol.offers import BotOffer, GameOffer, Option, Preset
from playhall_protocol.to_client import Prompt, Room, Spectator

BOTS, PACE, SETUP, WHOT = (
    json.loads((Path(__file__).parents[1] / "vectors" / f"{name}.json").read_text())
    for name in ("bots", "pace", "setup", "whot")
)
OFFERS = [BotOffer(**offer) for offer in BOTS["offers"]]


def each(vectors):
    return pytest.mark.parametrize("vector", vectors, ids=lambda vector: vector.get("case"))


def settings_for(seats, room=None):
    options = [Option(**option) for option in SETUP["options"]]
    presets = [Preset(**preset) for preset in SETUP["presets"]]
    offer = GameOffer.model_construct(
        game="spies", usual_seats=seats, clock=None, options=options, presets=presets
    )
    return Settings([offer], "spies", room)


def test_the_constants():
    assert PACE["forced_pass_ms"] == PASS_SECONDS * 1000
    assert SETUP["clock_seconds"] == [*CLOCK_SECONDS]


@each(PACE["backlogs"])
def test_the_longest_backlog(vector):
    assert longest_backlog_ms(vector["prompt"] and Prompt(**vector["prompt"])) == vector["ms"]


@each(BOTS["defaults"])
def test_the_default_bot(vector):
    game = GameOffer.model_construct(game=vector["game"], claims=vector["claims"])
    bot = default_bot(OFFERS, game, vector["seats"], vector["rules"])
    assert (bot and bot.kind) == vector["bot"]


@each(BOTS["menus"])
def test_the_order_of_bots(vector):
    assert [bot.kind for bot in listed_bots(OFFERS, vector["game"])] == vector["kinds"]


@each(BOTS["seat_notes"])
def test_the_note_beside_a_seated_bot(vector):
    member = Spectator.model_construct(kind=vector["kind"])
    assert seat_note(member, OFFERS, vector["game"]) == vector["note"]


@each(SETUP["new_tables"])
def test_the_rules_of_a_new_table(vector):
    assert settings_for(vector["seats"]).rules == vector["rules"]


@each(SETUP["matches"])
def test_the_preset_that_a_room_plays_by(vector):
    seats, switches = vector["seats"], {"clock": None, "public": False, "bot_chat": False}
    room = Room.model_construct(seats=[None] * seats, rules=vector["rules"], **switches)
    assert settings_for(seats, room).values["preset"] == (vector["preset"] or OWN_RULES)


@each(WHOT["suspensions"])
def test_who_is_suspended(vector):
    table = WhotTable(**WHOT["table"] | {"hands": vector["hands"], "out": vector["out"]})
    seats = suspended_by(Played(**vector["played"]), table, WhotRules(**vector["rules"]))
    assert seats == vector["seats"]


@each(WHOT["partial_moves"])
def test_the_table_in_the_middle_of_a_move(vector):
    event = TypeAdapter(WhotEvent).validate_python(vector["event"])
    expected = WhotTable(**WHOT["table"] | vector["changes"])
    assert with_events(WhotTable(**WHOT["table"]), [event]) == expected
