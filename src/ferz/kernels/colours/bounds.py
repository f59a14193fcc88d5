"""Drop the words of a tile that cannot hold a solution.

Measure rows and columns from the centre of the board, in half squares, and call them x and y. A queen's diagonals are
then x + y and x - y from the centre, and the squares of those add up to 2x² + 2y². So the *spread* of a colour's rows
and columns, which is the sum of their squares, fixes the spread of its diagonals. But its queens all have different
diagonals, and only so many lie near the centre. A colour with many queens therefore needs rows and columns far out.
"""

from collections.abc import Sequence
from functools import cache

from ferz.kernels.bits import has_bit
from ferz.kernels.colours.layout import BLACK, WHITE

Groups = Sequence[Sequence[int]]
"""Words of the even rows, the even columns, the odd rows and the odd columns, each with a bit for each line."""


def within_reach(n: int, groups: Groups) -> list[list[int]]:
    """Each group without the words that no choice from the other three could make up for, on either colour."""
    parities = (0, 0, 1, 1)
    on_black = [[_spread(n, word) for word in group] for group in groups]
    whole_spreads = [_spread(n, _lines_of(n, parity)) for parity in parities]
    on_white = [[whole - spread for spread in spreads] for whole, spreads in zip(whole_spreads, on_black, strict=True)]
    black_queens = groups[0][0].bit_count() + groups[2][0].bit_count()
    black_slack = sum(map(max, on_black)) - _least_spread(n, BLACK, black_queens)
    white_slack = sum(map(max, on_white)) - _least_spread(n, WHITE, n - black_queens)
    kept = []
    for group, black_spreads, white_spreads in zip(groups, on_black, on_white, strict=True):
        least_on_black = max(black_spreads) - black_slack
        least_on_white = max(white_spreads) - white_slack
        spreads = zip(group, black_spreads, white_spreads, strict=True)
        kept.append([word for word, black, white in spreads if black >= least_on_black and white >= least_on_white])
    return kept


def _lines_of(n: int, parity: int) -> int:
    return sum(1 << line for line in range(parity, n, 2))


def _from_the_centre(n: int, line: int) -> int:
    return 2 * line - (n - 1)


@cache
def _spread(n: int, word: int) -> int:
    return sum(_from_the_centre(n, line) ** 2 for line in range(n) if has_bit(word, line))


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
