"""Checking every solution for N = 14, and marking 100,000 answers in several forms, beside another ferz."""

import argparse
import contextlib
import json
import tempfile
from functools import partial
from pathlib import Path

from timing import FERZ, compare, ferz, report, run

ANSWERS = 100_000
SIZE = 14


def write_answers(count: int) -> list[str]:
    """A line at a time: a child's peak memory is never below that of this process."""
    ferz("list", SIZE, "--limit", count, "-o", "plain.txt")
    with Path("plain.txt").open() as plain, Path("table.csv").open("w") as csv, Path("table.jsonl").open("w") as jsonl:
        print("id,answer", file=csv)
        for number, line in enumerate(plain):
            print(f"student {number},{line.strip()}", file=csv)
            print(json.dumps({"id": number, "answer": list(map(int, line.split()))}), file=jsonl)
    return ["plain.txt", "table.csv", "table.jsonl"]


def checking_the_list(program: list[str]) -> float:
    return run([*program, "check", "all.txt", "--complete", "--size", SIZE]).seconds


def marking(name: str) -> float:
    return ferz("check", "--each", name, "-o", "marks.csv").seconds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="the absolute path of a Python that has the other ferz")
    other_ferz = [parser.parse_args().python, "-I", "-m", "ferz"]
    other = [*other_ferz, "check", "plain.txt"]
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        ferz("list", SIZE, "-o", "all.txt")
        checks = partial(checking_the_list, FERZ), partial(checking_the_list, other_ferz)
        compare(f"--complete, N = {SIZE} / the other's", *checks, 3, "<= 0.33")
        for name in write_answers(ANSWERS):
            compare(f"--each {name} / the other's check", partial(marking, name), lambda: run(other).seconds, 5, "<= 1")
        for count in ANSWERS, 3 * ANSWERS:
            peak = max(ferz("check", "--each", name, "-o", "marks.csv").megabytes for name in write_answers(count))
            report(f"peak memory, {count:,} answers", f"{peak:.0f} MB", "flat")
