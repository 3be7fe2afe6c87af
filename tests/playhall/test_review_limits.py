"""`playhall review` on files that are huge, or not records at all."""

import gzip
import json
import tracemalloc

import pytest

from playhall_engine.records import files
from tests.support.command import playhall
from tests.support.paths import ROOT


@pytest.mark.parametrize("name", ["docs/records.md", "pyproject.toml", "docs/protocol.schema.json"])
def test_a_file_of_something_else_is_one_fault(name):
    (entry,) = files.read_records((ROOT / name).read_bytes().replace(b'\n{"', b"\n"))
    assert entry.fault and not entry.record


def test_the_command_says_so_in_one_line(tmp_path):
    (tmp_path / "scores.csv").write_text("name,score\n" * 253)
    done = playhall("review", tmp_path / "scores.csv")
    (line,) = (done.stdout + done.stderr).splitlines()
    assert "scores.csv: this is not a text file of records" in line
    assert done.returncode == 1


@pytest.mark.slow
def test_a_gzip_past_the_limit_is_refused_without_being_held():
    content = gzip.compress(b" " * 2**20) * 600
    tracemalloc.start()
    (entry,) = files.read_records(content)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "limit of 256 MiB" in entry.fault.message
    assert peak < 2**22


def test_each_bad_line_is_parsed_by_itself(monkeypatch):
    sizes = []

    class Counting(json.JSONDecoder):
        def raw_decode(self, text, start):
            sizes.append(len(text))
            return super().raw_decode(text, start)

    monkeypatch.setattr(files, "_DECODER", Counting())
    content = b'{"game": "whot", oops\n' * 5000
    assert [entry.line for entry in files.read_records(content)] == list(range(1, 5001))
    assert sum(sizes) <= 2 * len(content)
