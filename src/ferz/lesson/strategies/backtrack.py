"""Backtracking: take the first safe square of each row, and go back when a row has none."""

from collections.abc import Iterator

from ferz.board.puzzle import Puzzle
from ferz.board.squares import Square, shared_line
from ferz.lesson.events import DeadEnd, Event, Lift, Place, Reject, Solved
from ferz.lesson.strategies.strategy import Strategy


def attacker_of(square: Square, queens: list[Square]) -> Square | None:
    """The first of the queens that attacks the square, if any does."""
    for queen in queens:
        if shared_line(queen, square):
            return queen
    return None


def backtrack(puzzle: Puzzle, queens: list[Square], row: int = 0) -> Iterator[Event]:
    """Fill the board from `row` down in every possible way, and report each step."""
    if row == puzzle.n:
        yield Solved.of(queens)
        return
    if any(queen_row == row for queen_row, _ in queens):  # a given queen
        yield from backtrack(puzzle, queens, row + 1)
        return
    stuck = True
    for col in range(puzzle.n):
        if (row, col) in puzzle.blocked:
            yield Reject(row, col, None)
            continue
        if attacker := attacker_of((row, col), queens):
            yield Reject(row, col, attacker)
            continue
        stuck = False
        yield Place(row, col)
        yield from backtrack(puzzle, [*queens, (row, col)], row + 1)
        yield Lift(row, col)
    if stuck:
        yield DeadEnd(row)


# `solve(8, {})` prints every solution, and returns their number.
_STUDENT_CODE = """\
def is_safe(row, col, queens, blocked):
    for r, c in queens.items():
        if c == col or abs(r - row) == abs(c - col):
            return False
    return (row, col) not in blocked


def solve(n, queens, blocked=(), row=0):
    if row == n:
        print(queens)  # solution
        return 1
    if row in queens:
        return solve(n, queens, blocked, row + 1)
    found = 0
    for col in range(n):
        if not is_safe(row, col, queens, blocked):
            continue  # reject
        queens[row] = col  # place
        found += solve(n, queens, blocked, row + 1)  # call
        del queens[row]  # lift
    return found  # dead end, if no square was safe
"""

STRATEGY = Strategy(
    name="backtrack",
    title="backtracking",
    how="row by row",
    trade_off=(
        "It drops a board at its first attack, and keeps nothing but the queens. "
        "But it learns that a row is hopeless only when it gets there, after placing queens in vain."
    ),
    search=lambda puzzle, _: backtrack(puzzle, sorted(puzzle.queens)),
    student_code=_STUDENT_CODE,
    recurses_by_row=True,
)
