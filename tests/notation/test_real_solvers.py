"""Other people's solvers take the exports as they are, and `check` takes what those solvers print."""

import os
import random
import shutil
import subprocess
from io import BytesIO
from itertools import product
from pathlib import Path

import oracle
import pytest
from reading import checked
from rules_oracle import KINDS, random_board
from support import output_of, run

import ferz
from ferz import Puzzle

pytestmark = pytest.mark.slow

FILE_FOR = {"dimacs": "puzzle.cnf", "minizinc": "puzzle.mzn", "asp": "puzzle.lp"}
RESULT_FILE = "result.txt"
FINDING_ALL = [
    ("dimacs", "picosat --all {}"),
    ("minizinc", "minizinc --all-solutions {}"),
    ("minizinc", "minizinc --all-solutions --output-mode json {}"),
    ("minizinc", "minizinc --all-solutions --json-stream {}"),
    ("asp", "clingo {} 0"),
    ("asp", "clingo --outf=2 {} 0"),
]
FINDING_ONE = [
    ("dimacs", "cadical {}"),
    ("dimacs", f"minisat {{}} {RESULT_FILE}"),
    ("minizinc", "minizinc --statistics {}"),
    ("asp", "clingo --stats {}"),
]


def random_puzzle(seed):
    rng = random.Random(seed)
    n = rng.randint(5, 9)
    squares = list(product(range(n), repeat=2))
    return Puzzle(n, queens=rng.sample(squares, rng.randint(0, 2)), blocked=rng.sample(squares, n))


PUZZLES = [
    *map(Puzzle, (1, 2, 3, 8)),
    Puzzle(5, queens=["a1"], blocked=["a1"]),
    Puzzle(5, queens=["a1", "c1"]),
    Puzzle(4, blocked=["a4", "b4", "c4", "d4"]),
    Puzzle(14, queens=[(0, 3), (5, 0), (9, 1)], blocked=[(1, 1), (2, 8)]),  # its formula has ladders
    *map(random_puzzle, range(16)),
]


def printed_by(command, file):
    words = command.format(file).split()
    if not shutil.which(words[0]):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{words[0]} is not on the PATH")
    result = subprocess.run(words, capture_output=True, check=False)  # each solver has exit codes of its own
    return Path(RESULT_FILE).read_bytes() if RESULT_FILE in words else result.stdout


def solved(puzzle, language, command):
    Path(FILE_FOR[language]).write_text(ferz.format(puzzle, language) + "\n")
    return printed_by(command, FILE_FOR[language])


def test_the_random_puzzles_are_of_every_kind():
    counts = [len(oracle.solutions(puzzle)) for puzzle in PUZZLES[-16:] if puzzle.queens]
    assert {min(count, 2) for count in counts} == {0, 1, 2}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("language", "command"), FINDING_ALL)
def test_a_solver_finds_every_solution_once(language, command):
    for puzzle in PUZZLES:
        output = solved(puzzle, language, command)
        expected = [[col + 1 for col in solution] for solution in oracle.solutions(puzzle)]
        if expected:
            assert sorted(checked(output)) == expected, puzzle
        survey = ferz.check_all(BytesIO(output), puzzle=puzzle, complete=True)
        assert (bool(survey), survey.placements) == (True, len(expected)), puzzle


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("language", "command"), FINDING_ONE)
def test_a_solver_finds_one_or_says_that_there_is_none(language, command):
    for puzzle in PUZZLES:
        survey = ferz.check_all(BytesIO(solved(puzzle, language, command)), puzzle=puzzle)
        verdict = "A solution" if oracle.solutions(puzzle) else "The answer is that there is no solution"
        assert survey and str(survey).startswith(verdict), puzzle


@pytest.mark.parametrize(("language", "command"), FINDING_ONE)
def test_from_the_command_line(language, command):
    file = FILE_FOR[language]
    output_of("convert", 20, "--queen", "b4", "--block", "a1", "--format", language, "-o", file)
    output = printed_by(command, file).decode()
    for options in [], ["--puzzle", file]:
        result = run("check", *options, input=output)
        assert (result.stdout, result.stderr) == ("A solution: 20 queens, and none attacks another.\n", "")
    assert "on blocked squares: b4" in run("check", "--puzzle", file, "--block", "b4", input=output).stdout


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("language", "command"), [FINDING_ALL[0], FINDING_ALL[1], FINDING_ALL[4]])
def test_an_export_under_other_rules(language, command, kind):
    counts = set()
    for seed in range(12):
        board = random_board(kind, seed)
        counts.add(bool(due := board.solutions()))
        survey = ferz.check_all(BytesIO(solved(board.puzzle, language, command)), puzzle=board.puzzle, complete=True)
        assert (bool(survey), survey.placements) == (True, len(due)), board
    assert counts == {True, False}
