"""Memory and cores are those of the container, not of the computer round it."""

import os
import sys
from pathlib import Path

import pytest

import hedgerow
from hedgerow.support import limits, machine
from hedgerow.support.threads import Threads

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="control groups are Linux's")
GB = 10**9


@pytest.fixture
def contain(monkeypatch):
    def contain(memberships, files):
        for name, text in ({"cgroup": memberships} | files).items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(f"{text}\n")
        monkeypatch.setattr(machine, "_MEMBERSHIPS", Path("cgroup"))
        monkeypatch.setattr(machine, "_CGROUPS", Path())

    return contain


@pytest.mark.parametrize(
    "memberships, files",
    [
        (
            "0::/jobs/mine",
            {
                "jobs/mine/memory.max": "max",
                "jobs/memory.max": 9 * GB,
                "jobs/memory.stat": f"anon {8 * GB}\nfile {GB}\nshmem {GB // 2}",
            },
        ),
        (
            "4:memory:/jobs/mine\n1:cpu,cpuacct:/\n0::/",
            {
                "memory/jobs/mine/memory.limit_in_bytes": 2**63 - 4096,
                "memory/jobs/memory.limit_in_bytes": 9 * GB,
                "memory/jobs/memory.stat": f"rss 0\ntotal_rss {17 * GB // 2}\ntotal_cache {GB}",
            },
        ),
        (
            "4:memory:/docker/seen-only-from-outside",
            {
                "memory/memory.limit_in_bytes": 9 * GB,
                "memory/memory.stat": f"total_rss {17 * GB // 2}",
            },
        ),
    ],
    ids=["v2, nested", "v1, nested", "v1, in Docker"],
)
def test_a_container_s_memory(contain, memberships, files):
    contain(memberships, files)
    with pytest.raises(hedgerow.MazeError, match="500 MB is free"):
        hedgerow.generate(15_000)


@pytest.mark.parametrize(
    "memberships, files",
    [
        ("0::/a/b", {"a/b/cpu.max": "max 100000", "a/cpu.max": "250000 100000"}),
        ("1:cpu,cpuacct:/", {"cpu/cpu.cfs_quota_us": 30, "cpu/cpu.cfs_period_us": 10}),
    ],
)
def test_cores_follow_affinity_and_quota(contain, monkeypatch, memberships, files):
    contain(memberships, files)
    for allowed, expected in ((16, 3), (1, 1)):
        monkeypatch.setattr(os, "sched_getaffinity", lambda _, n=allowed: set(range(n)))
        assert Threads(None).count == Threads(256).count == expected


def test_lowering_a_limit_leaves_the_others():
    with limits.lowered({limits.DRAWN_CELLS: 10}), limits.lowered({limits.DRAWN_CELLS: 99}):
        maze = hedgerow.generate(4)
        with pytest.raises(hedgerow.MazeError, match="16, and the limit is 10;"):
            maze.render("svg")
    assert maze.render("svg")
