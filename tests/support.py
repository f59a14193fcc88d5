"""What tests share: running the program, random puzzles, and the reference data."""

import ctypes
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest
from hypothesis import strategies as st

from ferz import Puzzle, Watcher, solve
from ferz.cli import main

ROOT = Path(__file__).parent.parent
DATA = Path(os.environ.get("FERZ_DATA", ROOT.parent / "shared" / "data"))
PROGRAM = [sys.executable, "-m", "ferz"]

needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="the reference data is not here; FERZ_DATA names its folder")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, limits or terminals")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
needs_strace = pytest.mark.skipif(not shutil.which("strace") and "CI" not in os.environ, reason="needs strace")


def run(*arguments, input="", **options):
    """Run a command in this process, which is far quicker than starting one. Any other option needs a process."""
    if options:
        return run_process(*arguments, input=input, **options)
    arguments = list(map(str, arguments))
    with _text_file() as stdin, _text_file() as stdout, _text_file() as stderr, pytest.MonkeyPatch.context() as patch:
        stdin.write(input)
        stdin.seek(0)
        patch.setattr(sys, "stdin", stdin)
        with redirect_stdout(stdout), redirect_stderr(stderr):
            code = main.run(arguments)
        stdout.seek(0)
        stderr.seek(0)
        return subprocess.CompletedProcess(arguments, code, stdout.read(), stderr.read())


def _text_file():
    return tempfile.TemporaryFile("w+", encoding="utf-8", errors="backslashreplace")


def run_process(*arguments, input="", env=None, **options):
    command = [*PROGRAM, *map(str, arguments)]
    env = os.environ | {"PYTHONIOENCODING": "utf-8"} | (env or {})
    return subprocess.run(command, input=input, capture_output=True, encoding="utf-8", env=env, timeout=300, **options)


def output_of(*arguments, **options):
    result = run(*arguments, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def refusal(*arguments, **options):
    """The message for bad input, which is one line on stderr and nothing on stdout."""
    result = run(*arguments, **options)
    assert (result.returncode, result.stdout, len(result.stderr.splitlines())) == (2, "", 1), result.stderr
    return result.stderr


def start(*arguments, **options):
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*PROGRAM, *map(str, arguments)], text=True, **pipes | options)


def as_an_ordinary_user():
    """For `preexec_fn`: the program then obeys the permissions of files, even if the tests run as root."""
    drop_a_capability, write_anything, read_anything = 24, 1, 2  # PR_CAPBSET_DROP, and the two CAP_DAC_*
    if os.geteuid() == 0:
        for capability in write_anything, read_anything:
            assert ctypes.CDLL(None).prctl(drop_a_capability, capability, 0, 0, 0) == 0


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


def wait_for_a_save(ledger):
    wait_until(lambda: json.loads(run("status", ledger, "--json").stdout or "{}").get("batches_done"))


class Stop(Exception):
    pass


def stop_after(share):
    """A progress callback that interrupts the work."""

    def progress(done, total):
        if done >= share * total:
            raise Stop

    return progress


class Notes(Watcher):
    def __init__(self):
        self.notes = []
        self.shown = []

    def note(self, text):
        self.notes.append(text)

    def show(self, progress):
        self.shown.append(progress)


@st.composite
def puzzles(draw, largest=9):
    n, rng = draw(st.integers(1, largest)), draw(st.randoms(use_true_random=True))
    squares = [(row, col) for row in range(n) for col in range(n)]
    density = draw(st.sampled_from([0.02, 0.1, 0.2, 0.35, 0.6]))
    queens = rng.sample(squares, min(n, draw(st.sampled_from([0, 0, 0, 1, 1, 2, 3]))))
    return Puzzle(n, queens=queens, blocked=[square for square in squares if rng.random() < density])


def only_open(n, columns_of_rows):
    """An empty board, but that each of some rows has just the given columns open."""
    blocked = [(row, col) for row, columns in columns_of_rows.items() for col in range(n) if col not in columns]
    return Puzzle(n, blocked=blocked)


def planted_board(n, decoys, seed=1):
    """Each row has open its square of one random solution, and up to `decoys` others."""
    rng = random.Random(seed)
    planted = solve(n, random=True, seed=seed)
    return only_open(n, {row: {col, *rng.sample(range(n), decoys)} for row, col in enumerate(planted)})
