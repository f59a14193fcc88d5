"""Real processes, really killed. FERZ_KILLS sets how many times."""

import json
import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

import oracle
import pytest
from support import output_of, posix_only, run, start, wait_for_a_save, wait_until

import ferz

KILLS = int(os.environ.get("FERZ_KILLS", 20))

# The program, saving often so that kills land inside saves, and noting how much of its output is on the disk.
SPY = """
import os, stat, ferz.counting.ledger.buffer
from ferz.cli.main import main

ferz.counting.ledger.buffer.SAVE_EVERY = 0.01
sync = os.fsync

def noted(descriptor):
    sync(descriptor)
    if stat.S_ISREG((status := os.fstat(descriptor)).st_mode):
        with open("synced", "a") as notes:
            print(status.st_size, file=notes)

os.fsync = noted
main()
"""
JOBS = {
    "colours": (["count", "19", "--method", "colours"], None),
    "halves": (["count", "16", "--method", "halves"], None),
    "backtrack": (["count", "16", "--method", "backtrack"], None),
    "list": (["list", "15", "-o", "out"], "out.partial"),
    "batch": (["batch", "-o", "out"], "out.partial"),
}


def cut_the_power(path, rng):
    """Whatever was not synced may be gone, or be there as zeros."""
    synced = int(["0", *Path("synced").read_text().split()][-1])
    if (unsynced := path.stat().st_size - synced) > 0:
        with path.open("r+b") as file:
            file.truncate(synced)
            file.seek(synced)
            file.write(bytes(rng.choice([0, rng.randrange(unsynced), unsynced])))


def last_save():
    ledger = Path("ledger")
    return ledger.stat().st_mtime_ns if ledger.exists() and ledger.stat().st_size > 3 * 4096 else None


def run_spied(arguments, rng, *, kill):
    """Return what it printed, or None if it was killed first."""
    before, threads = last_save(), str(rng.randint(1, 3))
    command = [sys.executable, "-c", SPY, *arguments, "--checkpoint", "ledger", "--threads", threads]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    if kill:
        if rng.random() < 0.8:  # most kills come while it works; the rest while it starts
            wait_until(lambda: last_save() != before or process.poll() is not None)
        time.sleep(rng.uniform(0, 0.25))
        process.kill()
    printed, said = process.communicate()
    assert "Traceback" not in said
    assert "ferz:" not in said
    return None if process.returncode else printed


@pytest.mark.slow
@pytest.mark.timeout(300 + 10 * KILLS)
@pytest.mark.parametrize("name", JOBS)
def test_killed_runs_end_exactly(name):
    (arguments, growing), rng, kills_left = JOBS[name], random.Random(name), KILLS // len(JOBS)
    Path("input.txt").write_text("14")
    due = output_of(*arguments), growing and Path("out").read_bytes()
    assert growing or int(due[0]) == oracle.TOTALS[int(arguments[1])]
    while kills_left:
        for old in "ledger", "out":
            Path(old).unlink(missing_ok=True)
        Path("synced").write_text("")
        while (printed := run_spied(arguments, rng, kill=kills_left > 0)) is None:
            kills_left -= 1
            if growing and Path(growing).exists():
                cut_the_power(Path(growing), rng)
        assert (printed, growing and Path("out").read_bytes()) == due


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_saves_and_says_how_to_go_on(name):
    process = start("count", 21, "--checkpoint", "ledger")
    wait_for_a_save("ledger")
    live = json.loads(output_of("status", "ledger", "--json"))
    assert 0 < live["share_done"] < 1
    assert live["seconds_left"] > live["seconds_spent"] > 0
    time.sleep(0.5)
    process.send_signal(getattr(signal, name))
    printed, said = process.communicate(timeout=30)
    assert (process.returncode, printed) == (130, "")
    assert "run the same command again" in said
    assert ferz.status("ledger").batches_done > live["batches_done"]


@posix_only
@pytest.mark.parametrize(
    ("arguments", "room"), [(["list", 10, "-o", "out", "--format", "classic"], 150_000), (["count", 11], 20_000)]
)
def test_a_full_disk_stops_the_run_cleanly_and_it_resumes(arguments, room):
    import resource

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    stopped = run(*arguments, "--checkpoint", "ledger", preexec_fn=fill_disk)
    assert (stopped.returncode, stopped.stdout, len(stopped.stderr.splitlines())) == (2, "", 1)
    assert "run the same command again" in stopped.stderr
    if arguments[0] == "count":
        assert output_of(*arguments, "--checkpoint", "ledger") == "2680\n"
    else:
        assert ferz.status("ledger").batches_done > 0
        output_of(*arguments, "--checkpoint", "ledger")
        ferz.write_solutions(10, "whole", format="classic")
        assert Path("out").read_bytes() == Path("whole").read_bytes()
