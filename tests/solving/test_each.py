"""Sets of puzzles: a result for each, in order."""

import csv
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import oracle
import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import output_of, posix_only, puzzles, refusal, run, start, wait_until

import ferz
from ferz import InputError, Puzzle

HARD_TO_COUNT = '{"id": "hard", "n": 26}\n'
MIXED = """\
{"id": "a", "n": 8, "queens": ["b4"]}
{"id": "b", "n": 3}
{"id": "c", "n": 8, "corners": "empty"}
{"id": "d", "n": 6}
"""


def results_of(*arguments, **options):
    done = run(*arguments, "--json", **options)
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("name", ["set.txt", "set.jsonl", "set.json"])
def test_what_generate_writes_is_solved_and_counted_in_order(name):
    made = ferz.generate(7, count=12, seed=1, clues="both")
    ferz.write_puzzles(7, name, count=12, seed=1, clues="both")
    code, solved = results_of("solve", "--each", name, "--threads", 1)
    assert (code, [each["solution"] for each in solved]) == (0, [list(each.solution) for each in made])
    code, counted = results_of("count", "--each", name, "--threads", 1)
    assert (code, [each["count"] for each in counted]) == (0, [1] * 12)
    ids = [str(each).splitlines()[0] if name == "set.txt" else each.id for each in made]
    assert [each["id"] for each in solved] == [each["id"] for each in counted] == ids


@pytest.mark.parametrize("threads", [1, 3])
def test_against_the_oracle(threads):
    boards = [Puzzle(n, queens=[(0, col)]) for n in range(1, 8) for col in range(n)]
    due = [oracle.solutions(puzzle) for puzzle in boards]
    assert [each.count for each in ferz.count_each(iter(boards), threads=threads)] == list(map(len, due))
    solved = list(ferz.solve_each(boards, first=True, threads=threads))
    assert [each.solution for each in solved] == [each[0] if each else None for each in due]
    assert [each.id for each in solved] == list(range(1, len(boards) + 1))


@settings(max_examples=40)
@given(puzzles(), st.sampled_from([None, 0, 1, 3]), st.sampled_from(["auto", "colours"]))
def test_any_puzzle_is_counted_as_the_oracle_does(puzzle, limit, method):
    total = len(oracle.solutions(puzzle))
    (result,) = ferz.count_each([puzzle], limit=limit, method=method if limit is None else "auto")
    assert (result.status, result.count) == (
        ("counted", total) if limit is None or total < limit else ("at limit", limit)
    )


def test_an_unreadable_puzzle_does_not_stop_the_rest():
    done = run("count", "--each", "-", input=MIXED)
    first, second, third, fourth = done.stdout.splitlines()
    assert (first, second, fourth) == ("a: 8", "b: 0", "d: 4")
    assert third.startswith("c: unreadable: ") and "corners" in third
    assert (done.returncode, done.stderr) == (2, "4 puzzles: 3 counted, 1 unreadable.\n")
    code, solved = results_of("solve", "--each", "-", input=MIXED)
    assert (code, [each["status"] for each in solved]) == (2, ["solved", "impossible", "unreadable", "solved"])


def test_the_timeout_is_for_each_puzzle():
    list(ferz.count_each([8]))
    ferz.count(12)  # so that no compile takes the time
    text = HARD_TO_COUNT * 2 + '{"n": 8}\n{"n": 31}\n'
    code, results = results_of("count", "--each", "-", "--timeout", 0.5, "--threads", 1, input=text)
    assert (code, [each["status"] for each in results]) == (3, ["gave up", "gave up", "counted", "refused"])
    assert all(each["seconds"] >= 0.5 for each in results[:2])
    text = '{"n": 60}\n{"n": 3}\n'
    code, results = results_of("solve", "--each", "-", "--first", "--timeout", 0.2, "--threads", 1, input=text)
    assert (code, [each["status"] for each in results]) == (3, ["gave up", "impossible"])


def test_many_files_are_known_by_their_names():
    Path("one.txt").write_text("N = 8\nb4\n")
    Path("two.jsonl").write_text('{"id": "x", "n": 4}\n{"id": "y", "n": 5}\n')
    Path("picture").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    done = run("count", "--each", "one.txt", "missing.txt", "picture", "two.jsonl", "--threads", 1)
    first, missing, picture, *others = done.stdout.splitlines()
    assert [first, *others] == ["one.txt: 8", "two.jsonl: x: 2", "two.jsonl: y: 10"]
    assert missing.startswith("missing.txt: unreadable: No such file")
    assert picture.startswith("picture: unreadable")


def test_a_limit_tells_unique_puzzles_from_others():
    text = '{"n": 4, "queens": ["b4"]}\n{"n": 100}\n'
    assert output_of("count", "--each", "-", "--limit", 2, "--threads", 1, input=text) == "1: 1\n2: at least 2\n"


def test_an_id_stays_text():
    text = json.dumps({"id": "=1+1;=2\nb: 92", "n": 4}) + "\n"
    assert output_of("count", "--each", "-", input=text) == "=1+1;=2\\nb: 92: 2\n"
    output_of("count", "--each", "-", "-o", "x.csv", input=text)
    with Path("x.csv").open(newline="") as file:
        (row,) = csv.DictReader(file)
    assert (row["id"], row["count"]) == ("'=1+1;=2\nb: 92", "2")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("solve set set", "add --each"),
        ("solve --each set --index 1", "--index does not go with --each"),
        ("solve --each set --first --random", "not both"),
        ("count --each set --part 1/2", "--part does not go with --each"),
        ("count --each set --limit 2 --method colours", "takes no symmetry, method"),
        ("count --each set --timeout 0", "more than 0 seconds"),
        ("count --each set -o set", "is the input"),
        ("count --each missing", "No such file"),
    ],
)
def test_refusals(line, words):
    Path("set").write_text(MIXED)
    assert words in refusal(*line.split())


def test_bad_options_are_refused_before_the_first_result():
    with pytest.raises(InputError, match="the method"):
        ferz.count_each([4], method="guess")


def test_a_script_needs_no_guard_for_its_main_code():
    Path("script.py").write_text("import ferz\nprint([each.count for each in ferz.count_each([6, 8], threads=2)])\n")
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, timeout=200)
    assert (done.stdout, done.stderr) == ("[4, 92]\n", "")


@posix_only
@pytest.mark.parametrize("way", ["Ctrl-C", "kill"])
def test_the_puzzles_run_side_by_side_and_no_process_outlives_the_command(way):
    Path("set").write_text('{"n": 4}\n{"n": 5}\n' + HARD_TO_COUNT * 2)
    process = start("count", "--each", "set", "--threads", 2, "--no-checkpoint", process_group=0)
    try:
        assert [process.stdout.readline() for _ in range(2)] == ["1: 2\n", "2: 10\n"]
        children = psutil.Process(process.pid).children()
        wait_until(lambda: sum(child.cpu_times().user > 1.5 for child in children) == 2)
        os.killpg(process.pid, signal.SIGINT) if way == "Ctrl-C" else process.kill()
        _, said = process.communicate(timeout=60)  # it returns once every process has closed the pipes
    finally:
        process.kill()
    assert way == "kill" or (process.returncode, said) == (130, "ferz: interrupted\n")
