"""The plan `halves`, version 1: a unit is the set of columns that the bottom half takes. See docs/halves.md.

It has no kernel, so the plain back end counts it, and `auto` never takes it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import prod

from ferz.board.published import TOTALS
from ferz.counting.plans import column_sets
from ferz.counting.plans.plan import Found, Plan
from ferz.errors import InputError

LARGEST = 28
_FEWEST_BATCHES = 1024
_SOLUTIONS_A_BATCH = 1 << 28
_SYMMETRIES = 8
_SOLUTIONS_A_SUBSET = 64  # what it costs to look at one subset of a unit's columns, however few solutions it has


def _supposed_solutions(n: int) -> int:
    """The size of an empty board's count, which the batches are cut by.

    That of N = 28 is a guess from N = 27. The batches depend on it, so it stays whatever is published.
    """
    if n == LARGEST:
        return TOTALS[n - 1] * n * 39 // 100
    return TOTALS[n]


@dataclass(frozen=True)
class HalvesPlan(Plan[int]):
    name = "halves"
    version = 1
    spot_checks = 0  # it was released without them

    def __post_init__(self) -> None:
        if self.job.puzzle.n > LARGEST:
            raise InputError(f"counting by halves stops at N = {LARGEST}")

    @property
    def is_symmetric(self) -> bool:
        """Whether each unit stands for its images under the board's symmetries too."""
        return self.job.puzzle.is_plain

    @cached_property
    def units(self) -> column_sets.ColumnSets:
        if self.is_symmetric:
            return column_sets.up_to_symmetry(self.job.puzzle.n)
        return column_sets.of_puzzle(self.open_columns)

    def own_batches(self) -> int:
        wanted = max(_FEWEST_BATCHES, self._work() // _SOLUTIONS_A_BATCH)
        return min(wanted, len(self.units))

    def _work(self) -> int:
        """The cost of the count, as so many solutions of an empty board."""
        n = self.job.puzzle.n
        if self.is_symmetric:
            return _supposed_solutions(n)
        # A puzzle has no eightfold saving, but each row's closed squares take their share of the solutions.
        ways_to_pick = prod(row.bit_count() for row in self.open_columns)
        solutions: int = _SYMMETRIES * _supposed_solutions(n) * ways_to_pick // n**n
        subsets = len(self.units) << (n // 2)
        return solutions + subsets * _SOLUTIONS_A_SUBSET

    def regions(self, unit: int) -> Iterator[list[int]]:
        remainder = self.job.remainder
        if remainder.clash:
            return
        n = self.job.puzzle.n
        first_bottom_row = n - n // 2
        bottom_picks = remainder.pick_bits(col for col in range(n) if unit & (1 << col))
        yield [
            picks & (bottom_picks if row >= first_bottom_row else ~bottom_picks)
            for row, picks in zip(remainder.rows, remainder.open_picks, strict=True)
        ]

    def worth(self, unit: int, found: Found) -> int:
        if not self.is_symmetric:
            return found.solutions
        from ferz.counting.plans.halves_weights import total_weight  # it loads NumPy

        return total_weight(self.job.puzzle.n, unit, found.picks)
