import random
import subprocess
import sys
from itertools import count, product

import numpy as np
import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pysat.solvers import Solver
from support import puzzles

import ferz
from ferz import GaveUpError, InputError, Puzzle, WrongResultError
from ferz.board.remainder import Remainder
from ferz.errors import FerzWarning
from ferz.solving import portfolio, solver
from ferz.solving.bitmask import placements
from ferz.solving.cadical import at_most_one
from ferz.solving.deduction import crowded_rows
from ferz.watch import Watch

# OEIS A141843, from 1
FIRST = {4: [2, 4, 1, 3], 8: [1, 5, 8, 6, 3, 7, 2, 4], 12: [1, 3, 5, 8, 10, 12, 6, 11, 2, 7, 9, 4]}


def test_the_construction_solves_every_size_but_two():
    for n in [*range(1, 300), *range(100_000, 100_006)]:
        assert ferz.solve(n) is None if n in (2, 3) else oracle.solves(Puzzle(n), list(ferz.solve(n)))


@pytest.mark.parametrize("method", ["auto", "backtrack"])
def test_first_solutions(method):
    assert {n: [col + 1 for col in ferz.solve(n, first=True, method=method)] for n in FIRST} == FIRST


def test_the_compiled_first_solution_is_the_one_python_finds():
    board = Remainder(Puzzle(22))
    assert ferz.solve(22, first=True) == next(filter(None, placements(board, board.open_picks)))


@given(puzzles())
def test_every_method_agrees_with_the_oracle(puzzle):
    due = oracle.solutions(puzzle)
    for options in {}, {"method": "backtrack"}, {"method": "sat"}, {"random": True, "seed": 1}:
        assert ferz.solve(puzzle, **options) in (due or [None])
    for method in "auto", "backtrack":
        assert ferz.solve(puzzle, first=True, method=method) == (due[0] if due else None)
    if due:
        assert ferz.solve(puzzle, method="local") in due


@pytest.mark.parametrize("timeout", [None, 0.2])
def test_local_search_never_calls_a_puzzle_impossible(timeout, monkeypatch):
    monkeypatch.setattr(portfolio, "_MAX_LOCAL_TURNS", 3)
    with pytest.raises(GaveUpError):
        ferz.solve(Puzzle(8, queens=["a8", "c7"]), method="local", timeout=timeout)


@pytest.mark.parametrize("options", [{"first": True}, {"method": "backtrack"}, {"method": "sat"}])
@pytest.mark.filterwarnings("ignore:Past 63 free rows")
def test_the_timeout_ends_every_method(options):
    with pytest.raises(GaveUpError, match=r"gave up after 0\.3 s"):
        ferz.solve(400, timeout=0.3, **options)


@pytest.mark.parametrize(
    ("puzzle", "reason"),
    [
        (Puzzle(6, queens=["a6", "d3"]), "a6 and d3 attack each other"),
        (Puzzle(6, queens=["a6", "c6"]), "a6 and c6 attack each other"),
        (Puzzle(6, queens=["a6"], blocked=["a6"]), "a6 stands on a blocked square"),
        (Puzzle(4, queens=["a4", "c3"]), "row 3 has no free square"),
        (Puzzle(5, blocked=product(range(5), [1])), "column 2 has no free square"),
        (Puzzle(60, blocked=product(range(30), range(29, 60))), "have free squares in only 29 columns"),
        (Puzzle(8, queens=["a8", "c7"]), "a complete search"),
        (Puzzle(3), "3 queens cannot"),
    ],
)
def test_the_reason_is_named(puzzle, reason):
    answer = solver.solve(puzzle, solver.SolveOptions(), Watch())
    assert answer.solution is None
    assert reason in answer.reason


@pytest.mark.parametrize("wrong", [[0, 1, 2, 3], [2, 0, 3, 1], [1, 3, 0, 7]])
def test_a_wrong_board_is_never_returned(monkeypatch, wrong):
    def lie(columns):
        yield
        return wrong

    monkeypatch.setattr(portfolio, "_already_found", lie)
    with pytest.raises(WrongResultError):
        ferz.solve(Puzzle(4, queens=["b4"]))


@pytest.mark.parametrize("n", [8, 50, 64, 5000])
def test_random_solutions_are_varied_and_repeatable(n):
    found = [ferz.solve(n, random=True, seed=seed) for seed in range(-3, 7)]
    assert all(oracle.solves(Puzzle(n), list(each)) for each in found)
    assert len(set(found)) >= 8
    assert ferz.solve(n, random=True, seed=-3) == found[0]


@pytest.mark.parametrize(("n", "share"), [(300, 0.1), (300, 0.8), (1000, 0.95), (20_000, 0.5)])
def test_big_boards_are_completed(n, share):
    rng, whole = random.Random(n), list(enumerate(ferz.solve(n, random=True, seed=0)))
    blocked = {(rng.randrange(n), rng.randrange(n)) for _ in range(n)} - set(whole)
    puzzle = Puzzle(n, queens=rng.sample(whole, int(share * n)), blocked=blocked)
    assert oracle.solves(puzzle, list(ferz.solve(puzzle)))


def test_a_big_impossible_board_is_proved_so():
    """Each of the top two rows has two free squares, and each of those attacks both of the other row's."""
    blocked = [(row, col) for row in (0, 1) for col in range(2, 70)]
    assert ferz.solve(Puzzle(70, blocked=blocked)) is None


@pytest.mark.parametrize(
    "options",
    [{"first": True, "random": True}, {"first": True, "method": "sat"}, {"seed": 1}, {"method": "x"}, {"timeout": 0}],
)
def test_options_that_do_not_go_together(options):
    with pytest.raises(InputError):
        ferz.solve(8, **options)


@pytest.mark.parametrize("size", [1, 5, 13, 40])
def test_at_most_one(size):
    with Solver(name="cadical195", bootstrap_with=list(at_most_one(range(1, size + 1), count(size + 1)))) as sat:
        for one, other in product(range(1, size + 1), repeat=2):
            assert sat.solve(assumptions=[one, other]) == (one == other)


def test_at_most_one_grows_linearly():
    assert len(list(at_most_one(range(1, 1001), count(1001)))) < 3100


@given(st.lists(st.integers(0, 31), min_size=5, max_size=5))
def test_crowded_rows_are_found_just_when_there_are_some(open_picks):
    def is_crowded(rows):
        return len({col for row in rows for col in range(5) if (open_picks[row] >> col) & 1}) < len(rows)

    crowded = crowded_rows(open_picks)
    some_are = any(is_crowded([row for row in range(5) if chosen >> row & 1]) for chosen in range(32))
    assert is_crowded(crowded) == bool(crowded) == some_are


@pytest.mark.parametrize("seed", [0, 5, -3])
@pytest.mark.parametrize("options", [{"random": True}, {"method": "local"}])
def test_a_numpy_seed_is_the_same_as_the_int(seed, options):
    assert ferz.solve(20, seed=np.int64(seed), **options) == ferz.solve(20, seed=seed, **options)


def test_backtracking_in_python_is_warned_of():
    with pytest.warns(FerzWarning, match="Past 63 free rows"), pytest.raises(GaveUpError):
        ferz.solve(64, first=True, timeout=0.05)


def test_a_constructed_solution_loads_no_search():
    script = "import sys, ferz; ferz.write_solution(8, 'solution'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert [name for name in loaded if name.startswith("ferz.solving.")] == ["ferz.solving.solver"]
