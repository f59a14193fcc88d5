"""All the solutions of a small board, so that a question about a puzzle takes a few ANDs in place of a search."""

from functools import lru_cache

from ferz.board.puzzle import Puzzle
from ferz.board.remainder import Remainder
from ferz.generating.grid import Grid, squares_in
from ferz.solving import walks

LARGEST_TABLE = 12

_SOLUTIONS_AT_ONCE = 1000
_MOST_CACHED = 1 << 14  # every set of squares in one row, up to N = 10; 30 MB at N = 12


class Table:
    """A set of solutions is a mask, with a bit for each in lexicographic order."""

    def __init__(self, grid: Grid) -> None:
        self._rows = grid.rows
        self.solutions = _all_solutions(grid)
        self.everyone = (1 << len(self.solutions)) - 1
        self.using = [0] * grid.n**2
        """For each square, the solutions with a queen on it."""
        for number, solution in enumerate(self.solutions):
            for square in squares_in(solution):
                self.using[square] |= 1 << number
        self.using_any = lru_cache(_MOST_CACHED)(self._using_any)

    def _using_any(self, squares: int) -> int:
        solutions = 0
        for square in squares_in(squares):
            solutions |= self.using[square]
        return solutions

    def has_solution_within(self, open_squares: int) -> bool:
        solutions = self.everyone
        for row in self._rows:
            solutions &= self.using_any(open_squares & row)
            if not solutions:
                return False
        return True


def _all_solutions(grid: Grid) -> list[int]:
    n = grid.n
    walk = walks.by_rows()(Remainder(Puzzle(n)).open_picks)
    picks = b""
    while not walk.finished:
        _, more_picks = walk.advance(walks.STEPS, _SOLUTIONS_AT_ONCE)
        picks += more_picks
    return [grid.queens_of(picks[at : at + n]) for at in range(0, len(picks), n)]
