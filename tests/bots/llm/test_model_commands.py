"""The commands of docs/language-models.md, and typed moves, against the mock."""

import json
import os

import pytest

from tests.end_to_end.docs.pages import blocks, shell_lines
from tests.support.command import playhall
from tests.support.mock_model import KEY, error, sensible
from tests.support.plugins import plugin_env

PAGE = "docs/language-models.md"
pytestmark = pytest.mark.slow


def arena(folder, *arguments, **env):
    done = playhall("arena", *arguments, "--json", "--jobs", 1, cwd=folder, env=os.environ | env)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["bots"]


def test_the_pages_runs_work(model, tmp_path):
    (tmp_path / "smol.py").write_text(blocks(PAGE, "python")[0])
    for line in (line for line in shell_lines(PAGE) if line[:2] == ["playhall", "arena"]):
        assert arena(tmp_path, *line[2:], "--games", 2)[0]["counters"]["calls"] > 0
    assert {asked.body.get("max_tokens") for asked in model.asked} == {None, 40}
    assert "I have my doubts" in (tmp_path / "talk.jsonl").read_text()


def test_it_types_its_own_clue_and_is_told_why_one_is_refused(model, tmp_path):
    def answer(asked):
        if '"Text:"' not in asked.prompt:
            return sensible(asked)
        if len(asked.body["messages"]) == 2:
            return "two words"
        return f"<think>It is sofa.</think>Text: zebra{'z' * asked.prompt.count('“zebra')}"

    model.answer, files = answer, ("--records", "games.jsonl")
    table = ["impostor", "llm:mock", "random", "random", "random", "--games", 1]
    table += ["--rules", '{"clues": 2}']
    bots = arena(tmp_path, *table, *files, **plugin_env(tmp_path, examples=["impostor"]))
    assert bots[0]["counters"]["retries"] == 2
    assert '"zebra"' in (tmp_path / "games.jsonl").read_text()
    assert any("one word" in asked.body["messages"][-1]["content"][:90] for asked in model.asked)


def test_two_models_play_isolated(model, tmp_path):
    model.answer = lambda asked: "Rock" if asked.body["model"] == "a/one:1.0" else "Paper"
    table = ["rps", "llm:a/one:1.0", "llm:b/two", "--rules", '{"rounds": 3}']
    bots = arena(tmp_path, *table, "--games", 2, "--isolate")
    assert [bot["win_rate"] for bot in bots] == [0, 1]


@pytest.mark.parametrize("flags", [(), ("--isolate",)])
def test_a_refusal_stops_the_run_and_leaves_no_key_anywhere(model, tmp_path, flags):
    model.answer = lambda asked: error(401, f"bad key {asked.authorization}")
    table = ["rps", "llm:mock", "random", "--records", "games.jsonl", "--transcripts", "talk.jsonl"]
    debug = {"PLAYHALL_DATA_DIR": str(tmp_path), "OPENAI_LOG": "debug"}
    done = playhall("arena", *table, *flags, cwd=tmp_path, env=os.environ | debug)
    assert (done.returncode, "answered 401: bad key" in done.stderr) == (1, True)
    files = [path.read_text() for path in tmp_path.rglob("*") if path.is_file()]
    assert KEY not in "".join([done.stdout, done.stderr, *files])
