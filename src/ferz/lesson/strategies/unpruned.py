"""Two searches that prune nothing. They are far too slow to run, but their work follows from a formula.

Each sets out whole boards in lexicographic order, and tests every new queen of each. Backtracking keeps the same order,
so its first solution is theirs, and its place in their list says how many boards they go through.
"""

from collections.abc import Callable, Sequence
from math import factorial
from typing import NamedTuple

from ferz.board.remainder import Remainder


class Unpruned(NamedTuple):
    name: str
    boards: Callable[[Remainder], int]
    boards_before: Callable[[Remainder, Sequence[int]], int]
    """How many come before the first board whose top free rows have these columns."""


def _any_columns(remainder: Remainder) -> int:
    boards: int = remainder.puzzle.n ** len(remainder)
    return boards


def _any_columns_before(remainder: Remainder, path: Sequence[int]) -> int:
    """The columns are the digits of a number in base N."""
    before = 0
    for level, col in enumerate(path, 1):
        rows_below = len(remainder) - level
        before += col * remainder.puzzle.n**rows_below
    return before


def _permutations(remainder: Remainder) -> int:
    return factorial(len(remainder))


def _permutations_before(remainder: Remainder, path: Sequence[int]) -> int:
    """Each unused column to the left of a queen heads as many boards as the rows below have permutations."""
    unused = list(remainder.columns)
    before = 0
    for col in path:
        to_the_left = unused.index(col)
        unused.remove(col)
        before += to_the_left * factorial(len(unused))
    return before


UNPRUNED = (
    Unpruned("brute force", _any_columns, _any_columns_before),
    Unpruned("permutations", _permutations, _permutations_before),
)
