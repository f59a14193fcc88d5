"""The turns that the searches take on sparse boards, which have a few open squares in each row."""

import oracle
import pytest
from support import only_open, planted_board

import ferz
from ferz import GaveUpError, Puzzle
from ferz.solving import portfolio, searches

PATIENCE = 60  # seconds; each of these takes a few at most


@pytest.mark.parametrize(("n", "decoys"), [(50, 5), (150, 3), (150, 4), (150, 8), (300, 4), (300, 12), (1001, 3)])
def test_sparse_boards_are_solved(n, decoys):
    puzzle = planted_board(n, decoys)
    assert oracle.solves(puzzle, list(ferz.solve(puzzle, timeout=PATIENCE)))


def with_a_hidden_fault(puzzle):
    """Each of the top two rows gets two free squares, and each of those attacks both of the other row's."""
    top = only_open(puzzle.n, {0: {0, 1}, 1: {0, 1}})
    below = {(row, col) for row, col in puzzle.blocked if row > 1}
    return Puzzle(puzzle.n, blocked=top.blocked | below)


def test_sat_proves_a_sparse_board_impossible():
    assert "a complete search" in ferz.why_not(with_a_hidden_fault(planted_board(100, 12)), timeout=PATIENCE)


def test_backtracking_proves_impossible_what_the_forced_queens_leave():
    planted = ferz.solve(80, random=True, seed=0)
    forced = only_open(80, {row: {planted[row]} for row in range(20, 80)})
    puzzle = forced
    while solution := ferz.solve(puzzle, timeout=PATIENCE):
        puzzle = Puzzle(80, blocked=puzzle.blocked | {(0, solution[0])})
    assert ferz.count(Puzzle(80, queens=list(enumerate(planted))[20:], blocked=puzzle.blocked)) == 0


def test_a_sparse_board_too_large_for_sat_is_given_up(monkeypatch):
    monkeypatch.setattr(portfolio, "_MAX_EXACT_ROWS", 80)
    monkeypatch.setattr(portfolio, "_MAX_LOCAL_TURNS", 2)
    with pytest.raises(GaveUpError, match="proves nothing"):
        ferz.solve(with_a_hidden_fault(planted_board(100, 12)))


@pytest.mark.parametrize("options", [{}, {"random": True, "seed": 7}, {"method": "local", "seed": 7}])
@pytest.mark.parametrize("n", [40, 200, 1100])
def test_a_seed_gives_its_solution_again(n, options):
    puzzle = only_open(n, {3: {5}, 9: {5, 20}, 17: {1, 2, 3}})
    solution = ferz.solve(puzzle, **options)
    assert ferz.check(solution, puzzle=puzzle)
    assert ferz.solve(puzzle, **options) == solution


def test_a_random_solution_of_a_sparse_board_comes_from_beliefs_and_varies_with_the_seed(monkeypatch):
    puzzle = planted_board(150, 12)
    monkeypatch.setattr(searches, "local_search", None)
    found = [ferz.solve(puzzle, random=True, seed=seed, timeout=PATIENCE) for seed in (1, 2, 1)]
    assert all(oracle.solves(puzzle, list(each)) for each in found)
    assert found[0] == found[2] != found[1]
