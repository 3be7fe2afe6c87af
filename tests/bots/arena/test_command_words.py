"""A `cmd:` entrant is split into words as its platform's users would write it."""

import sys

import pytest

from playhall_bots.arena.contest.entrants import ContestEntry


@pytest.mark.parametrize(
    ("platform", "command", "words"),
    [
        ("win32", r'"C:\Program Files\node.exe" {url}', [r"C:\Program Files\node.exe", "{url}"]),
        ("win32", r'''py C:\O'Neil\b#1.py --in="a b"''', ["py", r"C:\O'Neil\b#1.py", "--in=a b"]),
        ("win32", r'"\\host\my bots\bot.exe" ""', [r"\\host\my bots\bot.exe", ""]),
        ("linux", r"""'my bot' a\ b "c d" #1""", ["my bot", "a b", "c d", "#1"]),
    ],
)
def test_quotes_group_words_and_are_dropped(platform, command, words, monkeypatch):
    monkeypatch.setattr(sys, "platform", platform)
    assert ContestEntry(f"cmd:{command}", "rps", 2, None).command == words
