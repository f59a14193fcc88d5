"""Ledgers that another program holds, that cannot be written, or that lie on a file system with no locks."""

import errno
import json
import os
import shutil
import signal
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import oracle
import pytest
from ledgers import SAVE_INTERVAL_SECONDS, Run, falsify
from support import (
    Stop,
    as_an_ordinary_user,
    linux_only,
    needs_strace,
    output_of,
    posix_only,
    refusal,
    run,
    stop_after,
    wait_for_a_save,
    wait_until,
)

import ferz
from ferz import FerzWarning, LedgerError
from ferz.counting.ledger.claiming import claim
from ferz.counting.ledger.database import connect_to_read
from ferz.counting.ledger.file import read, read_header
from ferz.watch import Watch

TOTAL = oracle.TOTALS[10]
SHORT_WAITS = {
    "ferz.counting.ledger.claiming.SHORT_WAIT_SECONDS": 0,
    "ferz.counting.ledger.database._SECONDS_BEFORE_WARNING": 0.1,
}


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    for name, seconds in SHORT_WAITS.items():
        monkeypatch.setattr(name, seconds)


@contextmanager
def held(path, statement="BEGIN"):
    """As a database browser holds it."""
    with closing(sqlite3.connect(path, timeout=60)) as database:
        database.execute(statement)
        database.execute("SELECT * FROM job").fetchall()
        yield


def count(**options):
    return ferz.count(10, method="backtrack", checkpoint="ledger", threads=1, **options)


def write_list(**options):
    return ferz.write_solutions(10, "out", checkpoint="ledger", threads=1, **options)


def stopped(work, share):
    with pytest.raises(Stop):
        work(progress=stop_after(share))


@pytest.mark.parametrize("work", [count, write_list])
@pytest.mark.parametrize("statement", ["BEGIN", "BEGIN IMMEDIATE"])
def test_a_run_goes_on_while_its_ledger_is_held_and_loses_nothing(work, statement, monkeypatch):
    stopped(work, 0.2)
    with held("ledger", statement):
        with pytest.warns(FerzWarning, match="Another program holds ledger"):
            stopped(work, 0.5)
        with pytest.warns(FerzWarning, match="saved in ledger-pending"):
            assert work() == TOTAL
        with pytest.warns(FerzWarning, match="leaves out the batches in ledger-pending"):
            assert ferz.verify("ledger", sample=0).recorded < ferz.status("ledger").batches_done
        assert ferz.status("ledger").finished
    monkeypatch.delattr("ferz.counting.engine.loop.drive")
    assert work() == TOTAL
    assert ferz.status("ledger").subtotal == TOTAL
    assert not Path("ledger-pending").exists()
    assert work is count or ferz.check_all("out").complete


@pytest.mark.filterwarnings("ignore:Another program holds")
def test_pending_batches_count_once_even_if_a_crash_left_them_in_both_files():
    stopped(count, 0.2)
    with held("ledger"):
        stopped(count, 0.5)
    shutil.copy("ledger-pending", "kept")
    stopped(count, 0.7)
    shutil.copy("kept", "ledger-pending")
    with held("ledger"):
        assert count() == TOTAL
    assert ferz.merge(["ledger"]).total == TOTAL
    assert count() == TOTAL


@pytest.mark.filterwarnings("ignore:Another program holds")
def test_deleting_a_ledger_starts_again_without_its_pending_batches():
    stopped(write_list, 0.2)
    with held("ledger"):
        stopped(write_list, 0.5)
    Path("ledger").unlink()
    Path("out.partial").unlink()
    assert write_list() == TOTAL
    assert ferz.check_all("out").complete


@pytest.mark.filterwarnings("ignore:Another program holds")
def test_a_run_goes_on_even_if_both_files_are_held():
    stopped(count, 0.2)
    with held("ledger"):
        stopped(count, 0.5)
        with held("ledger-pending"), pytest.warns(FerzWarning, match="nothing is saved until"):
            assert count() == TOTAL
    assert count() == ferz.status("ledger").subtotal == TOTAL


@pytest.mark.filterwarnings("ignore:Another program holds")
@pytest.mark.parametrize("is_sound", [True, False])
def test_a_merge_into_a_ledger_takes_its_pending_batches_for_its_own(is_sound):
    ferz.count(10, method="backtrack", checkpoint="second")
    stopped(count, 0.2)
    with held("ledger"):
        count()
    if not is_sound:
        with read(Path("ledger-pending"), Watch()) as pending:
            batch = next(pending.records()).batch
        falsify("ledger-pending", batch)
    merged = ferz.merge(["second"], into="ledger")
    assert merged.is_written == merged.is_complete == is_sound
    assert Path("ledger-pending").exists() != is_sound


