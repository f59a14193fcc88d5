"""The manual promises a `FerzError`, whatever is passed; and a user's right script must pass a type checker."""

import inspect
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

import pytest

import ferz

SOLUTION = [1, 3, 0, 2]
RIGHT_ARGUMENTS = {
    "n": 4,
    "sizes": [4],
    "index": 0,
    "text": "4",
    "path": "out.txt",
    "ledgers": ["ledger"],
    **dict.fromkeys(["board", "placement", "solution", "columns"], SOLUTION),
    **dict.fromkeys(["answers", "submissions", "source", "puzzles"], "answer.txt"),
}
EXCEPTIONS = {
    ferz.convert: {"format": "fen"},
    ferz.draw: {"path": "out.svg"},
    ferz.estimate: {"seconds": 0.01},
    ferz.read: {"path": "answer.txt"},
    ferz.read_placement: {"path": "answer.txt"},
    ferz.status: {"path": "ledger"},
    ferz.verify: {"path": "ledger"},
}
FUNCTIONS = [getattr(ferz, name) for name in ferz.__all__ if name.islower() and name != "selftest"]
CONSTRUCTORS = [ferz.Puzzle, ferz.Solution, ferz.Placement.of, ferz.Placement.of(SOLUTION).with_squares]


def use(result):
    if hasattr(result, "__enter__"):
        with result:
            return
    if isinstance(result, Iterable):
        list(result)
    str(result)


@pytest.mark.filterwarnings("ignore::ferz.FerzWarning")
@pytest.mark.parametrize("function", FUNCTIONS + CONSTRUCTORS, ids=lambda function: function.__name__)
def test_no_argument_gives_a_bare_error(function):
    Path("answer.txt").write_text("2 4 1 3\n")
    Path("input.txt").write_text("4\n")
    ferz.count(4, checkpoint="ledger")
    parameters = inspect.signature(function).parameters
    right = {name: RIGHT_ARGUMENTS[name] for name, each in parameters.items() if each.default is each.empty}
    right |= EXCEPTIONS.get(function, {})
    use(function(**right))
    bare_errors = []
    for name in parameters:
        for wrong in None, object(), 2.5, "?", [None], b"?":
            try:
                use(function(**right | {name: wrong}))
            except (ferz.FerzError, OSError):
                pass
            except Exception as error:
                bare_errors.append(f"{name}={wrong!r}: {error!r}")
    assert bare_errors == []


USERS_SCRIPT = """
from typing import assert_type

import numpy as np

import ferz

for event in ferz.trace(8):
    if event.event == "place":
        assert_type(event.row, int)
    elif event.event == "solution":
        assert_type(event.solution, ferz.Solution)

one, eight = np.int64(1), np.int64(8)
assert_type(ferz.count(eight, threads=one, part=(one, eight)), int)
puzzle = ferz.Puzzle(eight, queens=[(one, one), "b4"], blocked=np.zeros((8, 8), bool))
assert_type(ferz.solve(puzzle, random=True, seed=one), ferz.Solution | None)
assert_type(ferz.check([one, eight], base=one).is_solution, bool)
ferz.check(np.array([1, 3, 0, 2]))
ferz.Solution([one])
ferz.sample(eight, eight, seed=one)
ferz.generate(eight, count=one)
ferz.solution_at(eight, one)
ferz.show(eight)
ferz.compare(np.arange(4, 6))
ferz.read("puzzle.txt", base=one, size=eight)
for block in ferz.solution_blocks(eight, timeout=1):
    block.sum()

ferz.count("8")  # type: ignore[arg-type]
ferz.count(8, uniqe=True)  # type: ignore[call-arg]
"""


@pytest.mark.slow
def test_a_users_script_passes_strict_mypy():
    pytest.importorskip("mypy")
    Path("script.py").write_text(USERS_SCRIPT)
    checked = subprocess.run([sys.executable, "-m", "mypy", "--strict", "script.py"], capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout
