"""What a solution of an empty board counts for in the halves plan, as docs/ledger.md defines it."""

import numpy as np
from numpy.typing import NDArray

Boards = NDArray[np.int64]
"""A row for each solution."""

_LINES_IN_A_KEY = 8


def total_weight(n: int, unit: int, picks: bytes) -> int:
    """The sum of the weights of the solutions in `picks`, whose bottom halves take the columns `unit`."""
    column_of_row = np.frombuffer(picks, np.uint8).reshape(-1, n).astype(np.int64)
    row_of_column = column_of_row.argsort().astype(np.int64)
    bottom = frozenset(col for col in range(n) if unit & (1 << col))
    if n % 2:
        return _on_an_odd_board(n, bottom, column_of_row, row_of_column)
    return _on_an_even_board(n, bottom, column_of_row, row_of_column)


def _on_an_even_board(n: int, bottom: frozenset[int], column_of_row: Boards, row_of_column: Boards) -> int:
    top = frozenset(range(n)) - bottom
    sets_in_the_class = len({bottom, top, _mirrored(n, bottom), _mirrored(n, top)})
    horizontal = _arm_keys(n, row_of_column)
    vertical = _arm_keys(n, column_of_row)
    less = np.count_nonzero(vertical < horizontal)
    equal = np.count_nonzero(vertical == horizontal)
    return sets_in_the_class * int(2 * less + equal)


def _on_an_odd_board(n: int, bottom: frozenset[int], column_of_row: Boards, row_of_column: Boards) -> int:
    middle = n // 2
    sets_in_the_class = len({bottom, _mirrored(n, bottom)})
    # How far from the centre the middle row's queen is, and the middle column's, which is in the top half.
    along_the_row = abs(column_of_row[:, middle] - middle)
    up_the_column = middle - row_of_column[:, middle]
    row_queen_nearer = int(np.count_nonzero(along_the_row < up_the_column))
    on_the_centre = int(np.count_nonzero(along_the_row == 0))
    return sets_in_the_class * (4 * row_queen_nearer + _centre_weight(n, bottom) * on_the_centre)


def _centre_weight(n: int, bottom: frozenset[int]) -> int:
    """With a queen on the centre, turning the board upside down swaps the bottom's columns with the top's others."""
    top = frozenset(range(n)) - bottom - {n // 2}
    bottom_rank = _rank_up_to_mirroring(n, bottom)
    top_rank = _rank_up_to_mirroring(n, top)
    if bottom_rank == top_rank:
        return 1
    return 2 if bottom_rank < top_rank else 0


def _mirrored(n: int, columns: frozenset[int]) -> frozenset[int]:
    return frozenset(n - 1 - col for col in columns)


def _rank_up_to_mirroring(n: int, columns: frozenset[int]) -> int:
    return min(sum(1 << col for col in each) for each in (columns, _mirrored(n, columns)))


def _arm_keys(n: int, queen_on_line: Boards) -> NDArray[np.int64]:
    """The keys of two opposite arms, as one number that sorts by the greater and then by the lesser."""
    half = n // 2
    is_in_the_far_half = queen_on_line >= half
    one = _key(is_in_the_far_half[:, half - 1 :: -1])
    other = _key(is_in_the_far_half[:, half:])
    both: NDArray[np.int64] = (np.maximum(one, other) << _LINES_IN_A_KEY) | np.minimum(one, other)
    return both


def _key(arm: NDArray[np.bool_]) -> NDArray[np.int64]:
    """An arm's first few lines, innermost first, as the bits of a number: set where a line differs from the first."""
    lines = arm[:, :_LINES_IN_A_KEY]
    differs = lines != lines[:, :1]
    place_values = 2 ** np.arange(lines.shape[1])[::-1]
    key: NDArray[np.int64] = differs @ place_values
    return key
