"""Two ways to choose clues for a solution. Each gives a puzzle with no other solution, and no clue to spare.

Thinning starts with too many clues, and takes away those that are not needed. That leaves a puzzle about as hard as
it can be, and on a large board hardly ever an easy one. Trading builds a puzzle backwards, from its last move to its
first, and never lets it get too hard.
"""

from ferz.generating.dice import Dice
from ferz.generating.grid import Clues, Grid, mask_of, squares_in
from ferz.generating.reasoning import EASY, MEDIUM, is_within
from ferz.generating.rivals import Rivals

QUEENS = "queens"
BLOCKED = "blocked"
BOTH = "both"
CLUE_KINDS = QUEENS, BLOCKED, BOTH

_ROWS_A_QUEEN_AMONG_BLOCKS = 3  # with more queens than this allows, there is seldom anything left to block


def is_of_kind(kind: str, clues: Clues) -> bool:
    if kind == BOTH:
        return bool(clues.queens and clues.blocked)
    return not (clues.blocked if kind == QUEENS else clues.queens)


class Drafter:
    def __init__(self, grid: Grid, kind: str, difficulty: str | None, rivals: Rivals, dice: Dice) -> None:
        self._grid = grid
        self._kind = kind
        self._difficulty = difficulty
        self._rivals = rivals
        self._dice = dice

    def draft(self, solution: int) -> Clues | None:
        """It aims at the kind and the difficulty, but may miss them, or come to nothing."""
        if self._difficulty in (EASY, MEDIUM):
            return self._traded(solution, self._difficulty)
        return self._thinned(solution)

    def _queens_to_keep(self) -> int:
        """Beside blocked squares."""
        if self._kind == BOTH:
            return 1 + self._dice.below(self._grid.n // _ROWS_A_QUEEN_AMONG_BLOCKS)
        return 0

    def _thinned(self, solution: int) -> Clues:
        if self._kind == QUEENS:
            return self._without_spares(solution, Clues(solution, 0))
        queens = mask_of(self._dice.shuffled(squares_in(solution))[: self._queens_to_keep()])
        blocked = self._grid.open_squares(Clues(queens, 0)) & ~solution
        # The blocked squares go first: while they all stand, every queen is spare.
        clues = self._without_spares(blocked, Clues(queens, blocked))
        return self._without_spares(queens, clues)

    def _without_spares(self, candidates: int, clues: Clues) -> Clues:
        """One pass is enough, since a needed clue is still needed when others go."""
        for square in self._dice.shuffled(squares_in(candidates)):
            if not self._rivals.is_needed(square, clues):
                clues = clues.without(square)
        return clues

    def _traded(self, solution: int, difficulty: str) -> Clues | None:
        clues = Clues(solution, 0)
        if self._kind == QUEENS:
            clues = self._with_fewer_queens(clues, difficulty)
            return clues if self._needs_every_queen(clues) else None
        queens_to_keep = self._queens_to_keep()
        while clues.queens.bit_count() > queens_to_keep or not self._needs_every_queen(clues):
            traded = self._with_a_queen_traded(clues, difficulty)
            if traded is None:
                return None
            clues = traded
        return clues

    def _with_fewer_queens(self, clues: Clues, difficulty: str) -> Clues:
        """Take away the queens that the reasoning can find without help."""
        for queen in self._dice.shuffled(squares_in(clues.queens)):
            fewer = clues.without(queen)
            if is_within(difficulty, self._grid, fewer):
                clues = fewer
        return clues

    def _needs_every_queen(self, clues: Clues) -> bool:
        return all(self._rivals.is_needed(queen, clues) for queen in squares_in(clues.queens))

    def _with_a_queen_traded(self, clues: Clues, difficulty: str) -> Clues | None:
        """Take a queen away, and block those squares of her row or column where a rival would have its queen.

        Each new block is needed, by its rival. So is each old one: its rival has a queen where this one stood, and
        therefore on none of the new blocks.
        """
        grid = self._grid
        trades = [(queen, line) for queen in squares_in(clues.queens) for line in grid.row_and_column(queen)]
        for queen, line in self._dice.shuffled(trades):
            rest = clues.without(queen)
            if is_within(difficulty, grid, rest):
                return rest  # it has no rival, which saves the searches
            open_squares = grid.open_squares(rest)
            others = squares_in(open_squares & line & ~(1 << queen))
            blocks = mask_of(square for square in others if self._rivals.can_hold_a_queen(square, open_squares))
            traded = Clues(rest.queens, rest.blocked | blocks)
            if blocks and is_within(difficulty, grid, traded):
                return traded
        return None
