"""The manual's tables and samples agree with the code."""

import json
import re
import tomllib
from typing import get_args

import pytest
import typer

from playhall.cli import app
from playhall_bots.catalogue import BUILT_INS
from playhall_engine.installed import find_game
from playhall_engine.records.replay import replay
from playhall_engine.referee.referee import Referee
from playhall_protocol.errors import ErrorCode
from playhall_protocol.records import Record
from playhall_protocol.to_client import ToClient
from playhall_protocol.to_server import Say, ToServer
from playhall_server.operations.limits import Limits
from playhall_server.operations.settings import Settings
from tests.end_to_end.docs.pages import blocks, prose

NAMES = ["Ada", "Bo", "Cy", "Dayo", "Efe"]


def code_words(page):
    return set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", prose(page)))))


def types_of(union):
    return {model.model_fields["type"].default for model in get_args(get_args(union)[0])}


def test_the_limits_table_has_every_default():
    stated = re.findall(r"`(\w+)` ([\d,]*\d)( MiB| days)?", prose("docs/hosting.md"))
    units = {"": 1, " MiB": 2**20, " days": 86_400}
    limits = {name: int(number.replace(",", "")) * units[unit] for name, number, unit in stated}
    assert limits == Limits().as_published()


def test_every_setting_has_a_flag_or_a_row():
    flags = {one.name for one in typer.main.get_command(app).commands["serve"].params}
    assert Settings.model_fields.keys() - flags <= code_words("docs/hosting.md")
    assert flags - Settings.model_fields.keys() == {"config"}


def test_the_sample_settings_load():
    (sample,) = blocks("docs/hosting.md", "toml")
    assert Settings(**tomllib.loads(sample)).limits.rooms == 500


def test_the_protocol_names_every_request_message_and_error():
    names = {*types_of(ToServer), *types_of(ToClient), *get_args(ErrorCode)}
    assert names - code_words("docs/protocol.md") == {"bad_record"}  # which only files can cause


@pytest.mark.parametrize("name", ["whot", "avalon", "werewolf"])
def test_the_rules_give_every_option_and_its_default(name):
    stated = dict(re.findall(r"^\| `(\w+)` \| `(.+?)` \|", prose("docs/rules.md"), re.MULTILINE))
    fields = find_game(name).rules.model_fields
    defaults = json.loads(json.dumps({option: field.default for option, field in fields.items()}))
    if name == "werewolf":
        del defaults["roles"]  # which depends on the seats
    assert {option: json.loads(stated[option]) for option in defaults} == defaults


def test_the_rules_give_whots_presets():
    stated = re.findall(r"^\| ([\w ]+) \|.*\| `(\{.*\})` \|$", prose("docs/rules.md"), re.MULTILINE)
    presets = {preset.name: preset.rules for preset in find_game("whot").presets}
    assert len(stated) == 5
    assert all(json.loads(rules) == presets[name] for name, rules in stated)


def test_the_sample_record_replays_and_every_key_is_explained():
    (sample,) = blocks("docs/records.md", "json")
    assert replay(Record.model_validate_json(sample)).result.winners == (0,)
    assert Record.model_fields.keys() <= code_words("docs/records.md")


def test_every_built_in_bot_is_listed():
    assert set(BUILT_INS) <= code_words("docs/built-in-bots.md")


def typed_examples():
    for typed, heard in re.findall(r'^\| (".*") \| (.*) \|$', prose("docs/talk.md"), re.MULTILINE):
        for line in re.findall(r'"(.+?)"', typed):
            yield line, heard


@pytest.mark.parametrize(("line", "heard"), list(typed_examples()))
def test_a_typed_example_is_heard_as_the_table_says(line, heard):
    game = find_game("avalon" if "`team`" in heard else "werewolf")
    talk = Referee(game.start(len(NAMES))).talk
    claims = talk.make_line(0, Say(text=line), "Ada", None, NAMES).heard
    assert [claim.type for claim in claims] == re.findall(r"`(\w+)`", heard)
    assert all(claim.evil == ("evil" in heard) for claim in claims if hasattr(claim, "evil"))
