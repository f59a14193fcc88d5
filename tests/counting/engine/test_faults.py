"""Real processes, really killed. FERZ_KILLS sets how many times."""

import json
import os
import random
import signal
import time
from pathlib import Path

import oracle
import pytest
from ledgers import SAVE_INTERVAL_SECONDS, Run, fsync_and_note, save_just_once
from support import output_of, posix_only, run_process, wait_for_a_save, wait_until

import ferz

KILLS = int(os.environ.get("FERZ_KILLS", 20))

JOBS = {
    "colours": (["count", "18", "--method", "colours"], None),
    "rings": (["count", "18", "--method", "rings"], None),
    "halves": (["count", "15", "--method", "halves"], None),
    "backtrack": (["count", "15", "--method", "backtrack"], None),
    "list": (["list", "14", "-o", "out"], "out.partial"),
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
    has_a_record = ledger.exists() and b"machine_code" in ledger.read_bytes()
    return ledger.stat().st_mtime_ns if has_a_record else None


def run_and_kill(arguments, rng, longest_delay):
    """Return what the run printed, or None if it was killed first. With no `longest_delay`, it is left to finish."""
    before = last_save()
    patches = {
        SAVE_INTERVAL_SECONDS: 0.01,
        "os.fsync": fsync_and_note,
    }  # it saves often, so that kills land inside saves
    with Run(*arguments, "--checkpoint", "ledger", "--threads", rng.randint(1, 3), patches=patches) as run:
        if longest_delay:
            if rng.random() < 0.8:  # most kills come while it works; the rest while it starts
                wait_until(lambda: last_save() != before or not run.process.is_alive())
            time.sleep(rng.uniform(0, longest_delay))
            run.process.kill()
        code = run.wait()
        assert "Traceback" not in run.stderr
        assert "ferz:" not in run.stderr
        return None if code else run.stdout


@pytest.mark.slow
@pytest.mark.timeout(300 + 10 * KILLS)
@pytest.mark.parametrize("name", JOBS)
def test_killed_runs_end_exactly(name):
    (arguments, growing), rng, kills_left = JOBS[name], random.Random(name), KILLS // len(JOBS)
    Path("input.txt").write_text("13")
    started = time.monotonic()
    due = output_of(*arguments), growing and Path("out").read_bytes()
    longest_delay = min(0.25, (time.monotonic() - started) / 4)  # several kills fit into one job
    assert growing or int(due[0]) == oracle.TOTALS[int(arguments[1])]
    while kills_left:
        for old in "ledger", "out":
            Path(old).unlink(missing_ok=True)
        Path("synced").write_text("")
        while (printed := run_and_kill(arguments, rng, longest_delay if kills_left else None)) is None:
            kills_left -= 1
            if growing and Path(growing).exists():
                cut_the_power(Path(growing), rng)
        assert (printed, growing and Path("out").read_bytes()) == due


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_saves_and_says_how_to_go_on(name):
    patches = {"ferz.counting.ledger.record.RecordBuffer.save_if_due": save_just_once}
    with Run("count", 21, "--checkpoint", "ledger", patches=patches) as run:
        wait_for_a_save("ledger")
        live = json.loads(output_of("status", "ledger", "--json"))
        assert 0 < live["share_done"] < 1
        assert live["seconds_left"] > live["seconds_spent"] > 0
        wait_until(Path("unsaved").exists)
        run.send_signal(getattr(signal, name))
        assert (run.wait(), run.stdout) == (130, "")
        assert "run the same command again" in run.stderr
    assert ferz.status("ledger").batches_done > live["batches_done"]


@posix_only
@pytest.mark.parametrize(
    ("arguments", "room"), [(["list", 10, "-o", "out", "--format", "classic"], 150_000), (["count", 11], 30_000)]
)
def test_a_full_disk_stops_the_run_cleanly_and_it_resumes(arguments, room):
    import resource

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    stopped = run_process(*arguments, "--checkpoint", "ledger", preexec_fn=fill_disk)
    assert (stopped.returncode, stopped.stdout, len(stopped.stderr.splitlines())) == (2, "", 1)
    assert ("run the same command again" in stopped.stderr) == (ferz.status("ledger").batches_done > 0)
    if arguments[0] == "count":
        assert output_of(*arguments, "--checkpoint", "ledger") == "2680\n"
    else:
        assert ferz.status("ledger").batches_done > 0
        output_of(*arguments, "--checkpoint", "ledger")
        ferz.write_solutions(10, "whole", format="classic")
        assert Path("out").read_bytes() == Path("whole").read_bytes()
