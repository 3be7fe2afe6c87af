"""Events come one at a time, and never at the cost of a player's clock."""

import pytest

from playhall_clients.terminal.boards.timeline import Timeline
from playhall_protocol.to_client import Assist, Prompt, State, Words


@pytest.fixture
def clock(monkeypatch):
    now = [100.0]
    monkeypatch.setattr("playhall_clients.terminal.boards.timeline.monotonic", lambda: now[0])
    return now


def state(seq, events, *, full=False, prompt=None, assisted=()):
    words = Words.model_construct(events=[*events], ms=[1000] * len(events), assisted=[*assisted])
    return State.model_construct(seq=seq, events=[*events], full=full, prompt=prompt, words=words)


def test_each_event_has_its_time_and_the_table_follows_the_last(clock):
    timeline = Timeline(state(0, "a", full=True), pace=1)
    timeline.add(state(1, "bc"))
    shown = []
    for _ in range(5):
        shown.append(("".join(timeline.history), timeline.state.seq, timeline.behind))
        clock[0] += 0.5
        timeline.advance()

    assert shown == [("a", 0, True)] * 2 + [("ab", 0, True)] * 2 + [("abc", 1, False)]
    assert [entry.move for entry in timeline.log] == [None, 1, 1]


def test_a_backlog_ends_before_the_clock_starts(clock):
    timeline = Timeline(state(0, "a", full=True), pace=1)
    timeline.add(state(1, "bcdef", prompt=Prompt(id=1, moves=[], ms_left=12_000, wait_ms=2000)))
    for _ in range(25):
        clock[0] += 0.1
        timeline.advance()

    assert not timeline.behind


def test_a_resumed_game_adds_only_what_was_missed_with_the_clocks_moves_in_place(clock):
    first, second = (Assist(at=at, seat=0, text=f"clock{at}") for at in (1, 3))
    timeline = Timeline(state(0, "a", full=True), pace=1)
    timeline.add(state(1, "b", assisted=[first]))
    timeline.add(state(3, "abcd", full=True, assisted=[first, second]))

    assert [entry.sentence for entry in timeline.log] == ["a", "clock1", "b", "c", "clock3", "d"]
    assert not timeline.behind
