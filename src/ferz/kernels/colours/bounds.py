"""Drop the words that cannot hold a colour's queens.

Measure rows and columns from the centre of the board, in half squares, and call them x and y. A queen's diagonals are
then x + y and x - y from the centre, and the squares of those add up to 2x² + 2y². So the *spread* of a colour's rows
and columns, which is the sum of their squares, fixes the spread of its diagonals. But its queens all have different
diagonals, and only so many lie near the centre. A colour with many queens therefore needs rows and columns far out.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

Axis = Mapping[int, int]
"""Some words, each with a bit for each of its lines, and what each adds to a place in the table."""
Axes = Sequence[Axis]
"""Those of a colour's even rows, even columns, odd rows and odd columns."""
AXES_REMEMBERED = 1024
"""On a small board, working an axis out again would take as long as its join."""


class _Spreads(NamedTuple):
    least: int
    most: int
    mean: float


def within_reach(n: int, colour: int, axes: Axes) -> Axes:
    """Each axis without the words that no choice from the other three could make up for."""
    if not all(axes):
        return [{} for _ in axes]
    spreads = [_spreads(n, tuple(axis)) for axis in axes]
    slack = sum(each.most for each in spreads) - _least_spread(n, colour, _queens(axes))
    return [
        axis if each.least >= each.most - slack else _at_least(n, axis, each.most - slack)
        for axis, each in zip(axes, spreads, strict=True)
    ]


def looseness(n: int, colour: int, axes: Axes) -> float:
    """The mean spread over the least. The nearer that is to 1, the fewer pairs of slabs fit."""
    mean_spread = sum(_spreads(n, tuple(axis)).mean for axis in axes)
    return mean_spread / max(1, _least_spread(n, colour, _queens(axes)))


def _at_least(n: int, axis: Axis, least: float) -> Axis:
    return {word: offset for word, offset in axis.items() if spread(n, word) >= least}


@lru_cache(maxsize=AXES_REMEMBERED)
def _spreads(n: int, words: tuple[int, ...]) -> _Spreads:
    spreads = [spread(n, word) for word in words]
    return _Spreads(min(spreads), max(spreads), sum(spreads) / len(spreads))


def _queens(axes: Axes) -> int:
    even_rows, _, odd_rows, _ = axes
    return (min(even_rows) | min(odd_rows)).bit_count()


def _from_the_centre(n: int, line: int) -> int:
    return 2 * line - (n - 1)


@cache
def spread(n: int, word: int) -> int:
    return sum(_from_the_centre(n, line) ** 2 for line in range(n) if word & (1 << line))


@cache
def _least_spread(n: int, colour: int, queens: int) -> float:
    """The least spread that so many queens on one colour can have, or infinity if the diagonals are too few."""
    squares = [(row, col) for row in range(n) for col in range(n) if (row + col) % 2 == colour]
    centred = [(_from_the_centre(n, row), _from_the_centre(n, col)) for row, col in squares]
    total = 0
    for diagonals in {x + y for x, y in centred}, {x - y for x, y in centred}:
        if len(diagonals) < queens:
            return float("inf")
        nearest = sorted(diagonals, key=abs)[:queens]
        total += sum(diagonal**2 for diagonal in nearest)
    return total / 2
