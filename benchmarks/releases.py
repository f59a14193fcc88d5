"""This ferz against another, side by side: counting, listing and start-up, as whole processes with a warm cache."""

import argparse
import contextlib
import sys
import tempfile
from functools import partial
from pathlib import Path

from timing import compare, run

ROUNDS = {
    "--version": 41,
    "solve 8": 41,
    "check 2 4 1 3": 41,
    "count 8": 41,
    "list 8": 41,
    "batch": 41,
    "count 14": 15,
    "count 19": 7,
    "count 16 --method backtrack": 7,
    "count 19 --queen a1 --queen c2": 7,
    "list 16": 7,
}


def seconds_of(python: str, line: str) -> float:
    return run([python, "-m", "ferz", *line.split()], keep_output=False).seconds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", type=Path, help="the Python of an environment that has the other ferz")
    other_python = str(parser.parse_args().python.absolute())
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("input.txt").write_text("8")
        for line, rounds in ROUNDS.items():
            ours = partial(seconds_of, sys.executable, line)
            theirs = partial(seconds_of, other_python, line)
            ours()
            theirs()
            compare(f"this / other: {line}", ours, theirs, rounds, "<= 1.05")
