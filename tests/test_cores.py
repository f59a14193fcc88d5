"""The default number of threads, under quotas in made-up control groups."""

import os
from pathlib import Path

import proclimits
import pytest
from support import linux_only

from ferz.cores import thread_count

VERSION_1 = "4:cpu,cpuacct:/pod/job\n", "cgroup cgroup rw,cpu,cpuacct"
VERSION_2 = "0::/pod/job\n", "cgroup2 cgroup2 rw"


@linux_only
@pytest.mark.parametrize("version", [VERSION_1, VERSION_2])
@pytest.mark.parametrize(
    ("quotas", "threads"), [({"pod/job": 2.5}, 3), ({"pod": 4, "pod/job": 6}, 4), ({"": 0.2}, 1), ({}, 16)]
)
def test_the_tightest_quota_above_the_process_counts(version, quotas, threads, monkeypatch, request):
    root = Path.cwd() / "groups"
    for level in "", "pod", "pod/job":
        group = root / level
        group.mkdir()
        microseconds = int(quotas.get(level, 0) * 100_000)
        if version is VERSION_1:
            (group / "cpu.cfs_quota_us").write_text(f"{microseconds or -1}\n")
            (group / "cpu.cfs_period_us").write_text("100000\n")
        else:
            (group / "cpu.max").write_text(f"{microseconds or 'max'} 100000\n")
    membership, file_system = version
    made_up = {
        "/proc/self/cgroup": membership,
        "/proc/self/mountinfo": f"30 24 0:26 / {root} rw - {file_system}\n",
        "/sys/devices/system/cpu/online": "0-63\n",
    }
    read_text = Path.read_text
    monkeypatch.setattr(Path, "read_text", lambda path, **how: made_up.get(str(path)) or read_text(path, **how))
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: set(range(16)))
    proclimits.clear_cache()
    request.addfinalizer(proclimits.clear_cache)
    assert thread_count(None) == threads
