"""Sets of squares as masks, which the reasoner and the generator combine millions of times.

Square `(row, col)` has the number `row * n + col`, and a mask has that bit for each of its squares.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, reduce
from operator import or_
from typing import NamedTuple

from ferz.board.puzzle import Puzzle
from ferz.board.rules import CLASSIC, Group, Rules
from ferz.board.squares import Square
from ferz.board.symmetry import images_of_a_square


def mask_of(squares: Iterable[int]) -> int:
    """The mask of some squares, which must all differ."""
    return sum(1 << square for square in squares)


def squares_in(mask: int) -> Iterator[int]:
    """The squares of a mask, in reading order."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Clues(NamedTuple):
    """A puzzle, as two masks."""

    queens: int
    blocked: int

    def without(self, square: int) -> "Clues":
        others = ~(1 << square)
        return Clues(self.queens & others, self.blocked & others)


class FullGroup(NamedTuple):
    """A group that needs a queen."""

    group: Group
    squares: int


class BoardMasks:
    """The masks of the groups and attacks on one board, and conversions to and from masks."""

    def __init__(self, n: int, rules: Rules = CLASSIC) -> None:
        self.n = n
        self.rules = rules
        groups_at = [rules.groups_at(n, divmod(square, n)) for square in range(n * n)]
        mask_of_group: dict[Group, int] = {}
        for square, groups in enumerate(groups_at):
            for group in groups:
                mask_of_group[group] = mask_of_group.get(group, 0) | 1 << square

        self.all_squares = mask_of(range(n * n))
        self.rows = [mask_of_group["row", row] for row in range(n)]
        self.columns = [mask_of_group["column", col] for col in range(n)]
        self.full_groups = [
            FullGroup(group, squares)
            for family in reversed(rules.full_families)  # people look at regions first
            for group, squares in mask_of_group.items()
            if group[0] == family
        ]
        self.attacked_from = [
            reduce(or_, map(mask_of_group.__getitem__, groups)) ^ 1 << square for square, groups in enumerate(groups_at)
        ]
        """For each square, the others that a queen there attacks."""

    @cached_property
    def _images_of(self) -> list[list[int]]:
        n = self.n
        squares = (divmod(square, n) for square in range(n * n))
        return [[self.mask_of_pairs([image]) for image in images_of_a_square(n, square)] for square in squares]

    def row_and_column(self, square: int) -> tuple[int, int]:
        row, col = divmod(square, self.n)
        return self.rows[row], self.columns[col]

    def open_squares(self, clues: Clues) -> int:
        """The squares that are neither blocked nor attacked. A given queen's own square stays open."""
        closed = clues.blocked
        for queen in squares_in(clues.queens):
            closed |= self.attacked_from[queen]
        return self.all_squares & ~closed

    def canonical(self, clues: Clues) -> Clues:
        """The least image of a puzzle. Two have the same one just if one is the other, turned or mirrored."""
        return min(map(Clues, self._images(clues.queens), self._images(clues.blocked)))

    def _images(self, mask: int) -> list[int]:
        if not mask:
            return [0] * len(self._images_of[0])
        images_of_each = [self._images_of[square] for square in squares_in(mask)]
        return [sum(image) for image in zip(*images_of_each, strict=True)]

    def queens_of(self, columns: Sequence[int]) -> int:
        return self.mask_of_pairs(enumerate(columns))

    def columns_of(self, solution: int) -> list[int]:
        return [square % self.n for square in squares_in(solution)]

    def mask_of_pairs(self, squares: Iterable[Square]) -> int:
        return mask_of(row * self.n + col for row, col in squares)

    def pairs_in(self, mask: int) -> list[Square]:
        return [divmod(square, self.n) for square in squares_in(mask)]

    def clues_of(self, puzzle: Puzzle) -> Clues:
        return Clues(self.mask_of_pairs(puzzle.queens), self.mask_of_pairs(puzzle.blocked))

    def puzzle_of(self, clues: Clues) -> Puzzle:
        return Puzzle(
            self.n, queens=self.pairs_in(clues.queens), blocked=self.pairs_in(clues.blocked), rules=self.rules
        )
