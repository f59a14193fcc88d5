"""What `solve` sees without a search."""

import random
import re
from functools import cache
from itertools import combinations, product

import oracle
import pytest
from support import only_open

import ferz
from ferz import Puzzle
from ferz.board.remainder import Remainder
from ferz.solving import deduction, forcing
from ferz.solving.deduction import Impossible, deduce

PATIENCE = 60  # seconds; each of these takes a few at most


def transposed(puzzle):
    return Puzzle(puzzle.n, blocked=[(col, row) for row, col in puzzle.blocked])


def mirrored(puzzle):
    return Puzzle(puzzle.n, blocked=[(row, puzzle.n - 1 - col) for row, col in puzzle.blocked])


def why_not(puzzle):
    return ferz.why_not(puzzle, timeout=PATIENCE)


@pytest.mark.parametrize("n", [30, 600, 1001, 20_000])
def test_two_forced_queens_on_a_diagonal(n):
    puzzle = only_open(n, {3: {0}, 7: {4}})
    assert why_not(puzzle) == "the 2 rows 4, 8 have free squares on only 1 falling diagonal (\\)"
    assert why_not(mirrored(puzzle)) == "the 2 rows 4, 8 have free squares on only 1 rising diagonal (/)"


def test_forced_queens_that_close_a_row():
    puzzle = only_open(1001, {0: {0}, 1: {2}, 5: {2, 5}})
    assert why_not(puzzle) == "queens are forced in turn on a1001, c1000, and then row 6 has no free square"


def test_two_forced_queens_in_a_column():
    puzzle = only_open(1001, {3: {5}, 7: {5}})
    assert why_not(puzzle) == "the 2 rows 4, 8 have free squares in only 1 column"
    assert why_not(transposed(puzzle)) == "the 2 columns 4, 8 have free squares in only 1 row"


@pytest.mark.parametrize("options", [{}, {"random": True, "seed": 1}, {"method": "local"}])
def test_a_chain_of_forced_queens_is_followed_up_the_board(options):
    puzzle = only_open(1001, {30: {0}, 20: {0, 5}, 10: {5, 9}, 0: {9, 19}, 1: {9, 20}})
    assert ferz.solve(puzzle, timeout=PATIENCE, **options) is None


def test_crowding_that_only_a_forced_queen_brings_about():
    puzzle = only_open(1001, {0: {0}, 10: {10, 50, 70}, 20: {20, 50, 70}, 40: {40, 50, 70}})
    crowding = "the 3 rows 11, 21, 41 have free squares in only 2 columns"
    assert why_not(puzzle) == f"a queen is forced on a1001, and then {crowding}"


