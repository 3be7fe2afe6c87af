"""The shipped weights, how they are scored, and the command that makes them."""

import json

import pytest
from typer.testing import CliRunner

from playhall.commands.train import train
from playhall_engine.reader.model import SHIPPED_WEIGHTS
from playhall_engine.reader_training.examples import Example, Score
from playhall_engine.reader_training.people import HELD_OUT, read_game, read_people
from playhall_engine.reader_training.written import NAMES, parse_claims, written_lines
from playhall_games.werewolf import WEREWOLF
from playhall_protocol.errors import PlayhallError
from tests.support.paths import SHARED_DATA

needs_people = pytest.mark.skipif(
    not (SHARED_DATA / "talk_humans.jsonl").exists(),
    reason="the recorded people are not in ../shared/data",
)


def test_scoring():
    yes, maybe = frozenset({("for", 0), ("for", 1), ("ask", 2)}), frozenset({("against", 3)})
    score = Score()
    example = Example(WEREWOLF, NAMES, (), (), 0, "", yes, maybe)
    score.add(example, parse_claims("role villager, evil Bo, vote Bo, evil Di, good Ed"))
    assert score == Score(right=1, wrong=2, wrong_sign=1, missed=2)


def test_other_wordings_of_the_written_lines_are_read():
    lines = list(written_lines(each=3, seed=1))
    wrong = [line.text for line, claims in lines if set(line.read(SHIPPED_WEIGHTS)) != claims]
    assert len(wrong) < 0.02 * len(lines), wrong


@needs_people
def test_games_that_it_was_not_fitted_to_are_read_well():
    games, score = read_people(SHARED_DATA), Score()
    for game in HELD_OUT:
        for example, claims in read_game(games[game], SHIPPED_WEIGHTS):
            score.add(example, claims)
    assert score.right / (score.right + score.wrong) >= 0.8
    assert score.right / (score.right + score.missed) >= 0.6
    assert score.wrong_sign / (score.right + score.wrong) <= 0.03


@needs_people
@pytest.mark.slow
def test_the_command_makes_the_shipped_weights(tmp_path):
    out = tmp_path / "weights.json"
    assert CliRunner().invoke(train, ["reader", str(SHARED_DATA), "--out", str(out)]).exit_code == 0
    made, nothing = json.loads(out.read_text()), [0, 0, 0]
    for feature in made.keys() | SHIPPED_WEIGHTS.keys():
        shipped = SHIPPED_WEIGHTS.get(feature, nothing)
        assert made.get(feature, nothing) == pytest.approx(shipped, abs=0.06), feature


def test_missing_or_malformed_data_is_named(tmp_path):
    with pytest.raises(PlayhallError, match=r"cannot read .*talk_labels\.json"):
        read_people(tmp_path)
    (tmp_path / "talk_labels.json").write_text("{}")
    (tmp_path / "talk_humans.jsonl").write_text('{"id": 1}')
    with pytest.raises(PlayhallError, match="malformed"):
        read_people(tmp_path)
