import json
import random
import subprocess

import pytest

from playhall_protocol.codec import plain
from tests.support.command import PLAYHALL, playhall
from tests.support.sample_records import FAIR, ROCK, RPS, WHOT, lines
from tests.support.tables import Setup, random_move


def played(game: str, seats: int, options: dict[str, object], number: int) -> dict[str, object]:
    seed = bytes([number]) * 32
    engine, rng, moves = Setup(game, seats, options, seed).start(), random.Random(number), []
    while engine.result is None:
        seat, move = random_move(engine, rng)
        engine.play(seat, move)
        moves.append([seat, plain(move)])
    return {"game": game, "seats": seats, "rules": options, "seed": seed.hex(), "moves": moves}


def test_json_gives_a_line_for_each_game(tmp_path):
    file = tmp_path / "games.jsonl"
    file.write_text(lines(WHOT, {**RPS, "moves": [[0, ROCK]] * 2}) + "{oops\n" + lines(FAIR))
    done = playhall("review", file, "--json")
    won, illegal, damaged, unfinished = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 1
    assert (won["valid"], won["result"]) == (True, {"winners": [0], "reason": "check_up"})
    assert (won["table"]["turn"], won["privates"]) == (None, [{"hand": []}, {"hand": ["star-4"]}])
    assert (illegal["valid"], illegal["move"]) == (False, 1)
    assert illegal["error"]["code"] == "illegal_move"
    assert (damaged["move"], damaged["error"]["message"][:6]) == (None, "line 3")
    assert (unfinished["result"], unfinished["fair_deal"]) == (None, True)


@pytest.mark.slow
def test_the_account_tells_every_game_in_plain_text():
    odd_names = {**RPS, "players": [{"name": "[red]Ada[/]"}, {"name": "\x1b[2JBo\nx"}]}
    records = [played("avalon", 7, {"lady": True}, number) for number in range(12)]
    records.append(played("whot", 3, {"knockout": True, "reshuffles": None}, 0))
    records.append(played("whot", 6, {"hand_size": 8, "reshuffles": 1}, 0))
    done = playhall("review", "-", input=lines(odd_names, FAIR, WHOT, *records))
    assert done.returncode == 0
    assert "\x1b" not in done.stdout
    assert done.stdout.count("Fair deal verified") == 1
    for told in (
        "[red]Ada[/] rock",
        "seat 0 plays circle 3",
        "Check up! seat 0 has no cards left.\n  seat 0 wins.",
        "Roles: seat 0: ",
        "The Lady shows",
        "as Merlin",
        "reshuffled",
        "is out",
        "Unfinished",
        "17 valid, 0 invalid",
    ):
        assert told in done.stdout


@pytest.mark.slow
@pytest.mark.parametrize(("name", "cause"), [("empty", "is empty"), ("absent", "No such file")])
def test_a_file_without_records_is_an_error(tmp_path, name, cause):
    (tmp_path / "empty").write_text("\n")
    done = playhall("review", tmp_path / name, "--json")
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in done.stderr


@pytest.mark.slow
def test_a_closed_pipe_is_quiet(tmp_path):
    (tmp_path / "games").write_text(lines(WHOT) * 2000)
    command = [*PLAYHALL, "review", tmp_path / "games"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
