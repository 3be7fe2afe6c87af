"""Group commit waits only on a server that is busy with many rooms."""

import pytest

from playhall_server.connections import group_commit
from playhall_server.connections.group_commit import (
    BUSY_ROOMS,
    MAX_GAP_SECONDS,
    TARGET_WRITES,
    GroupCommit,
)
from playhall_server.storage.writes import AppendEntry


class Time:
    now = 100.0
    slept = 0.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.slept += seconds
        self.now += seconds


@pytest.fixture
def time(monkeypatch):
    monkeypatch.setattr(group_commit, "time", Time())
    return group_commit.time


async def commit_for_a_second(group, time, rooms, each_takes):
    ends = time.now + 1
    while time.now < ends:
        await group.wait()
        group.note_commit([AppendEntry(f"room {number}", 0, "") for number in range(rooms)])
        time.now += each_takes


@pytest.mark.parametrize(
    ("rooms", "each_takes", "waits"),
    [(1, 0.001, False), (BUSY_ROOMS, 0.001, True), (BUSY_ROOMS, MAX_GAP_SECONDS + 0.001, False)],
    ids=["one fast room", "many rooms", "saturated"],
)
async def test_it_waits_only_when_more_would_join(time, rooms, each_takes, waits):
    await commit_for_a_second(GroupCommit(), time, rooms, each_takes)
    assert (time.slept > 0) == waits


async def test_it_does_not_hold_back_commits_that_are_full(time):
    group = GroupCommit()
    await commit_for_a_second(group, time, 2 * TARGET_WRITES, MAX_GAP_SECONDS / 4)
    assert time.slept == 0


async def test_it_stops_waiting_when_the_rush_is_over(time):
    group = GroupCommit()
    await commit_for_a_second(group, time, BUSY_ROOMS, 0.001)
    await commit_for_a_second(group, time, 1, 0.001)
    time.slept = 0
    await commit_for_a_second(group, time, 1, 0.001)
    assert time.slept == 0
