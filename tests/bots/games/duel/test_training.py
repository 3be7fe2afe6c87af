import json

import numpy as np
import pytest

from playhall_bots.catalogue import load_bot
from playhall_bots.common.weights import save_weights
from playhall_bots.games.duel.ngram.bot import forecast_rounds
from playhall_bots.games.duel.ngram.fitting import fit_duel
from playhall_bots.games.duel.ngram.people import Person, read_people
from playhall_bots.games.duel.ngram.prior import shipped_prior
from playhall_protocol.errors import PlayhallError
from tests.bots.games.duel.duels import predicted, scene_of
from tests.support.command import playhall
from tests.support.paths import SHARED_DATA

LEFT_RIGHT = SHARED_DATA / "left_right_humans.jsonl"


@pytest.mark.slow
def test_a_prior_is_fitted_and_played_from(tmp_path):
    person = json.dumps({"a": "RSP" * 20, "b": "P" * 60})
    (tmp_path / "people.jsonl").write_text(f"{person}\n" * 20)
    out = tmp_path / "prior.safetensors"
    done = playhall("train", "ngram", tmp_path, "--out", out, "--whot-games", 20)
    assert "20 people" in done.stdout
    bot_class = load_bot(f"ngram:{out}").bot_class
    rounds = [(choice, "paper") for choice in ("rock", "scissors", "paper", "rock")]
    assert predicted(bot_class.forecasts(scene_of("rps", rounds))[1:], rounds[1:]) == 3
    kept = bot_class.weights().duels["oracle"].weights
    assert np.array_equal(kept, shipped_prior().duels["oracle"].weights)
    assert load_bot("ngram").bot_class.weights() is shipped_prior()


def test_training_without_data_says_what_it_needs(tmp_path):
    done = playhall("train", "ngram", cwd=tmp_path)
    assert done.returncode == 1
    assert "name the files of recorded people" in done.stderr


def test_missed_rounds_are_left_out(tmp_path):
    (tmp_path / "people.jsonl").write_text('{"a": "-RPS", "b": "RS-P"}\n\n{"a": "RRL"}\n')
    assert read_people(tmp_path / "people.jsonl") == [
        Person("rps", [(0, 2), (2, 1)], opposed=True),
        Person("oracle", [(1, 0), (1, 0), (0, 0)], opposed=False),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds no rounds"),
        ('{"a": "RPS"}\nRPS', "line 2: not JSON"),
        ("[1]", "expected an object"),
        ('{"a": "RPS", "b": "R"}', "same length"),
        ('{"a": "RPL"}', "choices must be"),
    ],
)
def test_a_bad_file_of_people_is_explained(tmp_path, text, cause):
    (tmp_path / "people.jsonl").write_text(text)
    with pytest.raises(PlayhallError, match=cause):
        read_people(tmp_path / "people.jsonl")


def test_weights_of_the_wrong_shape_are_refused(tmp_path):
    tensors = shipped_prior().tensors() | {"rps.habits": np.zeros(3)}
    save_weights(tmp_path / "odd", "ngram", 1, tensors)
    with pytest.raises(PlayhallError, match=r"rps\.habits is \(3,\)"):
        load_bot(f"ngram:{tmp_path / 'odd'}")


@pytest.mark.skipif(not LEFT_RIGHT.exists(), reason="the recorded people are not in ../shared/data")
@pytest.mark.slow
def test_a_prior_carries_over_to_other_people():
    people = read_people(LEFT_RIGHT)
    prior = fit_duel(people[1::4], 2, seed=0)
    hits = [
        chances.argmax() == theirs
        for person in people[2::12]
        for chances, (theirs, _) in zip(
            forecast_rounds(person.rounds, prior), person.rounds, strict=True
        )
    ]
    assert np.mean(hits) > 0.58
