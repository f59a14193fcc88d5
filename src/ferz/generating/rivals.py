"""Whether a clue is needed: whether taking it away lets in a rival, which is a second solution."""

from ferz.board.puzzle import Puzzle
from ferz.board.remainder import Remainder
from ferz.generating.grid import Clues, Grid
from ferz.generating.table import Table
from ferz.solving import walks
from ferz.watch import Watch


class Rivals:
    """It asks the `table` if there is one, and otherwise the compiled search."""

    def __init__(self, grid: Grid, table: Table | None, watch: Watch) -> None:
        self._grid = grid
        self._table = table
        self._watch = watch
        self._walker = watch.wait_for(lambda: walks.by_lines(Remainder(Puzzle(grid.n)), in_order=False))

    def is_needed(self, square: int, clues: Clues) -> bool:
        """Whether the clue on `square` is needed, among clues that leave one solution.

        A rival must break this very clue, so the search looks at nothing else.
        """
        open_without = self._grid.open_squares(clues.without(square))
        is_a_queen = clues.queens >> square & 1
        if is_a_queen:
            return self._can_be_filled(open_without & ~(1 << square))
        return self.can_hold_a_queen(square, open_without)

    def can_hold_a_queen(self, square: int, open_squares: int) -> bool:
        is_open = open_squares >> square & 1
        return bool(is_open) and self._can_be_filled(open_squares & ~self._grid.attacked_from[square])

    def has_one_solution(self, clues: Clues) -> bool:
        """This always searches, so it is a check on the table."""
        return self._count(self._grid.open_squares(clues), most=2) == 1

    def _can_be_filled(self, open_squares: int) -> bool:
        if self._table:
            return self._table.has_solution_within(open_squares)
        return self._count(open_squares, most=1) == 1

    def _count(self, open_squares: int, most: int) -> int:
        n = self._grid.n
        open_picks = [(open_squares & squares) >> row * n for row, squares in enumerate(self._grid.rows)]
        if not all(open_picks):
            return 0
        walk = self._walker(open_picks)
        found = 0
        while True:
            self._watch.tick()
            found += walk.advance(walks.STEPS, most - found)[0]
            if found == most or walk.finished:
                return found