def test_a_file_that_only_has_the_pending_name_is_left_alone():
    Path("ledger-pending").write_text("my thesis")
    assert "ledger-pending is not a ferz ledger" in refusal("count", 8, "--checkpoint", "ledger")
    assert Path("ledger-pending").read_text() == "my thesis"


@posix_only
def test_a_held_run_saves_when_it_can_and_stops_when_asked():
    with Run("count", 22, "--checkpoint", "ledger", "--threads", 1, patches={SAVE_INTERVAL_SECONDS: 0.05}) as run:
        wait_for_a_save("ledger")
        with held("ledger"):
            wait_until(Path("ledger-pending").exists, seconds=50)
        wait_until(lambda: not Path("ledger-pending").exists())
        with held("ledger"):
            run.send_signal(signal.SIGINT)
            assert run.wait() == 130
        assert run.stderr.count("Another program holds ledger") == 1


@posix_only
def test_waiting_to_read_is_said_and_can_be_interrupted():
    count()
    # The run is forked first, since a child would take over SQLite's own record of what this process has locked.
    with Run("status", "ledger", patches=SHORT_WAITS, paused=True) as run, held("ledger", "BEGIN EXCLUSIVE"):
        run.resume()
        wait_until(lambda: run.stderr.endswith("\n"))
        assert run.stderr == "Waiting for another program to let go of ledger.\n"
        run.send_signal(signal.SIGINT)
        assert run.wait() == 130


@linux_only
def test_a_finished_ledger_in_a_read_only_folder_gives_its_result():
    Path("kept").mkdir()
    ferz.count(8, checkpoint="kept/count")
    ferz.write_solutions(8, "kept/out", limit=5, checkpoint="kept/list")
    stopped(count, 0.2)
    Path("ledger").rename("kept/begun")
    for path in Path("kept").iterdir():
        path.unlink() if path.suffix == ".lock" else path.chmod(0o444)
    Path("kept").chmod(0o555)
    user = {"preexec_fn": as_an_ordinary_user}
    try:
        assert output_of("count", 8, "--checkpoint", "kept/count", **user) == "92\n"
        assert output_of("merge", "kept/count", **user) == "92\n"
        assert "Sound" in output_of("verify", "kept/count", **user)
        assert (
            "5 solutions" in run("list", 8, "--limit", 5, "-o", "kept/out", "--checkpoint", "kept/list", **user).stderr
        )
        assert "it is not finished" in refusal("count", 10, "--checkpoint", "kept/begun", **user)
        assert "cannot write the ledger kept/new" in refusal("count", 8, "--checkpoint", "kept/new", **user)
    finally:
        Path("kept").chmod(0o755)


def without_locks(answer, *arguments):
    """Start a run for which every lock on its ledgers fails, SQLite's too."""
    files = [f"--trace-path={Path.cwd() / name}" for name in ("ledger", ".ledger.lock")]
    faults = ["-e", "trace=flock,fcntl", "-e", f"inject=flock,fcntl:error={answer}"]
    patches = {"ferz.counting.ledger.database._device_has_locks": {}, SAVE_INTERVAL_SECONDS: 0.05}
    return Run(*arguments, patches=patches, strace=["-o", os.devnull, *files, *faults])


@needs_strace
@pytest.mark.slow
@pytest.mark.parametrize("answer", ["ENOLCK", "ENOSYS"])
def test_with_no_locks_a_killed_run_resumes(answer):
    def printed(*arguments):
        with without_locks(answer, *arguments) as run:
            run.wait()
            return run.stdout

    line = "count", 16, "--method", "halves", "--checkpoint", "ledger"
    with without_locks(answer, *line, "--threads", 1):
        wait_until(lambda: json.loads(printed("status", "ledger", "--json") or "{}").get("batches_done"), seconds=50)
    assert Path(".ledger.lease").exists()
    assert printed(*line) == f"{oracle.TOTALS[16]}\n"
    assert printed("merge", "ledger", "-o", "merged") == f"{oracle.TOTALS[16]}\n"


@pytest.fixture
def no_locks(monkeypatch):
    def refuse(*arguments):
        raise OSError(errno.ENOLCK, os.strerror(errno.ENOLCK))

    monkeypatch.setattr("fcntl.flock", refuse)
    monkeypatch.setattr("fcntl.lockf", refuse)
    monkeypatch.setattr("ferz.counting.ledger.database._device_has_locks", {})
    monkeypatch.setattr("ferz.locks._LEASE_SECONDS", 0.6)
    monkeypatch.setattr("ferz.locks._TAKEOVER_SECONDS", 1.2)
    monkeypatch.setattr("ferz.locks._LOCAL_TAKEOVER_SECONDS", 0.05)


