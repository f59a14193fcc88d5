"""The numbering of lines and diagonals as bits.

The kernels number the even rows among themselves, from the edges of the board inwards, and likewise the odd rows and
the two kinds of column. That number is a line's *rank*, and a ranked word has a bit for each rank.

A slab's *signature* has a bit for each diagonal that it holds. Each colour numbers its own diagonals from the top bit
down, the longest first, so the low bits can be given up to other uses where only the sieve will read the rest.

The lowest bits are kept for a slab's label. From N = 28 that leaves too few for the diagonals, so the very longest take
those bits until the slab is labelled. They make its *class*, and classes are joined one at a time.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import product

from ferz.kernels.arrays import Words2D
from ferz.kernels.attacks import falling_diagonal, rising_diagonal
from ferz.kernels.bits import ALL_ONES, WORD_BITS, as_signed, bit, has_bit, low_bits

LARGEST = 30
"""The largest N. A colour then has 57 diagonals of two squares or more, and there are 15 lines of a parity."""
EVEN, ODD = 0, 1
BLACK, WHITE = 0, 1
RANK_BITS = 4
RANKS = 2**RANK_BITS
NO_RANK = RANKS - 1
LABEL_BITS = 12
MAX_LABELS = 2**LABEL_BITS
LABEL_MASK = low_bits(LABEL_BITS)
CLASS_BITS = 5
CLASSES = 2**CLASS_BITS
CLOSED = ALL_ONES
"""Stands for the signature of a square that no queen may take."""

_Diagonal = tuple[str, int]


def ranked_lines(n: int, parity: int) -> list[int]:
    """The rows, or columns, of a parity, in the order of their ranks."""
    return sorted(range(parity, n, 2), key=lambda line: min(line, n - 1 - line))


def square_signatures(open_columns: Sequence[int], colour: int) -> list[Words2D]:
    """For a colour's even rows and its odd ones, [row's rank, column's rank]: a square's diagonals, or CLOSED."""
    n = len(open_columns)
    if n > LARGEST:
        raise ValueError(f"a signature holds the diagonals of a board up to N = {LARGEST}")
    squares = product(range(n), repeat=2)
    open_squares = [(row, col) for row, col in squares if (row + col) % 2 == colour and has_bit(open_columns[row], col)]
    diagonals_of = {(row, col): _diagonals_through(n, row, col) for row, col in open_squares}
    bit_of = _diagonal_bits(Counter(diagonal for both in diagonals_of.values() for diagonal in both))
    signature_of = {square: as_signed(bit_of[one] | bit_of[other]) for square, (one, other) in diagonals_of.items()}
    signatures = []
    for row_parity in EVEN, ODD:
        rows, columns = ranked_lines(n, row_parity), ranked_lines(n, row_parity ^ colour)
        signatures.append(Words2D(len(rows), len(columns)))
        for at, square in enumerate(product(rows, columns)):
            signatures[row_parity].items[at] = signature_of.get(square, CLOSED)
    return signatures


def _diagonals_through(n: int, row: int, col: int) -> tuple[_Diagonal, _Diagonal]:
    return ("rising", rising_diagonal(row, col)), ("falling", falling_diagonal(n, row, col))


def _diagonal_bits(lengths: Counter[_Diagonal]) -> dict[_Diagonal, int]:
    """A diagonal with one open square can have no clash, and so gets no bit."""
    longest_first = [diagonal for diagonal, length in lengths.most_common() if length > 1]
    above_the_label = range(WORD_BITS - 1, LABEL_BITS - 1, -1)
    in_the_class = range(len(longest_first) - len(above_the_label))
    bits = map(bit, [*in_the_class, *above_the_label])
    return dict.fromkeys(lengths, 0) | dict(zip(longest_first, bits, strict=False))
