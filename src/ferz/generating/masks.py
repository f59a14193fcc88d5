"""Sets of squares as masks, which the generator combines millions of times.

Square `(row, col)` has the number `row * n + col`, and a mask has that bit for each of its squares.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ferz.board.puzzle import Puzzle
from ferz.board.squares import Line, Square, lines_through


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


class BoardMasks:
    """The masks of the lines and attacks on one size of board, and conversions to and from masks."""

    def __init__(self, n: int) -> None:
        self.n = n
        pairs = [divmod(square, n) for square in range(n * n)]
        mask_of_line: dict[Line, int] = {}
        for square, pair in enumerate(pairs):
            for line in lines_through(pair):
                mask_of_line[line] = mask_of_line.get(line, 0) | 1 << square

        self.all_squares = mask_of(range(n * n))
        self.rows = [mask_of_line["row", row] for row in range(n)]
        self.columns = [mask_of_line["column", col] for col in range(n)]
        self.attacked_from = [
            sum(mask_of_line[line] ^ 1 << square for line in lines_through(pair)) for square, pair in enumerate(pairs)
        ]
        """For each square, the others that a queen there attacks."""
        self._images_of = [[1 << row * n + col for row, col in _images(n, pair)] for pair in pairs]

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
        return mask_of(row * self.n + col for row, col in enumerate(columns))

    def columns_of(self, solution: int) -> list[int]:
        return [square % self.n for square in squares_in(solution)]

    def puzzle_of(self, clues: Clues) -> Puzzle:
        queens = [divmod(square, self.n) for square in squares_in(clues.queens)]
        blocked = [divmod(square, self.n) for square in squares_in(clues.blocked)]
        return Puzzle(self.n, queens=queens, blocked=blocked)


def _images(n: int, square: Square) -> Iterator[Square]:
    """Where each of the eight rotations and reflections takes a square."""
    last = n - 1
    for row, col in square, square[::-1]:
        for new_row in row, last - row:
            for new_col in col, last - col:
                yield new_row, new_col
