"""The columns that are still open in each row."""

from ferz.board.puzzle import Puzzle

Options = dict[int, list[int]]
"""For each row that needs a queen, from the top, the columns where she may still go."""


def unblocked(puzzle: Puzzle) -> Options:
    """The options before any queen has been heeded."""
    given_rows = {row for row, _ in puzzle.queens}
    options = {}
    for row in range(puzzle.n):
        if row not in given_rows:
            options[row] = [col for col in range(puzzle.n) if (row, col) not in puzzle.blocked]
    return options
