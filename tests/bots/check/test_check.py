import asyncio
import json
import os
import shutil
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from playhall.cli import app
from playhall_bots.check.run import check_bot
from playhall_bots.check.series import CheckPlan
from playhall_engine.installed import find_game
from playhall_protocol.errors import PlayhallError
from playhall_server.app.server import temporary_server
from tests.bots.check import bots
from tests.support.command import PLAYHALL, playhall
from tests.support.paths import EXAMPLES


async def checked(bot=None, game="rps", seats=2, clock=30, wait=30, command=()):
    rules = find_game(game).parse_rules(seats, {"rounds": 5} if game == "rps" else {})
    running = []

    def invite(url, room):
        if bot:
            running.append(asyncio.create_task(bot().run(url, room)))

    try:
        async with temporary_server() as server:
            plan = CheckPlan(game, seats, rules, 2, clock, wait, 0, command)
            return await check_bot(plan, server, invite)
    finally:
        for task in running:
            task.cancel()


def codes(findings):
    return [finding.code for finding in findings]


@pytest.mark.parametrize(("game", "seats"), [("rps", 2), ("avalon", 5)])
async def test_a_good_bot_passes(game, seats):
    report = await checked(bots.Good, game, seats)

    assert (report.passed, report.games, report.resumed, report.remarks) == (True, 2, True, [])


async def test_a_resend_is_only_a_remark():
    report = await checked(bots.Resends)

    assert report.passed
    assert codes(report.remarks) == ["resent_move"]


@pytest.mark.parametrize(
    ("bot", "code", "example"),
    [
        (bots.Garbles, "malformed_frame", "not JSON"),
        (bots.Shouts, "malformed_frame", "too big"),
        (bots.Oversteps, "refused_request", "abort"),
        (bots.Cheats, "illegal_move", '"choice": "left"'),
        (bots.Miscounts, "wrong_prompt", "999999"),
        (bots.ForgetsToken, "lost_seat", "no `token`"),
    ],
)
async def test_a_mistake_is_one_fault_with_an_example_and_a_fix(bot, code, example):
    report = await checked(bot)

    assert codes(report.faults) == [code]
    assert example in " ".join(report.faults[0].example)
    assert "Fix: " in report.as_text()
    assert "\x1b" not in report.as_text()


async def test_a_bot_that_keeps_the_check_waiting_is_told_why():
    expected = {
        bots.Sleeps: ("missed_prompt", "no answer in 1 s"),
        bots.NeverRepeats: ("lost_move", "no answer in 1 s"),
        bots.Quits: ("quit", "waited 2 s"),
    }
    reports = await asyncio.gather(*(checked(bot, clock=1) for bot in expected))

    for report, (code, example) in zip(reports, expected.values(), strict=True):
        assert not report.passed
        assert {fault.code: example in fault.example[0] for fault in report.faults}[code]


async def test_a_bot_that_never_sits_is_told_how_far_it_got():
    expected = {
        None: "never connected",
        bots.Lurks: "did not join",
        bots.Hosts: "of its own",
        bots.MissesThePath: "'/'",
    }
    reports = await asyncio.gather(*(checked(bot, wait=2) for bot in expected))

    for report, example in zip(reports, expected.values(), strict=True):
        assert (codes(report.faults), report.resumed) == (["never_joined"], None)
        assert example in report.faults[0].example[0]


async def test_a_command_that_fails_is_named():
    report = await checked(command=(sys.executable, "-c", "raise SystemExit(3)"))
    assert "exited with status 3" in report.as_text()

    with pytest.raises(PlayhallError, match="cannot run 'no-such-program'"):
        await checked(command=("no-such-program",))


@pytest.mark.slow
def test_a_command_needs_its_blanks():
    assert "has no {room}" in str(CliRunner().invoke(app, "check rps -- bot {url}").exception)


@pytest.mark.slow
def test_playhall_bot_passes_and_the_real_database_is_left_alone(tmp_path):
    bot = [*PLAYHALL, "bot", EXAMPLES / "mybot.py", "--url", "{url}", "--room", "{room}"]
    env = {**os.environ, "PLAYHALL_DB": str(tmp_path / "real.db")}
    done = playhall("check", "whot", "--games", 2, "--clock", 30, "--", *bot, env=env)

    assert done.returncode == 0, done.stdout
    assert "PASSED" in done.stdout
    assert "ws://127.0.0.1:" in done.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
@pytest.mark.slow
def test_the_javascript_example_is_told_that_it_does_not_resume():
    probe = subprocess.check_output(["node", "-p", "typeof WebSocket"], text=True)
    node = ["node"] if "function" in probe else ["node", "--experimental-websocket"]
    flags = ["--rules", '{"rounds": 5}', "--clock", 30, "--json"]
    done = playhall("check", "rps", *flags, "--", *node, EXAMPLES / "bot.mjs", "{url}", "{room}")

    report = json.loads(done.stdout)
    assert (done.returncode, report["games"], report["resumed"]) == (1, 2, False)
    assert [fault["code"] for fault in report["faults"]] == ["no_resume"]
    assert [remark["code"] for remark in report["remarks"]] == ["one_game"]
