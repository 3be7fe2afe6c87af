"""A container's limits are found in both versions of Linux's control groups."""

import os
from types import SimpleNamespace

import psutil
import pytest

from playhall_bots import machine

CAP, WHOLE = 512 * 2**20, 64 * 2**30
OLD = "4:memory:/docker/abc\n2:cpu,cpuacct:/docker/abc\n1:name=systemd:/"
OLD_PERIOD = {"cpu,cpuacct/cpu.cfs_period_us": 100000}


@pytest.mark.parametrize(
    ("membership", "files", "cores", "memory"),
    [
        (None, {}, 8, WHOLE),
        ("0::/", {"cpu.max": "max 100000", "memory.max": "max"}, 8, WHOLE),
        ("0::/", {"cpu.max": "150000 100000", "memory.max": CAP}, 2, CAP),
        ("0::/a/b", {"a/b/memory.max": "max", "a/memory.max": CAP, "a/b/cpu.max": "1 9"}, 1, CAP),
        (OLD, {**OLD_PERIOD, "cpu,cpuacct/cpu.cfs_quota_us": -1}, 8, WHOLE),
        (OLD, {**OLD_PERIOD, "cpu,cpuacct/cpu.cfs_quota_us": 100000}, 1, WHOLE),
        (OLD, {"memory/memory.limit_in_bytes": CAP}, 8, CAP),
    ],
)
def test_the_tightest_limit_binds(membership, files, cores, memory, tmp_path, monkeypatch):
    for name, text in {**files, **({"membership": membership} if membership else {})}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    monkeypatch.setattr(machine, "CGROUPS", tmp_path)
    monkeypatch.setattr(machine, "MEMBERSHIP", tmp_path / "membership")
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=WHOLE))
    assert (machine.usable_cores(), machine.usable_memory()) == (cores, memory)
