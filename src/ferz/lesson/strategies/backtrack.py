"""Backtracking: take the first safe square of each row, and go back when a row has none."""

from collections.abc import Iterator

from ferz.board.lines import shared_line
from ferz.board.puzzle import Puzzle
from ferz.board.squares import Square
from ferz.lesson.events import DeadEnd, Event, Lift, Manner, Place, Reject, Solved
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
        attacker = attacker_of((row, col), queens)
        if attacker or (row, col) in puzzle.blocked:
            yield Reject(row, col, attacker)
            continue
        stuck = False
        yield Place(row, col)
        yield from backtrack(puzzle, [*queens, (row, col)], row + 1)
        yield Lift(row, col)
    if stuck:
        yield DeadEnd(row)


STRATEGY = Strategy(
    name="backtrack",
    title="backtracking",
    search=lambda puzzle, _: backtrack(puzzle, sorted(puzzle.queens)),
    manner=Manner(),
)
