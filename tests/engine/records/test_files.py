import gzip
import json

import pytest

from playhall_engine.records.files import read_records
from playhall_engine.records.replay import Replay
from playhall_protocol.records import Record
from tests.support.sample_records import RPS, WHOT, lines

TEXT = lines(RPS, WHOT)
FORMS = {
    "plain": TEXT.encode(),
    "gzip": gzip.compress(TEXT.encode()),
    "joined gzips": gzip.compress(lines(RPS).encode()) + gzip.compress(lines(WHOT).encode()),
    "gzipped utf-16": gzip.compress(TEXT.encode("utf-16")),
    "joined with boms": lines(RPS).encode("utf-8-sig") + lines(WHOT).encode("utf-8-sig"),
    **{name: TEXT.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")},
    "crlf and blank lines": ("\n" + TEXT).replace("\n", "\r\n \r\n").encode(),
    "no final newline": TEXT.strip().encode(),
    "pretty": lines(RPS, WHOT, indent=2).encode(),
    "pretty and flush left": lines(RPS, WHOT, indent=0).encode(),
    "array": json.dumps([RPS, WHOT]).encode(),
    "pretty array": json.dumps([RPS, WHOT], indent=4).encode(),
    "array of lines": f"[\n{json.dumps(RPS)},\n{json.dumps(WHOT)}\n]".encode(),
    "pretty and then a line": (lines(RPS, indent=2) + lines(WHOT)).encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "unknown keys and nulls": lines({"note": {"a": 1}, **RPS}, {**WHOT, "rules": None}).encode(),
}


def read(content: str | bytes) -> list[tuple[int, str]]:
    """Each entry's line, and its fault or else its game."""
    entries = read_records(content.encode() if isinstance(content, str) else content)
    return [(entry.line, str(entry.fault or entry.record.game)) for entry in entries]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_records(form):
    entries = [(entry.record, entry.fault) for entry in read_records(FORMS[form])]
    assert entries == [(Replay(Record.model_validate(game)).record, None) for game in (RPS, WHOT)]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("oops", "expected a record, found 'oops'"),
        ("[1, 2]", "expected a record"),
        ('{"game": "rps", "moves": [', "cut short"),
        ('{"game": "rps" "seats": 2}', "line 2, column 16"),
        ('{"a": ' + "[" * 100_000, "nested too deeply"),
        ('{"seats": ' + "9" * 5000 + "}", "digits"),
        ('{"game": "rps"}', "seats is missing"),
        ('{"format": 2}', "reads format 1, not 2"),
        ('{"game": "rps", "seats": 2, "moves": 3}', "moves: should be a list"),
    ],
    ids=lambda text: text[:20],
)
def test_a_damaged_line_is_named_and_the_rest_is_read(damage, cause):
    first, (line, fault), *rest = read(f"{lines(RPS)}{damage}\n{TEXT}")
    assert (first, line, rest) == ((1, "rps"), 2, [(3, "rps"), (4, "whot")])
    assert cause in fault
    assert read(f"{damage}\n{TEXT}")[1:] == [(2, "rps"), (3, "whot")]


def test_a_line_cut_anywhere_is_one_fault():
    line = lines(RPS).strip()
    for length in range(1, len(line)):
        assert read(f"{line[:length]}\n{TEXT}") == [
            (1, "the record is cut short"),
            (2, "rps"),
            (3, "whot"),
        ]


@pytest.mark.parametrize("text", [lines(RPS, WHOT, indent=2), json.dumps([RPS, WHOT], indent=2)])
def test_a_damaged_pretty_record_is_one_fault(text):
    (_, fault), (_, game) = read(text.replace('"rounds": 1', '"rounds" 1'))
    assert "not valid JSON" in fault
    assert game == "whot"


def test_each_of_many_damaged_lines_is_reported_with_its_place():
    count = 5000
    entries = read('{"game": "rps" "seats": 2}\n' * count + lines(WHOT))
    assert [line for line, _ in entries] == list(range(1, count + 2))
    assert f"line {count}, column 16" in entries[-2][1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_that_is_cut_inside_a_character_is_cut_short(encoding):
    assert read('{"game": "é'.encode(encoding)[:-1]) == [(1, "the record is cut short")]


def test_a_line_in_another_encoding_is_named():
    (_, fault), other = read(TEXT.encode("cp1252"))
    assert fault.startswith("not UTF-8 text at line 1")
    assert other == (2, "whot")


def test_an_unclosed_array_is_a_fault():
    assert "closing ] is missing" in read(json.dumps([RPS, WHOT])[:-1])[2][1]


@pytest.mark.parametrize("dump", [lambda games: lines(*games), json.dumps], ids=["lines", "array"])
def test_a_truncated_gzip_gives_what_it_can(dump):
    packed = gzip.compress(dump([{**RPS, "id": str(n**7)} for n in range(500)]).encode())
    *games, (_, fault) = read(packed[: len(packed) // 2])
    assert len(games) > 100
    assert {game for _, game in games} == {"rps"}
    assert "truncated" in fault


def test_a_gzip_that_fails_its_checksum_is_a_fault():
    assert "CRC" in read(FORMS["gzip"][:-8] + bytes(8))[-1][1]


def test_a_binary_file_is_one_fault():
    ((_, fault),) = read(b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4)
    assert "not a text file" in fault


def test_players_may_be_bare_names_or_nameless():
    (entry,) = read_records(lines({**RPS, "players": ["Ada", {"name": None}]}).encode())
    assert [player.name for player in entry.record.players] == ["Ada", ""]
