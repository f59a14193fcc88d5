"""Tampering with ledgers, and with the runs that write them."""

import ctypes
import json
import multiprocessing
import os
import sqlite3
import stat
import subprocess
import sys
import tempfile
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from ferz.cli.main import main
from ferz.counting.ledger import file as ledger_file
from ferz.counting.ledger.claiming import claim
from ferz.counting.ledger.header import Header
from ferz.counting.ledger.record import spots_as_text
from ferz.counting.plan import WHOLE
from ferz.watch import Watch

FIXTURES = Path(__file__).parent / "counting" / "ledger" / "fixtures"
SAVE_INTERVAL_SECONDS = "ferz.counting.ledger.record.SAVE_INTERVAL_SECONDS"
_REAL_FSYNC = os.fsync


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement, values).fetchall()


def falsify(path, batch, by=8):
    """Change a subtotal, and mend its checksum."""
    with ledger_file.read(Path(path), Watch()) as opened:
        record = next(each for each in opened.records() if each.batch == batch)
        sql(path, "DELETE FROM batches WHERE batch = ?", batch)
        opened.insert([record._replace(result=record.result + by)])


def rewrite_header(path, change):
    """Change the header in place, and mend its checksum."""
    [(text,)] = sql(path, "SELECT header FROM job")
    header = json.loads(text)
    change(header)
    text = json.dumps(header)
    sql(path, "UPDATE job SET header = ?, checksum = ?", text, zlib.crc32(text.encode()))


def falsify_a_unit(path, batch):
    """Change the last of the units' subtotals, and mend the checksum."""
    with ledger_file.read(Path(path), Watch()) as opened:
        record = opened.record(batch)
        *others, last = record.spot_results
        sql(path, "DELETE FROM batches WHERE batch = ?", batch)
        opened.insert([record._replace(spots=spots_as_text([*others, last + 8]))])


def make_up(path, plan, results, part=WHOLE):
    """A ledger of batches that were never run."""
    with claim(Path(path), Header.of(plan, part), Watch()) as opened:
        for batch, result in results.items():
            opened.add(batch, result, 1, None, spots=[0] * len(plan.spot_numbers(batch)))


def downgrade_to_format_1(path):
    """Make a ledger what the first release would have written."""
    with ledger_file.read(Path(path), Watch()) as opened:
        records = [record._replace(spots="", build="", host="node1") for record in opened.records()]
        sql(path, "DELETE FROM batches")
        opened.insert(records)
    for statement in "DROP COLUMN build_id", "DROP COLUMN spots":
        sql(path, f"ALTER TABLE batches {statement}")
    for statement in "DROP TABLE builds", "DROP TABLE confirmations", "PRAGMA user_version = 1":
        sql(path, statement)


def format_of(path):
    return sql(path, "PRAGMA user_version")[0][0]


def fsync_and_note(descriptor):
    """Stand in for `os.fsync`, and note in the file `synced` how much of the output is on the disk."""
    _REAL_FSYNC(descriptor)
    status = os.fstat(descriptor)
    if stat.S_ISREG(status.st_mode):
        with Path("synced").open("a") as notes:
            print(status.st_size, file=notes)


def save_just_once(ledger):
    """Stand in for `save_if_due`. Once it has saved, it makes the file `unsaved` when more records wait."""
    if not ledger.recorded():
        ledger.save()
    elif ledger.unsaved:
        Path("unsaved").touch()


class Run:
    """The program in a process of its own, which a test may signal, kill or trace. Use it in a `with` statement.

    On Linux the process is forked from the test's, which is many times as quick as starting Python and loading ferz.
    `patches` gives values for dotted names in that process, and `strace` the options of an strace to attach to it.
    """

    def __init__(self, *arguments, patches=None, strace=None, paused=False):
        context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        self._streams = tempfile.TemporaryDirectory()
        self._tracer = None
        for name in "stdout", "stderr":
            Path(self._streams.name, name).touch()
        self._pipe, child_pipe = context.Pipe()
        setup = list(map(str, arguments)), patches or {}, self._streams.name, child_pipe
        self.process = context.Process(target=_run_program, args=setup, daemon=True)
        self.process.start()
        child_pipe.close()
        self._pipe.recv()
        if strace:
            command = ["strace", "-p", str(self.process.pid), *strace]
            self._tracer = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
            assert any("attached" in line for line in self._tracer.stderr)
        if not paused:
            self.resume()

    def resume(self):
        """Let a run that was made `paused` begin."""
        with self._pipe:
            self._pipe.send("begin")

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.wait()
        self._streams.cleanup()

    @property
    def stdout(self):
        return Path(self._streams.name, "stdout").read_text()

    @property
    def stderr(self):
        return Path(self._streams.name, "stderr").read_text()

    def send_signal(self, number):
        os.kill(self.process.pid, number)

    def wait(self, seconds=100):
        """Wait for the process to end, and return its exit code."""
        self.process.join(seconds)
        assert not self.process.is_alive(), "it did not end"
        if self._tracer:
            self._tracer.communicate()
            self._tracer = None
        return self.process.exitcode


def _run_program(arguments, patches, streams, pipe):
    sys.argv = ["ferz", *arguments]
    sys.stdout = Path(streams, "stdout").open("w")  # noqa: SIM115
    sys.stderr = Path(streams, "stderr").open("w")  # noqa: SIM115
    for name, value in patches.items():
        pytest.MonkeyPatch().setattr(name, value)
    if sys.platform == "linux":
        # Many distributions let a process be traced only by its ancestors, and by the descendants of one that it names.
        set_tracer = 0x59616D61  # PR_SET_PTRACER
        ctypes.CDLL(None).prctl(set_tracer, os.getppid(), 0, 0, 0)
    pipe.send("ready")
    pipe.recv()
    main()
