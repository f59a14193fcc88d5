"""Telling whether clues leave one solution, and whether taking one away would let in a second."""

from functools import lru_cache

from ferz.board.puzzle import Puzzle
from ferz.board.remainder import Remainder
from ferz.solving import walks
from ferz.solving.masks import BoardMasks, Clues, squares_in
from ferz.watch import Watch

MAX_TABLE_N = 12

_SOLUTIONS_PER_CALL = 1000
_CACHE_SIZE = 1 << 14  # every set of squares in one row, up to N = 10; 30 MB at N = 12


class SolutionTable:
    """All the solutions of a small board, so that a question about a puzzle takes a few ANDs in place of a search.

    A set of solutions is a mask, with a bit for each in lexicographic order.
    """

    def __init__(self, masks: BoardMasks) -> None:
        self._rows = masks.rows
        self.solutions = _list_solutions(masks)
        self.all_solutions = (1 << len(self.solutions)) - 1
        self.with_queen_on = [0] * masks.n**2
        """For each square, the solutions with a queen on it."""
        for number, solution in enumerate(self.solutions):
            for square in squares_in(solution):
                self.with_queen_on[square] |= 1 << number
        self.with_queen_in = lru_cache(_CACHE_SIZE)(self._with_queen_in)

    def _with_queen_in(self, squares: int) -> int:
        """The solutions with a queen on any of the `squares`."""
        solutions = 0
        for square in squares_in(squares):
            solutions |= self.with_queen_on[square]
        return solutions

    def has_solution_within(self, open_squares: int) -> bool:
        solutions = self.all_solutions
        for row in self._rows:
            solutions &= self.with_queen_in(open_squares & row)
            if not solutions:
                return False
        return True


def _list_solutions(masks: BoardMasks) -> list[int]:
    n = masks.n
    walk = walks.by_rows()(Remainder(Puzzle(n)).open_picks)
    picks = b""
    while not walk.finished:
        _, more_picks = walk.advance(walks.STEPS_PER_SLICE, _SOLUTIONS_PER_CALL)
        picks += more_picks
    return [masks.queens_of(picks[at : at + n]) for at in range(0, len(picks), n)]


class UniquenessChecker:
    """Answers from the `table` if there is one, and otherwise by the compiled search."""

    def __init__(self, masks: BoardMasks, table: SolutionTable | None, watch: Watch) -> None:
        self._masks = masks
        self._table = table
        self._watch = watch
        self._make_walk = watch.run_in_thread(lambda: walks.by_lines(Remainder(Puzzle(masks.n)), in_order=False))

    def is_needed(self, square: int, clues: Clues) -> bool:
        """Whether the clue on `square` is needed, among clues that leave one solution.

        A second solution must break this very clue, so the search looks at nothing else.
        """
        open_without = self._masks.open_squares(clues.without(square))
        is_a_queen = clues.queens >> square & 1
        if is_a_queen:
            return self._can_be_filled(open_without & ~(1 << square))
        return self.can_hold_a_queen(square, open_without)

    def can_hold_a_queen(self, square: int, open_squares: int) -> bool:
        """Whether some solution within the `open_squares` has a queen on `square`."""
        is_open = open_squares >> square & 1
        return bool(is_open) and self._can_be_filled(open_squares & ~self._masks.attacked_from[square])

    def has_one_solution(self, clues: Clues) -> bool:
        """Whether the clues leave just one solution. This always searches, so it is a check on the table."""
        return self._count(self._masks.open_squares(clues), limit=2) == 1

    def _can_be_filled(self, open_squares: int) -> bool:
        if self._table:
            return self._table.has_solution_within(open_squares)
        return self._count(open_squares, limit=1) == 1

    def _count(self, open_squares: int, limit: int) -> int:
        n = self._masks.n
        open_picks = [(open_squares & squares) >> row * n for row, squares in enumerate(self._masks.rows)]
        if not all(open_picks):
            return 0
        walk = self._make_walk(open_picks)
        found = 0
        while True:
            self._watch.tick()
            found += walk.advance(walks.STEPS_PER_SLICE, limit - found)[0]
            if found == limit or walk.finished:
                return found