@posix_only
def test_with_no_locks_a_live_run_keeps_others_out_and_a_dead_machine_does_not(no_locks):
    leases = []

    def intrude(done, total):
        if not leases:
            leases.append(Path(".ledger.lease").read_text())
            with pytest.raises(LedgerError, match="in use"), pytest.warns(FerzWarning, match="has no locks"):
                count()
            raise Stop

    with pytest.raises(Stop):
        count(progress=intrude)
    assert os.uname().nodename in leases[0]
    Path(".ledger.lease").write_text(leases[0].replace(os.uname().nodename, "another-machine"))
    with pytest.warns(FerzWarning, match="has no locks"):
        assert count() == TOTAL


@posix_only
def test_with_no_locks_a_run_that_lost_its_lease_saves_nothing_more(no_locks):
    stopped(count, 0.2)
    before = ferz.status("ledger").batches_done
    header = read_header(Path("ledger"), Watch())
    with pytest.raises(LedgerError, match="took over"), claim(Path("ledger"), header, Watch()) as ledger:
        ledger.add(next(batch for batch in header.wanted if not ledger.has(batch)), 0, 1, None)
        Path(".ledger.lease").unlink()
        Path(".ledger.lease").write_text("another run's")
    assert ferz.status("ledger").batches_done == before


@posix_only
@pytest.mark.parametrize("left", [b"", bytes(80)], ids=["empty", "zeros"])
def test_with_no_locks_a_lease_that_a_power_cut_left_blank_is_taken_over(no_locks, left):
    Path(".ledger.lease").write_bytes(left)
    with pytest.warns(FerzWarning, match="has no locks"):
        assert count() == TOTAL


@posix_only
def test_with_no_locks_a_reader_does_not_roll_back_a_save_under_way(no_locks):
    count()
    with closing(sqlite3.connect("file:ledger?vfs=unix-none", uri=True)) as saver:
        saver.execute("PRAGMA cache_size = 1")  # so that the file itself changes before the commit
        saver.execute("UPDATE batches SET host = 'half saved'")
        under_way = Path("ledger").read_bytes(), Path("ledger-journal").read_bytes()
        assert b"half saved" in under_way[0]
        assert ferz.status("ledger").subtotal == TOTAL
        assert (Path("ledger").read_bytes(), Path("ledger-journal").read_bytes()) == under_way


@posix_only
def test_with_no_locks_the_timeout_cuts_the_wait_for_a_lease(no_locks, monkeypatch):
    monkeypatch.setattr("ferz.locks._TAKEOVER_SECONDS", 1000)
    Path(".ledger.lease").write_bytes(b"")
    with pytest.raises(ferz.GaveUpError), pytest.warns(FerzWarning, match="has no locks"):
        count(timeout=0.5)


@pytest.mark.parametrize(
    "line",
    [
        "count 10 --method backtrack --checkpoint ledger",
        "count 10 --rest-of ledger --checkpoint rest",
        "list 10 -o out --checkpoint ledger",
        "status ledger",
        "merge ledger",
        "merge other -o ledger",
        "verify ledger",
    ],
)
def test_the_timeout_cuts_the_wait_for_a_ledger(line):
    stopped(count, 0.2)
    shutil.copy("ledger", "other")
    with held("ledger", "BEGIN EXCLUSIVE"):
        result = run(*line.split(), "--timeout", 0.1)
    assert (result.returncode, result.stderr.splitlines()[-1]) == (3, "ferz: gave up after 0.1 s")


def test_the_timeout_cuts_a_long_statement():
    count()
    endless = "WITH RECURSIVE up(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM up) SELECT max(i) FROM up"
    with connect_to_read(Path("ledger"), Watch(timeout=0.2)) as database, pytest.raises(ferz.GaveUpError):
        database.execute_long(endless)


@posix_only
@pytest.mark.parametrize("work", [count, write_list])
@pytest.mark.parametrize("is_replaced", [False, True])
def test_a_ledger_that_is_moved_is_said_to_be_and_goes_on_under_its_new_name(work, is_replaced):
    def move(done, total):
        if not Path("moved").exists():
            Path("ledger").rename("moved")
            if is_replaced:
                shutil.copy("moved", "ledger")

    stopped(work, 0.2)
    with pytest.raises(LedgerError, match="ledger was moved or deleted during the run") as raised:
        work(progress=lambda done, total: done > 0.5 * total and move(done, total))
    assert not hasattr(raised.value, "__notes__")
    Path("moved").replace("ledger")
    assert work() == TOTAL


@pytest.mark.parametrize("name", ["a b#c%41.ledger", "ферзь&vfs=x"])
def test_any_name_will_do(name):
    assert ferz.count(8, checkpoint=name) == 92
    assert ferz.merge([name], into=f"{name}2").total == 92
    assert ferz.status(f"{name}2").finished
    assert Path(name).stat().st_size