@pytest.mark.parametrize(("n", "diagonals"), [(30, 27), (30, 29), (200, 199)])
def test_too_few_diagonals(n, diagonals):
    band = only_open(n, {row: range(row - diagonals // 2, row + diagonals // 2 + 1) for row in range(n)})
    for puzzle, kind in (band, "falling"), (mirrored(band), "rising"):
        rows, found = re.fullmatch(rf"the (\d+) rows .* on only (\d+) {kind} diagonals .*", why_not(puzzle)).groups()
        assert int(rows) > int(found)


@pytest.mark.parametrize("crowd", range(2, 41))
def test_a_crowd_of_any_size_is_seen_though_loose_lines_are_left_out(crowd):
    """These boards close just enough squares to crowd the middle rows."""
    rows = range(20 - crowd // 2, 20 - crowd // 2 + crowd)
    in_columns = only_open(40, {row: range(crowd - 1) for row in rows})
    on_diagonals = only_open(40, {row: range(row - crowd // 2 + 1, row - crowd // 2 + crowd) for row in rows})
    for puzzle in in_columns, on_diagonals:
        with pytest.raises(Impossible):
            deduce(Remainder(puzzle))


def test_too_few_diagonals_for_some_of_the_lines():
    """The other lines are open, so the board as a whole has every diagonal."""
    puzzle = only_open(60, {row: range(row, row + 24) for row in range(25)})
    crowding = "1, 2, 3, 4, 5, 6, 7, 8, 9, 10 and 15 more have free squares on only 24 falling diagonals (\\)"
    assert why_not(puzzle) == f"the 25 rows {crowding}"
    assert why_not(transposed(puzzle)) == f"the 25 columns {crowding}"


@pytest.mark.filterwarnings("error")
def test_the_first_solution_starts_from_the_forced_queens():
    """Row by row, a search would meet the forced queens only at the bottom."""
    planted = list(ferz.solve(80, random=True, seed=0))
    puzzle = only_open(80, {row: {planted[row]} for row in range(20, 80)})
    as_given = Puzzle(80, queens=list(enumerate(planted))[20:])
    assert ferz.solve(puzzle, first=True, timeout=PATIENCE) == ferz.solve(as_given, first=True)


def test_forced_queens_fill_a_huge_board():
    planted = list(ferz.solve(1001))
    puzzle = only_open(1001, {row: {col} for row, col in enumerate(planted)})
    assert list(ferz.solve(puzzle, random=True, seed=1, timeout=PATIENCE)) == planted


LINE_THROUGH = {
    "row": lambda row, col: row,
    "column": lambda row, col: col,
    "rising": lambda row, col: row + col,
    "falling": lambda row, col: row - col,
}


@cache
def tight_puzzle(seed):
    """Small, and often with whole diagonals blocked, so that every kind of reason comes up."""
    rng = random.Random(seed)
    n = rng.randint(1, 8)
    squares = list(product(range(n), repeat=2))
    density = rng.choice([0, 0.1, 0.3, 0.5])
    blocked = [square for square in squares if rng.random() < density]
    diagonal_of = LINE_THROUGH[rng.choice(["rising", "falling"])]
    closed = {diagonal_of(*square) for square in rng.choices(squares, k=rng.choice([0, n, 2 * n]))}
    blocked += [square for square in squares if diagonal_of(*square) in closed]
    return Puzzle(n, queens=rng.sample(squares, rng.choice([0, 0, 1])), blocked=blocked)


def squares_by_line(puzzle, queens):
    """The open squares of each row and column with no queen."""
    everywhere = product(range(puzzle.n), repeat=2)
    unblocked = [square for square in everywhere if square not in puzzle.blocked]
    safe = [square for square in unblocked if not any(oracle.attack(square, queen) for queen in queens)]
    return {
        (direction, number): [square for square in safe if LINE_THROUGH[direction](*square) == number]
        for direction, number in product(["row", "column"], range(puzzle.n))
        if not any(LINE_THROUGH[direction](*queen) == number for queen in queens)
    }


def are_crowded(lines, across):
    return len({LINE_THROUGH[across](*square) for squares in lines for square in squares}) < len(lines)


@cache
def deduced_naively(puzzle):
    """The queens and the lines that are left, or None if some of those lines are crowded."""
    if puzzle.queens & puzzle.blocked:
        return None
    queens = set(puzzle.queens)
    while forced := [squares for squares in squares_by_line(puzzle, queens).values() if len(squares) == 1]:
        queens.update(forced[0])
    left = squares_by_line(puzzle, queens)
    for direction, across in product(["row", "column"], LINE_THROUGH):
        lines = [squares for line, squares in left.items() if line[0] == direction]
        if any(are_crowded(some, across) for size in range(len(lines)) for some in combinations(lines, size + 1)):
            return None
    return queens, left


@pytest.mark.parametrize("few_squares", [0, 32], ids=["walked", "listed"])
def test_deductions_are_just_those_of_a_naive_reasoner(few_squares, monkeypatch):
    monkeypatch.setattr(forcing, "SPARSE_SQUARES_PER_ROW", few_squares)
    for puzzle in map(tight_puzzle, range(1500)):
        try:
            board, squares_of = deduce(Remainder(puzzle))
        except Impossible:
            assert deduced_naively(puzzle) is None
            assert not oracle.solutions(puzzle)
        else:
            queens, left = deduced_naively(puzzle)
            assert puzzle.queens | set(board.added) == queens
            assert squares_of.items() <= left.items()
            assert all(set(board.added) <= set(enumerate(columns)) for columns in oracle.solutions(puzzle))


@pytest.mark.parametrize("listed", [5, 1], ids=["most lines", "few lines"])
def test_what_a_reason_says_is_true(listed, monkeypatch):
    monkeypatch.setattr(deduction, "_LISTED_PER_CLOSED_SQUARE", listed)
    kinds = set()
    for puzzle in map(tight_puzzle, range(3000)):
        try:
            deduce(Remainder(puzzle))
        except Impossible as reason:
            if not puzzle.queens & puzzle.blocked:
                kinds.add(checked_kind(str(reason), puzzle))
    assert kinds == {"closed", *LINE_THROUGH}


def checked_kind(reason, puzzle):
    """Follow a reason as its reader would, and say what kind of fault it ends in."""
    forcing, _, fault = reason.rpartition(", and then ")
    queens = set(puzzle.queens)
    for letter, rank in re.findall(r"([a-h])(\d)", forcing):
        queen = puzzle.n - int(rank), "abcdefgh".index(letter)
        assert [queen] in squares_by_line(puzzle, queens).values()
        queens.add(queen)
    left = squares_by_line(puzzle, queens)

    closed = re.fullmatch(r"(\w+) (\d) has no free square", fault)
    if closed:
        assert left[closed[1], int(closed[2]) - 1] == []
        return "closed"
    crowding = re.match(r"the \d (\w+)s (.+) have free squares .n only \d (row|column|rising|falling)", fault)
    direction, numbers, across = crowding.groups()
    assert are_crowded([left[direction, int(number) - 1] for number in numbers.split(", ")], across)
    return across
