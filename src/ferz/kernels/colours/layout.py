"""The numbering of lines and diagonals as bits.

The kernels number the even rows among themselves, from the edges of the board inwards, and likewise the odd rows and
the two kinds of column. That number is a line's *rank*, and a word has a bit for each rank.

A slab's *signature* has a bit for each diagonal that it holds. Each colour numbers its own diagonals from the top bit
down, the longest first, so the low bits can be given up to other uses where only the sieve will read the rest.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import product

from ferz.kernels.arrays import Words3D
from ferz.kernels.attacks import falling_diagonal, rising_diagonal
from ferz.kernels.bits import ALL_ONES, WORD_BITS, as_signed, bit, has_bit
from ferz.kernels.registry import inlined

LARGEST = 30
"""The largest N. A colour then has at most 59 diagonals, and there are at most 15 lines of a parity."""
EVEN, ODD = 0, 1
BLACK, WHITE = 0, 1
RANK_BITS = 4
RANKS = 2**RANK_BITS
NO_RANK = RANKS - 1
CLOSED = ALL_ONES
"""Stands for the signature of a square that no queen may take."""
PRESENT = 0
"""A bit that no diagonal takes."""


@inlined
def quarter(colour: int, row_parity: int) -> int:
    """The number of the squares of one colour in the rows of one parity."""
    return 2 * colour + row_parity


def ranked_lines(n: int, parity: int) -> list[int]:
    """The rows, or columns, of a parity, in the order of their ranks."""
    return sorted(range(parity, n, 2), key=lambda line: min(line, n - 1 - line))


def square_signatures(open_columns: Sequence[int]) -> Words3D:
    """[quarter, row's rank, column's rank]: a square's two diagonals, or CLOSED."""
    n = len(open_columns)
    if n > LARGEST:
        raise ValueError(f"a signature holds the diagonals of a board up to N = {LARGEST}")
    signatures = Words3D(4, RANKS, RANKS)
    for colour, row_parity in product((BLACK, WHITE), (EVEN, ODD)):
        bit_of = _diagonal_bits(n, colour)
        rows = enumerate(ranked_lines(n, row_parity))
        columns = enumerate(ranked_lines(n, row_parity ^ colour))
        for (row_rank, row), (col_rank, col) in product(rows, columns):
            signature = as_signed(sum(bit_of[diagonal] for diagonal in _diagonals_through(n, row, col)))
            is_open = has_bit(open_columns[row], col)
            signatures[quarter(colour, row_parity), row_rank, col_rank] = signature if is_open else CLOSED
    return signatures


def _diagonals_through(n: int, row: int, col: int) -> list[tuple[str, int]]:
    return [("rising", rising_diagonal(row, col)), ("falling", falling_diagonal(n, row, col))]


def _diagonal_bits(n: int, colour: int) -> dict[tuple[str, int], int]:
    squares = [(row, col) for row, col in product(range(n), repeat=2) if (row + col) % 2 == colour]
    lengths = Counter(diagonal for row, col in squares for diagonal in _diagonals_through(n, row, col))
    return {diagonal: bit(WORD_BITS - 1 - place) for place, (diagonal, _) in enumerate(lengths.most_common())}
