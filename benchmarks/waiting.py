"""How long people wait for ferz: the last commit against an earlier one, side by side, each installed from git."""

import argparse
import contextlib
import os
import sys
import tempfile
from functools import partial
from pathlib import Path

from timing import compare, run

ROOT = Path(__file__).resolve().parent.parent
FIRST_RELEASE = "d453c7e"
SECOND_RELEASE = "4beb219"

SMALL_COMMANDS = {"count 8": 1.2, "list 8": 1.2, "batch": 1.2, "solve 8": 1.05, "check 2 4 1 3": 1.05}
ROUNDS_OF_LARGE_COMMANDS = {
    "count 16": 21,
    "count 20": 3,
    "count 16 --method backtrack": 3,
    "count 19 --queen a1 --queen c2": 5,
    "list 15": 5,
}


def fresh_folder() -> Path:
    return Path(tempfile.mkdtemp(dir=Path.cwd()))


def install(commit: str) -> tuple[Path, float]:
    """The program in an environment of its own, and the time that pip took."""
    folder = fresh_folder()
    run([sys.executable, "-m", "venv", folder])
    seconds = run([folder / "bin/python", "-m", "pip", "install", f"git+{ROOT.as_uri()}@{commit}"]).seconds
    return folder / "bin/ferz", seconds


def time_line(program: Path, line: str) -> float:
    return run([program, *line.split()], keep_output=False).seconds


def compare_line(programs: list[Path], line: str, rounds: int, target: float) -> None:
    ours, theirs = (partial(time_line, program, line) for program in programs)
    ours()  # the first run may compile
    theirs()
    compare(line, ours, theirs, rounds, f"<= {target}")


def small_commands(ours: str) -> None:
    Path("input.txt").write_text("8")
    programs = [install(commit)[0] for commit in (ours, FIRST_RELEASE)]
    for line, target in SMALL_COMMANDS.items():
        compare_line(programs, line, 41, target)


def large_commands(ours: str) -> None:
    programs = [install(commit)[0] for commit in (ours, SECOND_RELEASE)]
    for line, rounds in ROUNDS_OF_LARGE_COMMANDS.items():
        compare_line(programs, line, rounds, 1)


def installing(ours: str) -> None:
    compare("pip install from git", lambda: install(ours)[1], lambda: install(SECOND_RELEASE)[1], 2, "<= 0.6")


def in_a_fresh_clone(command: str, target: float, ours: str) -> None:
    def seconds(commit: str) -> float:
        folder = fresh_folder()
        run(["git", "clone", "--quiet", ROOT, folder])
        with contextlib.chdir(folder):
            run(["git", "checkout", "--quiet", commit])
            return run(command.split(), env={"XDG_CACHE_HOME": str(fresh_folder())}).seconds

    compare(f"{command} in a fresh clone", partial(seconds, ours), partial(seconds, SECOND_RELEASE), 1, f"<= {target}")


MEASUREMENTS = {
    "small": small_commands,
    "large": large_commands,
    "install": installing,
    "test": partial(in_a_fresh_clone, "make test", 0.6),
    "ci": partial(in_a_fresh_clone, ".ci/run", 0.5),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=MEASUREMENTS, help="test and ci take most of an hour")
    chosen = parser.parse_args().only or MEASUREMENTS
    head = run(["git", "-C", ROOT, "rev-parse", "HEAD"]).output.strip()
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        for name in chosen:
            MEASUREMENTS[name](head)
