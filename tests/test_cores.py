"""Running within a machine's limits: quotas in made-up control groups, a cap on memory, and a closed home folder."""

import os
from pathlib import Path

import oracle
import proclimits
import pytest
from support import as_an_ordinary_user, linux_only, output_of, run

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


@linux_only
def test_a_count_takes_no_more_threads_than_its_address_space_has_room_for():
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (3 * 10**9, 3 * 10**9))

    assert output_of("count", 18, "--threads", 320, preexec_fn=cap) == f"{oracle.TOTALS[18]}\n"


def test_a_thread_that_the_system_refuses_is_named(monkeypatch):
    def refuse(executor):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr("concurrent.futures.ThreadPoolExecutor._adjust_thread_count", refuse)
    result = run("count", 14, "--threads", 3)
    assert result.returncode == 3
    assert "could not run on 3 threads (can't start new thread)" in result.stderr


@linux_only
@pytest.mark.parametrize("line", ["count 17", "count 16..17", "sample 17", "count 16 --unique", "status"])
def test_short_work_needs_no_home_folder(line):
    home = Path("home").absolute()
    home.mkdir(mode=0)
    output_of(*line.split(), env={"HOME": str(home), "XDG_STATE_HOME": ""}, preexec_fn=as_an_ordinary_user)
