"""Transposing squares of bits.

64 vectors in a row hold a 64 by 64 square of bits in each lane. A square is transposed in six steps, in any order. The
step with a gap of 32 swaps its two off-diagonal quarters, the step with a gap of 16 does the same inside each quarter,
and so on down to single bits.

`like` is any vector with the number of lanes that is wanted.
"""

from ferz.kernels.arrays import Words
from ferz.kernels.bits import ALL_ONES, WORD_BITS
from ferz.kernels.registry import inlined, kernel
from ferz.kernels.vectors import Vector, lane_count, load, lowest_bit, splat, store

_ALTERNATE_RUNS = (  # for a gap of 1, 2, 4, 8, 16 and 32: every other run of that many bits
    0x5555555555555555,
    0x3333333333333333,
    0x0F0F0F0F0F0F0F0F,
    0x00FF00FF00FF00FF,
    0x0000FFFF0000FFFF,
    0x00000000FFFFFFFF,
)


@inlined
def _exchange(upper: Vector, lower: Vector, gap: int) -> tuple[Vector, Vector]:
    """One step on two rows that are `gap` apart: swap the upper's odd runs of `gap` bits with the lower's even ones."""
    shift = splat(gap, upper)
    even_runs = splat(_ALTERNATE_RUNS[lowest_bit(gap)], upper)
    odd_runs = even_runs ^ splat(ALL_ONES, upper)
    new_upper = (upper & even_runs) | ((lower << shift) & odd_runs)
    new_lower = (lower & odd_runs) | ((upper >> shift) & even_runs)
    return new_upper, new_lower


@inlined
def two_steps(rows: Words, at: int, apart: int, gap: int, like: Vector) -> None:
    """The steps with gaps of `gap` and twice that, on four rows from `rows[at]` that lie `apart` words apart."""
    row_0, row_1 = _exchange(load(rows, at, like), load(rows, at + apart, like), gap)
    row_2, row_3 = _exchange(load(rows, at + 2 * apart, like), load(rows, at + 3 * apart, like), gap)
    row_0, row_2 = _exchange(row_0, row_2, 2 * gap)
    row_1, row_3 = _exchange(row_1, row_3, 2 * gap)
    store(rows, at, row_0)
    store(rows, at + apart, row_1)
    store(rows, at + 2 * apart, row_2)
    store(rows, at + 3 * apart, row_3)


@inlined
def _last_of_three(rows: Words, at: int, apart: int, upper: Vector, lower: Vector, gap: int) -> None:
    upper, lower = _exchange(upper, lower, 4 * gap)
    store(rows, at, upper)
    store(rows, at + 4 * apart, lower)


@inlined
def three_steps(rows: Words, at: int, apart: int, gap: int, like: Vector) -> None:
    """Like `two_steps`, with a third step, on eight rows. That is as many as stay in registers."""
    row_0, row_1 = _exchange(load(rows, at, like), load(rows, at + apart, like), gap)
    row_2, row_3 = _exchange(load(rows, at + 2 * apart, like), load(rows, at + 3 * apart, like), gap)
    row_4, row_5 = _exchange(load(rows, at + 4 * apart, like), load(rows, at + 5 * apart, like), gap)
    row_6, row_7 = _exchange(load(rows, at + 6 * apart, like), load(rows, at + 7 * apart, like), gap)
    row_0, row_2 = _exchange(row_0, row_2, 2 * gap)
    row_1, row_3 = _exchange(row_1, row_3, 2 * gap)
    row_4, row_6 = _exchange(row_4, row_6, 2 * gap)
    row_5, row_7 = _exchange(row_5, row_7, 2 * gap)
    _last_of_three(rows, at, apart, row_0, row_4, gap)
    _last_of_three(rows, at + apart, apart, row_1, row_5, gap)
    _last_of_three(rows, at + 2 * apart, apart, row_2, row_6, gap)
    _last_of_three(rows, at + 3 * apart, apart, row_3, row_7, gap)


@kernel
def transpose(rows: Words, start: int, like: Vector) -> None:
    """Transpose the 64 rows from `rows[start]` in place, lane by lane."""
    lanes = lane_count(like)
    for row in range(0, WORD_BITS, 8):
        three_steps(rows, start + row * lanes, lanes, 1, like)
    for row in range(8):
        three_steps(rows, start + row * lanes, 8 * lanes, 8, like)
