"""The longer bots in examples/."""

import json
import random
import runpy
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from playhall_bots.arena.game import play_game
from playhall_bots.arena.match import Match
from playhall_bots.catalogue import load_bot
from playhall_bots.kit.bot import BotFault, ask, make_bot
from playhall_bots.kit.talk import lines_of
from playhall_engine.installed import find_game
from playhall_engine.turn import turn_at
from playhall_protocol.talk import AskClaim, Chat
from tests.support.paths import EXAMPLES

WHOT = find_game("whot")


def outcomes(*bots, games, seed=0):
    match = Match("whot", WHOT.parse_rules(2), tuple(map(str, bots)), games, seed, recorded=True)
    classes = match.load()
    return [match.play(number, classes) for number in range(games)]


def example(name):
    return make_bot(load_bot(str(EXAMPLES / name)).bot_class)


@pytest.mark.parametrize("name", ["monte_carlo.py", "learner.py", "talker.py"])
def test_an_example_is_under_eighty_lines(name):
    assert len((EXAMPLES / name).read_text().splitlines()) < 80


def test_monte_carlo_finds_the_run_that_checks_up():
    """Its rule of thumb alone would play the 14, and be left with cards that do not follow."""
    hands = [["circle-14", "circle-1", "cross-14", "cross-7"], ["square-3"]]
    market = ["triangle-3", "triangle-4", "triangle-10", "triangle-11"]
    deal = {"hands": hands, "top": "circle-7", "market": market, "turn": 0}
    turn = turn_at(WHOT.start(2, deal=deal), 0, random.Random(0))
    assert ask(example("monte_carlo.py"), turn).card == "circle-1"


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", [{"knockout": True}, {"calls": "required", "double_decking": True}]
)
def test_monte_carlo_plays_a_whole_game_under_other_rules(rules):
    bots = [example("monte_carlo.py"), *(load_bot("streak").bot_class() for _ in range(2))]
    rngs = [random.Random(seat) for seat in range(3)]
    assert play_game("whot", WHOT.parse_rules(3, rules), bots, bytes(32), rngs).result.winners


@pytest.mark.slow
def test_the_learner_learns_from_records_to_beat_random(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    taught = outcomes("streak", "streak", games=30)
    Path("games.jsonl").write_text("\n".join(outcome.record for outcome in taught))
    monkeypatch.setattr(sys, "argv", ["learner.py", "games.jsonl"])
    runpy.run_path(str(EXAMPLES / "learner.py"), run_name="__main__")
    played = outcomes(EXAMPLES / "learner.py", "random", games=150, seed=1)
    assert sum(outcome.won[0] for outcome in played) > 0.57 * 150


class MockModel(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.asked.append((self.path, self.headers["Authorization"], body))
        self.send_response(500 if self.server.reply is None else 200)
        self.end_headers()
        choice = {"message": {"role": "assistant", "content": self.server.reply}}
        self.wfile.write(json.dumps({"choices": [choice]}).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def model(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), MockModel) as server:
        server.asked, server.reply = [], None
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1/")
        monkeypatch.setenv("OPENAI_MODEL", "mock")
        monkeypatch.setenv("OPENAI_API_KEY", "key")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()


def night_turn(*talk):
    return turn_at(find_game("werewolf").start(7), 2, random.Random(0), talk=talk)


def test_the_talker_makes_the_models_move(model):
    model.reply, turn = "I choose 3.", night_turn()
    assert ask(example("talker.py"), turn) == turn.moves[3]
    ((path, key, body),) = model.asked
    assert (path, key, body["model"]) == ("/v1/chat/completions", "Bearer key", "mock")
    assert turn.private.role in body["messages"][0]["content"]


@pytest.mark.parametrize("reply", [None, "", "No idea.", "99"])
def test_the_talker_still_moves_when_the_model_fails(model, reply):
    model.reply, turn = reply, night_turn()
    assert ask(example("talker.py"), turn) in turn.moves
    assert len(model.asked) == 1


def test_the_talker_answers_once_and_where_it_was_asked(model):
    model.reply, bot = "Seat 4 is too quiet.", example("talker.py")
    idle = Chat(name="Seat 0", seat=0, text="Hello.")
    asked = Chat(name="Seat 1", seat=1, text="Well?", claim=AskClaim(seat=2), to="wolves")
    assert lines_of(bot, night_turn(idle)) == []
    (line,) = lines_of(bot, night_turn(idle, asked))
    assert (line.text, line.to) == (model.reply, "wolves")
    assert lines_of(bot, night_turn(idle, asked)) == []
    assert len(model.asked) == 1


def test_the_talker_has_no_endpoint_of_its_own(monkeypatch):
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    with pytest.raises(BotFault, match="set OPENAI_BASE_URL"):
        example("talker.py")
