"""Two ways to choose clues for a solution. Each gives a puzzle with no other solution, and no clue to spare.

Thinning starts with too many clues, and takes away those that are not needed. That leaves a puzzle about as hard as
it can be, and on a large board hardly ever an easy one. Trading builds a puzzle backwards, from its last move to its
first, and never lets it get too hard.
"""

from collections.abc import Iterable
from random import Random
from typing import TypeVar

from ferz.generating.difficulty import EASY, MEDIUM, is_no_harder_than
from ferz.generating.uniqueness import UniquenessChecker
from ferz.solving.masks import BoardMasks, Clues, mask_of, squares_in

T = TypeVar("T")

QUEENS = "queens"
BLOCKED = "blocked"
BOTH = "both"
CLUE_KINDS = QUEENS, BLOCKED, BOTH

_ROWS_PER_QUEEN_AMONG_BLOCKS = 3  # with more queens than this allows, there is seldom anything left to block


def random_below(bound: int, rng: Random) -> int:
    """A random number which, unlike that of `randrange`, is the same in every version of Python."""
    return int(rng.random() * bound)


def shuffled(items: Iterable[T], rng: Random) -> list[T]:
    """The items in a random order which, unlike that of `shuffle`, is the same in every version of Python."""
    return sorted(items, key=lambda _: rng.random())


def is_of_kind(kind: str, clues: Clues) -> bool:
    if kind == BOTH:
        return bool(clues.queens and clues.blocked)
    return not (clues.blocked if kind == QUEENS else clues.queens)


class ClueChooser:
    """Chooses random clues of one kind and difficulty."""

    def __init__(
        self, masks: BoardMasks, kind: str, difficulty: str | None, uniqueness: UniquenessChecker, rng: Random
    ) -> None:
        self._masks = masks
        self._kind = kind
        self._difficulty = difficulty
        self._uniqueness = uniqueness
        self._rng = rng

    def choose(self, solution: int) -> Clues | None:
        """Clues for the `solution`. This aims at the kind and the difficulty, but may miss them, or come to nothing."""
        if self._difficulty in (EASY, MEDIUM):
            return self._traded(solution, self._difficulty)
        return self._thinned(solution)

    def _queens_to_keep(self) -> int:
        """How many given queens to have beside the blocked squares."""
        if self._kind == BOTH:
            return 1 + random_below(self._masks.n // _ROWS_PER_QUEEN_AMONG_BLOCKS, self._rng)
        return 0

    def _thinned(self, solution: int) -> Clues:
        if self._kind == QUEENS:
            return self._without_spares(solution, Clues(solution, 0))
        queens = mask_of(shuffled(squares_in(solution), self._rng)[: self._queens_to_keep()])
        blocked = self._masks.open_squares(Clues(queens, 0)) & ~solution
        # The blocked squares go first: while they all stand, every queen is spare.
        clues = self._without_spares(blocked, Clues(queens, blocked))
        return self._without_spares(queens, clues)

    def _without_spares(self, candidates: int, clues: Clues) -> Clues:
        """Take away the spare `candidates`. One pass is enough: a needed clue is still needed when others go."""
        for square in shuffled(squares_in(candidates), self._rng):
            if not self._uniqueness.is_needed(square, clues):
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
        for queen in shuffled(squares_in(clues.queens), self._rng):
            fewer = clues.without(queen)
            if is_no_harder_than(difficulty, self._masks, fewer):
                clues = fewer
        return clues

    def _needs_every_queen(self, clues: Clues) -> bool:
        return all(self._uniqueness.is_needed(queen, clues) for queen in squares_in(clues.queens))

    def _with_a_queen_traded(self, clues: Clues, difficulty: str) -> Clues | None:
        """Take a queen away, and block those squares of her row or column where another solution would have one.

        Each new block is needed, to rule out such a solution. So is each old one: the solution that it rules out has a
        queen where this one stood, and therefore on none of the new blocks.
        """
        masks = self._masks
        trades = [(queen, line) for queen in squares_in(clues.queens) for line in masks.row_and_column(queen)]
        for queen, line in shuffled(trades, self._rng):
            rest = clues.without(queen)
            if is_no_harder_than(difficulty, masks, rest):
                return rest  # it has no other solution, which saves the searches
            open_squares = masks.open_squares(rest)
            others = squares_in(open_squares & line & ~(1 << queen))
            blocks = mask_of(square for square in others if self._uniqueness.can_hold_a_queen(square, open_squares))
            traded = Clues(rest.queens, rest.blocked | blocks)
            if blocks and is_no_harder_than(difficulty, masks, traded):
                return traded
        return None
