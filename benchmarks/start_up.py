"""Start-up and installing: whole processes, in fresh environments outside the checkout, each with an empty cache.

What is measured is the last commit, since that is what a git URL installs.
"""

import argparse
import os
import shlex
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

from timing import compare, report, run

from ferz.board.published import TOTALS

ROOT = Path(__file__).resolve().parent.parent
FIRST_RUNS = ["count 12", "list 12", "batch"]


class Install:
    """A git repository, installed by its URL into an environment of its own."""

    def __init__(self, url: str) -> None:
        folder = fresh_folder()
        run([sys.executable, "-m", "venv", folder])
        self.folder = folder
        self.python = folder / "bin" / "python"
        self.env = {"FERZ_CACHE_DIR": str(fresh_folder())}
        self.install_seconds = run([self.python, "-m", "pip", "install", f"git+{url}"]).seconds

    def time(self, line: str) -> float:
        return run([self.folder / "bin" / "ferz", *line.split()], env=self.env, keep_output=False).seconds

    def time_first(self, line: str) -> float:
        """With the cache emptied, as it is after an install."""
        shutil.rmtree(self.env["FERZ_CACHE_DIR"], ignore_errors=True)
        return self.time(line)


def fresh_folder() -> Path:
    return Path(tempfile.mkdtemp(dir=Path.cwd()))


def peer_count(command: str) -> float:
    done = run(shlex.split(command.format(n=16, threads=2)))
    if str(TOTALS[16]) not in done.output:
        sys.exit(f"the peer printed {done.output}")
    return done.seconds


def first_runs(ours: Install, rounds: int) -> None:
    for line in FIRST_RUNS:
        very_first = ours.time_first(line)
        later = sorted(ours.time(line) for _ in range(rounds))[rounds // 2]
        report(f"very first / later {line}", f"{very_first:.3f} s / {later:.3f} s = {very_first / later:.2f}", "<= 1.5")


def against_imports(ours: Install, rounds: int) -> None:
    def imports() -> float:
        return run([ours.python, "-c", "import click, numpy"]).seconds

    compare("count 14 / importing click and NumPy", partial(ours.time, "count 14"), imports, rounds, "<= 1.7, aim < 1")


def against_peer(ours: Install, command: str, rounds: int) -> None:
    count = partial(ours.time, "count 16 --threads 2")
    compare("peer / count 16 on 2 threads", partial(peer_count, command), count, rounds, ">= 1, aim 2")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", help="a command that prints the count; {n} and {threads} are filled in")
    parser.add_argument("--rounds", type=int, default=9)
    given = parser.parse_args()
    os.environ.pop("PYTHONPATH", None)
    started_in = Path.cwd()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        Path("input.txt").write_text("12\n")
        ours = Install(ROOT.as_uri())
        report("pip install from a git URL", f"{ours.install_seconds:.0f} s")
        first_runs(ours, given.rounds)
        against_imports(ours, given.rounds)
        os.chdir(started_in)  # the peer's command may be relative to it
        if given.peer:
            against_peer(ours, given.peer, given.rounds)
