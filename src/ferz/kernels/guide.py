"""Guess which part-filled boards have many completions. The guess steers `population`.

Each line gets a factor, and a square's *share* of a queen is the product of the factors of its four lines. The factors
are scaled in turn, as Sinkhorn scales a matrix, until the shares add up to 1 on each row and column. On a diagonal
they add up to 1 less its factor, which is thus the chance that it stays empty.

A line's *room* is what the rows still to fill, or staying empty, have of it. A board's *promise* is the product of
room / factor over its free lines. Filling a row changes only the lines that cross it, and the guide lists how.

A poor guide makes an estimate less precise. It cannot bias one.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ferz.kernels.arrays import Bytes2D, Floats, Words
from ferz.kernels.attacks import falling_diagonal, rising_diagonal
from ferz.kernels.registry import entry, inlined

_ROUNDS = 40
_DIRECTIONS = 4
_ROW, _COLUMN, _RISING, _FALLING = range(_DIRECTIONS)

# On a puzzle with few solutions or none, the factors would run off to 0 and to infinity.
_MIN_FACTOR = 1e-9
_MAX_FACTOR = 1e9
_ROOM_OF_A_LOST_COLUMN = 1e-9  # one that no later row can fill. It is divided by, so it is not 0


class Floats2D(Floats):
    dimensions = 2


class Guide(NamedTuple):
    """The tables have a line for each of `rows`. They give what filling that row multiplies a board's promise by."""

    rows: Words  # in the order to fill them
    if_chosen: Floats2D  # for the square that gets the queen. It is 0 on a closed square, and only there
    if_column_free: Floats2D  # for each square whose column was free
    if_rising_taken: Floats2D
    if_falling_taken: Floats2D


@inlined
def _line(n: int, direction: int, row: int, col: int) -> int:
    """A square's line, among those of one direction."""
    if direction == _ROW:
        return row
    if direction == _COLUMN:
        return col
    if direction == _RISING:
        return rising_diagonal(row, col)
    return falling_diagonal(n, row, col)


@inlined
def _share(n: int, factors: Floats2D, row: int, col: int) -> float:
    straight: float = factors[_ROW, row] * factors[_COLUMN, col]
    slanting: float = factors[_RISING, rising_diagonal(row, col)] * factors[_FALLING, falling_diagonal(n, row, col)]
    return straight * slanting


@inlined
def _scale(is_open: Bytes2D, factors: Floats2D, totals: Floats, direction: int) -> None:
    """Make the shares add up on every line of one direction."""
    n = len(is_open)
    for line in range(len(totals)):
        totals[line] = factors[direction, line] if direction >= _RISING else 0.0
    for row in range(n):
        for col in range(n):
            totals[_line(n, direction, row, col)] += is_open[row, col] * _share(n, factors, row, col)
    for line in range(len(totals)):
        if totals[line] > 0:
            factor = factors[direction, line] / totals[line]
            factors[direction, line] = min(max(factor, _MIN_FACTOR), _MAX_FACTOR)


@entry
def _balance(is_open: Bytes2D, factors: Floats2D, totals: Floats, rounds: int) -> None:
    factors[:] = 1.0
    for _ in range(rounds):
        _scale(is_open, factors, totals, _COLUMN)
        _scale(is_open, factors, totals, _RISING)
        _scale(is_open, factors, totals, _FALLING)
        _scale(is_open, factors, totals, _ROW)


@entry
def _write_tables(guide: Guide, is_open: Bytes2D, factors: Floats2D, room: Floats2D) -> None:
    """Fill in the guide's tables, working back from the full board, where a diagonal can only stay empty."""
    n = len(is_open)
    for line in range(2 * n - 1):
        room[_COLUMN, line] = _ROOM_OF_A_LOST_COLUMN
        room[_RISING, line] = factors[_RISING, line]
        room[_FALLING, line] = factors[_FALLING, line]
    for step in range(len(guide.rows) - 1, -1, -1):
        row = guide.rows[step]
        for col in range(n):
            rising, falling = rising_diagonal(row, col), falling_diagonal(n, row, col)
            in_column, on_rising, on_falling = room[_COLUMN, col], room[_RISING, rising], room[_FALLING, falling]
            share = is_open[row, col] * _share(n, factors, row, col)
            guide.if_chosen[step, col] = share / (in_column * on_rising * on_falling)
            guide.if_column_free[step, col] = in_column / (in_column + share)
            # Only the ratios between boards matter, so a taken diagonal may gain what a free one would lose.
            guide.if_rising_taken[step, col] = (on_rising + share) / on_rising
            guide.if_falling_taken[step, col] = (on_falling + share) / on_falling
            room[_COLUMN, col] += share
            room[_RISING, rising] += share
            room[_FALLING, falling] += share


def build_guide(open_squares: Sequence[bytearray], rows: Sequence[int]) -> Guide:
    """The guide for filling `rows` in that order. `open_squares[row][col]` is 1 if the square is open."""
    n = len(open_squares)
    max_lines = 2 * n - 1
    is_open = Bytes2D.from_bytes(b"".join(open_squares), n, n)
    factors = Floats2D(_DIRECTIONS, max_lines)
    _balance(is_open, factors, Floats(max_lines), _ROUNDS)
    guide = Guide(
        rows=Words.of(rows),
        if_chosen=Floats2D(len(rows), n),
        if_column_free=Floats2D(len(rows), n),
        if_rising_taken=Floats2D(len(rows), n),
        if_falling_taken=Floats2D(len(rows), n),
    )
    _write_tables(guide, is_open, factors, Floats2D(_DIRECTIONS, max_lines))
    return guide
